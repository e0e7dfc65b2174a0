"""Adding a late player; retiring and bringing back a Master; merging and anonymising players."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode

from campaign.access import organiser_required
from campaign.dates import spoken
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted, signed_in_user
from campaign.services.perform import Writer
from campaign.submitting import go_on, submit_form
from encounters.forms.late_player import LatePlayerForm
from encounters.forms.roster_changes import MergeForm, RetireForm
from encounters.importers.services.tables import roster_on_offer
from encounters.ledger.battle_reports import uploads_of
from encounters.ledger.cast import Cast
from encounters.services import late_player, roster
from encounters.services.anonymise import anonymise_in_every_season, other_seasons
from encounters.services.ledger_change import LedgerOutcome, Terms
from encounters.views.common.change_page import ChangePage
from encounters.views.common.confirmation import confirm


@organiser_required
def add_player(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    """A night's list links here with `?night=`, and is led back to with the newcomer ticked."""
    form = LatePlayerForm(Cast(campaign), roster_on_offer(campaign), posted(request))
    then = campaign.url("standings")
    if night := campaign.nights.filter(number=posted_id(request.GET.get("night", "")) or 0).first():
        # A foothold that is dated after the night could not be staked at it.
        form.initial["date"] = min(night.date, campaign.today())
        if form.is_valid():
            then = f"{campaign.url('night-people', night.number)}?{urlencode({'arrived': form.player()})}"

    def change(writer: Writer, terms: Terms) -> LedgerOutcome:
        outcome = late_player.add_player(writer, form.player(), form.chosen_master(), form.foothold(), terms)
        outcome.is_ready = not form.name_questions.are_open
        return outcome

    return ChangePage(
        title="Add a player",
        form=form,
        change=change,
        button="Add them",
        then=then,
        template="encounters/organise/add_player.html",
    ).respond(request)


@organiser_required
def retire(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    master = get_object_or_404(campaign.masters, number=number)
    if master.retired_on and request.method != "POST":
        messages.info(request, f"{master} retired on {spoken(master.retired_on)}.")
        return redirect(master)
    form = RetireForm(master, posted(request))

    def change(writer: Writer, terms: Terms) -> LedgerOutcome:
        heir = form.cleaned_data["heir"]
        return roster.retire(
            writer, master.pk, form.cleaned_data["date"], form.act(), heir and heir.pk, terms
        )

    return ChangePage(
        title=f"Retire {master}", form=form, change=change, button="Retire", then=master.get_absolute_url()
    ).respond(request)


@organiser_required
def bring_back(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    master = get_object_or_404(campaign.masters, number=number)
    return confirm(
        request,
        partial(roster.bring_back, master_id=master.pk),
        title=f"Bring back {master}",
        intro="They can play again, with the land that they hold now.",
        button="Bring back",
        then=master.get_absolute_url(),
    )


@organiser_required
def merge(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    player = get_object_or_404(campaign.players, number=number)
    form = MergeForm(player, posted(request))
    return confirm(
        request,
        lambda writer: roster.merge_players(writer, player.pk, form.cleaned_data["into"].pk),
        form=form,
        title=f"Merge {player}",
        intro="The player you choose takes over these games, and answers to this name too. It cannot be undone.",
        button="Merge",
        then=campaign.url("players"),
    )


@organiser_required
def anonymise(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    player = get_object_or_404(campaign.players, number=number)
    organiser, form = signed_in_user(request), forms.Form(posted(request))
    if form.is_valid():
        spared = {posted_id(pk) or 0 for pk in request.POST.getlist("spare")}
        service = partial(
            anonymise_in_every_season, player_id=player.pk, organiser_id=organiser.pk, spared=spared
        )
        if outcome := submit_form(request, None, form, service, player.get_absolute_url()):
            return go_on(request, outcome)
    context = {
        "player": player,
        "form": form,
        "seasons": list(other_seasons(player, organiser)),
        "uploads": uploads_of(player).count(),
    }
    return render(request, "encounters/organise/anonymise.html", context)
