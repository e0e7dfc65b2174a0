"""Closing and reopening a campaign, and starting the next."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import organiser_required, owner_required
from campaign.digests import digest
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, own_address, submit, submit_form
from encounters.forms.campaign import SeasonForm
from encounters.ledger.cast import Cast
from encounters.presenters.moment import Moment
from encounters.presenters.todo import unsettled
from encounters.services import seasons
from encounters.views.common.confirmation import confirm


@organiser_required
def close_campaign(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    """It asks again if a game has begun to wait since the page was drawn."""
    warnings = unsettled(Cast(campaign))
    if request.method == "POST":
        shown = request.POST.get("warned")
        try:
            outcome, kept, _ = submit(
                request,
                campaign,
                partial(seasons.set_closed, closed=True),
                campaign.url("overview"),
                asks_first=lambda outcome: (
                    bool(outcome.warnings) and shown not in (None, digest(outcome.warnings))
                ),
            )
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("home")
        if kept:
            return go_on(request, outcome, previewed=shown is not None)
        warnings = outcome.warnings
    context = {"warnings": warnings, "warned": digest(warnings), "asks_again": request.method == "POST"}
    return render(request, "encounters/organise/close.html", context)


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
    if victor := Moment.today(campaign).victor:
        form.initial["land"] = "deal"
        form.fields[
            "land"
        ].help_text = f"{victor} has won, so land that is carried over would win again at once."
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
