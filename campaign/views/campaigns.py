"""The list of campaigns, and each one's name, address and settings."""

from functools import partial

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import listed_for, owner_required
from campaign.database.health import fault
from campaign.forms.campaigns import SettingsForm
from campaign.models import Campaign, Membership
from campaign.requests import CampaignRequest, posted
from campaign.services import campaigns
from campaign.submitting import go_on, submit_form


def home(request: HttpRequest) -> HttpResponse:
    as_a_player = Membership.objects.filter(user=request.user.pk).exclude(player=None)
    context = {
        "campaigns": listed_for(request.user).order_by("-created"),
        "plays_in": set(as_a_player.values_list("campaign", flat=True)),
        "no_account": not User.objects.exists(),
    }
    return render(request, "campaign/home.html", context)


@owner_required
def campaign_settings(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    # The form gets its own copy, so that a refused name or address does not reach the page's heading and links.
    form = SettingsForm(posted(request), instance=Campaign.objects.get(pk=campaign.pk))
    if form.is_valid():
        service = partial(campaigns.change_settings, edit=form.edit())
        if outcome := submit_form(request, campaign, form, service, form.instance.url("organise")):
            return go_on(request, outcome)
    return render(request, "form_page.html", {"title": "Campaign settings", "form": form})


def health(request: HttpRequest) -> HttpResponse:
    if cause := fault():
        return HttpResponse(f"{cause}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
