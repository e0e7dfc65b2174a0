"""Bringing a whole campaign in from its archive."""

import io
from functools import partial

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render

from campaign import limits
from campaign.forms import show_refusal
from campaign.refusal import Refusal
from campaign.requests import SiteRequest, posted
from campaign.submitting import go_on, own_address, submit
from encounters.archive.read import checked_archive
from encounters.archive.services import store_archive
from encounters.forms.campaign import ArchiveForm


@login_required
def import_campaign(request: SiteRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site admin can add a campaign.")
    form = ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            source = form.source()
            with checked_archive(source.name, io.BytesIO(source.data), limits.UNZIPPED_BYTES) as archive:
                service = partial(
                    store_archive, archive=archive, slug=form.cleaned_data["slug"], owner_id=request.user.pk
                )
                attempt = submit(request, None, service, own_address)
            if attempt.kept:
                return go_on(request, attempt.outcome)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(
        request, "form_page.html", {"title": "Import a campaign archive", "form": form, "button": "Import"}
    )
