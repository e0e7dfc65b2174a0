"""The first step of setting up: a campaign's name, and the preset that it plays by."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render

from campaign.requests import SiteRequest, posted
from campaign.submitting import go_on, submit_form
from encounters.forms.campaign import NewCampaignForm
from encounters.services.new_campaign import create_with_preset


@login_required
def create_campaign(request: SiteRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site admin can create a campaign.")
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        service = partial(
            create_with_preset,
            values=form.edit().values,
            preset=form.cleaned_data["preset"],
            owner_id=request.user.pk,
        )
        if outcome := submit_form(request, None, form, service, form.instance.url("masters")):
            return go_on(request, outcome)
    context = {"title": "New campaign", "form": form, "button": "Create campaign"}
    return render(request, "encounters/setup/new_campaign.html", context)
