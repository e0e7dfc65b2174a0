"""The site's backups, as its admin sees them."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaign.database import damage
from campaign.forms import show_refusal
from campaign.refusal import Refusal
from campaign.requests import SiteRequest
from encounters.archive.write import write_checked
from encounters.forms.backup import PasswordAgainForm
from encounters.views.common.zip_download import zip_download


@sensitive_post_parameters()
@never_cache
@login_required
def download_backup(request: SiteRequest) -> HttpResponseBase:
    """Not a view of the admin's, where every POST holds the write lock."""
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site admin can download a backup.")
    form = PasswordAgainForm(request)
    if form.is_valid():
        # It will restore, but may lack rows, and so must not be taken for the latest good backup.
        warning = "-from-a-damaged-database" if damage.is_known() else ""
        try:
            return zip_download(write_checked, f"salted-earth-{timezone.now().date()}{warning}.zip")
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "encounters/setup/backup.html", {"form": form})
