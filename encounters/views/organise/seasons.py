"""Closing and reopening a campaign, and starting the next."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import organiser_required, owner_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, own_address, submit_form
from encounters.forms.campaign import SeasonForm
from encounters.services import seasons
from encounters.views.common.confirmation import confirm


@organiser_required
def close_campaign(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    return confirm(
        request,
        partial(seasons.set_closed, closed=True),
        title=f"Close {campaign}",
        intro="The overview then shows the final standings and honours, and nothing can be recorded. You can reopen it.",
        button="Close the campaign",
        then=campaign.url("overview"),
    )


@organiser_required
def reopen_campaign(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    return confirm(
        request,
        partial(seasons.set_closed, closed=False),
        title=f"Reopen {campaign}",
        intro="Games can then be recorded and corrected again.",
        button="Reopen the campaign",
        then=campaign.url("overview"),
    )


@owner_required
def next_season(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = SeasonForm(posted(request), instance=Campaign(previous=campaign, time_zone=campaign.time_zone))
    if form.is_valid():
        service = partial(
            seasons.start_next_season,
            values=form.edit().values,
            owner_id=request.user.pk,
            carry_over=form.cleaned_data["land"] == "carry",
        )
        if outcome := submit_form(request, campaign, form, service, own_address):
            return go_on(request, outcome)
    intro = "It starts with these Masters, players, territories, map and house rules, and with no games."
    context = {"title": "Start the next season", "intro": intro, "form": form, "button": "Start it"}
    return render(request, "form_page.html", context)
