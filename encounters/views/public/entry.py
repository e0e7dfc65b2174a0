"""An encounter's or a decree's own page: its receipt, its stakes before and after, and its corrections."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from campaign.access import access_of, is_organiser, reader_required
from campaign.models import Campaign
from encounters.ledger import waiting
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.cards.games import game_preview
from encounters.presenters.moment import Moment
from encounters.presenters.proclamations import grouped_receipts
from encounters.presenters.receipts import receipts
from encounters.presenters.revisions import corrections_of, corrections_of_act
from encounters.presenters.stakes import Stakes
from encounters.views.common.battle_report_list import battle_report_list
from encounters.views.common.lookups import entry_or_404
from encounters.views.common.moments import today_for


class EntryLinks(NamedTuple):
    """Addresses that differ between an encounter and a decree."""

    map_after: str
    amend: str
    move: str
    void: str
    restore: str


class LegalWaitingGame(NamedTuple):
    pk: int
    line: str


class JustRecorded(NamedTuple):
    """What an organiser is offered straight after recording a game."""

    on_another_day: bool
    record_another_url: str
    now_legal: list[LegalWaitingGame]


@reader_required
def entry_detail(request: HttpRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    entry, today = entry_or_404(campaign, kind, number), today_for(request, campaign)
    cast = today.cast
    # An act is told whole on the page of its first decree. The pages of the others tell their own part.
    first, last = _ends_of_act(entry)
    (entry_receipt,) = (grouped_receipts if entry == first else receipts)(cast, [entry], today)
    context = {
        "entry": entry,
        "receipt": entry_receipt,
        "link_preview": game_preview(entry_receipt) if entry.is_game else None,
        "stakes": Stakes(entry_receipt),
        "battle_reports": battle_report_list(access_of(request), entry),
        "corrections": corrections_of(cast, entry) if first == last else corrections_of_act(entry),
        "part_of": None if entry == first else first,
        "links": _links(cast, entry, last),
        "just_recorded": _just_recorded(request, cast, entry),
    }
    return render(request, "encounters/public/entry.html", context)


def _ends_of_act(entry: Entry) -> tuple[Entry, Entry]:
    """The first and last decrees of its proclamation. An entry that is in none is both."""
    if not entry.proclamation_id:
        return entry, entry
    decrees = Entry.objects.filter(proclamation=entry.proclamation_id)
    return decrees[0], decrees.reverse()[0]


def _links(cast: Cast, entry: Entry, last_of_act: Entry) -> EntryLinks:
    url = cast.campaign.url
    return EntryLinks(
        map_after=f"{url('map')}?{Moment.after(cast, last_of_act).query}",
        amend=url(f"amend-{entry.kind}", entry.number),
        move=url(f"move-{entry.kind}", entry.number),
        void=url(f"void-{entry.kind}", entry.number),
        restore=url(f"restore-{entry.kind}", entry.number),
    )


def _just_recorded(request: HttpRequest, cast: Cast, entry: Entry) -> JustRecorded | None:
    """The record page sends its reader here with `?recorded`, or with `?recorded=line` if they typed a line."""
    if "recorded" not in request.GET or not is_organiser(request) or entry.void:
        return None
    campaign = cast.campaign
    next_game = {"date": entry.date.isoformat(), "soulstones": str(entry.soulstones)}
    if request.GET["recorded"] == "line":
        next_game["by"] = "line"
    return JustRecorded(
        on_another_day=entry.date != campaign.today(),
        record_another_url=f"{campaign.url('record')}?{urlencode(next_game)}",
        now_legal=[
            LegalWaitingGame(game.pk, cast.line(game))
            for game in waiting.now_legal(cast, list(campaign.waiting.filter(reported_by=None)))
        ],
    )
