"""Deleting what the ledger does not depend on. Where it does, the page offers what can be done instead."""

from functools import partial

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import organiser_required
from campaign.models import Campaign, Faction, Master, Player
from campaign.refusal import Refusal, listed
from campaign.requests import CampaignRequest, posted
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from campaign.services.rows import delete_row
from encounters.ledger import land, people, removal
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.models import Ruling
from encounters.services import roster
from encounters.services.land import delete_territory as delete_from_the_map
from encounters.views.common.change_page import ChangePage
from encounters.views.common.confirmation import confirm
from territories.models import KitEntry

HARMLESS = "Nothing in the ledger depends on it."


@organiser_required
def delete_master(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    master = get_object_or_404(campaign.masters, number=number)
    try:
        people.check_removable(master)
    except Refusal as refusal:
        return _cannot(request, master, refusal, {"Retire them": campaign.url("retire", number)})
    effect = _effect_of_deleting(master)
    return _ask(request, master, partial(roster.delete_master, master_id=master.pk), "masters", effect)


@organiser_required
def delete_player(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    player = get_object_or_404(campaign.players, number=number)
    try:
        people.check_removable(player)
    except Refusal as refusal:
        offers = {
            "Anonymise them": campaign.url("anonymise", number),
            "Merge them": campaign.url("merge", number),
        }
        return _cannot(request, player, refusal, offers)
    effect = _effect_of_deleting(player)
    return _ask(request, player, partial(roster.delete_player, player_id=player.pk), "players", effect)


@organiser_required
def delete_territory(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    territory = get_object_or_404(campaign.territories, number=number)
    try:
        land.check_removable(ReadOnlyBook(campaign), territory)
    except Refusal as refusal:
        return _cannot(request, territory, refusal, {"Rename it": campaign.url("edit-territory", number)})
    if not land.has_begun(Cast(campaign)):
        return _ask(request, territory, partial(delete_from_the_map, territory_id=territory.pk), "land")
    return ChangePage(
        title=f"Delete {territory}",
        intro="Nobody has staked it, but control is a share of the whole map. This cannot be undone.",
        form=forms.Form(posted(request)),
        change=lambda writer, terms: delete_from_the_map(writer, territory.pk),
        button="Delete",
        then=campaign.url("land"),
    ).respond(request)


@organiser_required
def delete_faction(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    faction = get_object_or_404(campaign.factions, pk=number)
    return _ask(request, faction, partial(delete_row, model=Faction, pk=faction.pk), "factions")


@organiser_required
def delete_kit_entry(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    entry = get_object_or_404(campaign.kit_entries, pk=number)
    granting = listed([str(territory) for territory in campaign.territories.filter(grants=entry)])
    effect = f"The buffs of {granting} grant it, and will then grant nothing." if granting else HARMLESS
    return _ask(
        request,
        entry,
        partial(delete_row, model=KitEntry, pk=entry.pk),
        "kit" if campaign.kit else "kit-switch",
        effect,
    )


@organiser_required
def delete_ruling(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    ruling = get_object_or_404(campaign.rulings, number=number)
    return _ask(request, ruling, partial(delete_row, model=Ruling, pk=ruling.pk), "rulings")


def _effect_of_deleting(person: Master | Player) -> str:
    return " ".join([people.links_lost_with(person) or HARMLESS, *removal.arrangements_lost_with([person])])


def _ask(
    request: CampaignRequest, row: object, service: Service[Outcome], list_page: str, effect: str = HARMLESS
) -> HttpResponse:
    return confirm(
        request,
        service,
        title=f"Delete {row}",
        intro=f"{effect} This cannot be undone.",
        button="Delete",
        then=request.campaign.url(list_page),
    )


def _cannot(request: CampaignRequest, row: object, refusal: Refusal, offers: dict[str, str]) -> HttpResponse:
    """`offers` gives addresses by the words of their links."""
    return render(
        request,
        "notice.html",
        {"title": f"Delete {row}", "message": refusal.message, "links": offers.items()},
    )
