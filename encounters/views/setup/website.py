"""A campaign's static website: downloading it, its address, and the folder that is kept current."""

from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.access import organiser_required, site_admin_required
from campaign.forms import show_refusal
from campaign.models import Campaign, KeptFolder, Website
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, submit_button, submit_form
from encounters.forms.website import AddressForm, FolderForm
from encounters.publishing import services
from encounters.publishing.downloads import downloads
from encounters.publishing.republish import folder_to_keep
from encounters.views.common.zip_download import zip_download

ADDRESS_INTRO = (
    "Where readers find the website that you uploaded. Share, QR codes and Discord posts will use it. "
    "Download the website again afterwards, so that its link previews and its feed have the address too."
)
FOLDER_INTRO = (
    "While the server runs, it writes the campaign's website there after each change. "
    "It touches only files that it wrote."
)


@organiser_required
@require_safe
def download_website(request: CampaignRequest, campaign: Campaign) -> HttpResponseBase:
    try:
        return zip_download(
            partial(downloads.write, campaign), f"{campaign.slug}-website-{campaign.today()}.zip"
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(campaign.url("share"))


@organiser_required
def give_address(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    by_site_admin = request.user.is_superuser
    if not services.may_set_address(campaign, by_site_admin):
        raise PermissionDenied(services.ADDRESS_IS_KEPT)
    initial = {"address": Website.address_of(campaign), "basis": services.basis_of_settings(campaign)}
    form = AddressForm(posted(request), initial=initial)
    if form.is_valid():
        service = partial(services.set_address, by_site_admin=by_site_admin, **form.cleaned_data)
        if outcome := submit_form(request, campaign, form, service, campaign.url("share")):
            return go_on(request, outcome)
    context = {"title": "The website's address", "intro": ADDRESS_INTRO, "form": form}
    return render(request, "encounters/setup/website_address.html", context)


@never_cache
@site_admin_required
def give_folder(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    if "stop" in request.POST:
        return submit_button(request, campaign, services.stop_keeping_folder, campaign.url("share"))
    kept = KeptFolder.objects.filter(campaign=campaign).first()
    initial = {
        "address": Website.address_of(campaign),
        "basis": services.basis_of_settings(campaign),
        **({"path": kept.path, "push": kept.push} if kept else {}),
    }
    form = FolderForm(posted(request), initial=initial)
    if form.is_valid():
        typed = form.cleaned_data
        try:
            # This asks the disk and git, so it comes before the lock.
            folder = folder_to_keep(campaign, typed["path"], typed["push"])
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            service = partial(
                services.keep_folder,
                path=str(folder),
                address=typed["address"],
                push=typed["push"],
                basis=typed["basis"],
            )
            if outcome := submit_form(request, campaign, form, service, campaign.url("share")):
                return go_on(request, outcome)
    context = {"title": "Keep a folder current", "intro": FOLDER_INTRO, "form": form, "kept": kept}
    return render(request, "encounters/setup/website_folder.html", context)


@organiser_required
@require_POST
def republish_now(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    return submit_button(request, campaign, services.ask_to_republish, campaign.url("share"))
