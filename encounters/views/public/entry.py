"""An encounter's or a decree's own page: its receipt, its stakes before and after, and its revisions."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import is_organiser, reader_required
from campaign.models import Campaign, Master
from encounters.ledger import state, waiting
from encounters.ledger.cast import Cast
from encounters.models import Entry, Revision
from encounters.presenters.receipts import Receipt, entry_in_words, receipt
from encounters.rules.values import Board
from encounters.views.common.lookups import entry_or_404
from territories.models import Territory


class Stake(NamedTuple):
    territory: Territory
    before: tuple[Master | None, bool] | None
    after: tuple[Master | None, bool] | None
    buff: str


class Revised(NamedTuple):
    revision: Revision
    was: list[str]
    differs: bool
    go_back_url: str


class Corrections(NamedTuple):
    """The addresses of the pages that correct an entry."""

    amend: str
    move: str
    void: str
    restore: str


@reader_required
def entry_detail(request: HttpRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    entry, cast = entry_or_404(campaign, kind, number), Cast(campaign)
    told, board = receipt(cast, entry), state.board_before(cast, entry.position)
    unstaked = [side for side in told.sides if not (side.stake or side.declined or entry.void)]
    just_recorded = "recorded" in request.GET and is_organiser(request) and not entry.void
    context = {
        "entry": entry,
        "receipt": told,
        "corrections": Corrections._make(
            campaign.url(f"{action}-{kind}", number) for action in Corrections._fields
        ),
        "other_day": just_recorded and entry.date != campaign.today(),
        "stakes": list(_stakes(told, board)),
        "held_after_all": [side.master for side in unstaked if not board.is_landless(side.master.pk)],
        "revisions": list(_revisions(cast, entry))[::-1],
        "just_recorded": just_recorded,
        "ready": _legal_now(cast) if just_recorded else [],
    }
    return render(request, "encounters/public/entry.html", context)


def _legal_now(cast: Cast) -> list[tuple[int, str]]:
    kept = cast.campaign.waiting.filter(reported_by=None)
    return [
        (game.pk, cast.line(game)) for game in kept if not waiting.obstacle(cast, waiting.dated(cast, game))
    ]


def _stakes(told: Receipt, board: Board) -> Iterator[Stake]:
    cast, entry = told.cast, told.entry
    named = [(side.stake, side.buff) for side in told.sides if side.stake]
    named += [(cast.territory(entry.territory_id), "")] if entry.territory_id else []
    for territory, buff in named:
        before = board.holdings.get(territory.number)
        changes = [change.after for change in told.effects.changes if change.territory == territory.number]
        states: list[Any] = [
            h and (cast.masters.get(h.holder), h.salted) for h in (before, [before, *changes][-1])
        ]
        yield Stake(territory, states[0], states[1], buff)


def _revisions(cast: Cast, entry: Entry) -> Iterator[Revised]:
    versions: list[Any] = [*entry.revisions.select_related("log"), entry]
    for old, new in pairwise(versions):
        was = [entry_in_words(cast, old)] if entry_in_words(cast, old) != entry_in_words(cast, new) else []
        was += [f"Notes: {old.notes or 'none'}"] if old.notes != new.notes else []
        marks = ("notes", "a_upheld", "b_upheld")
        differs = entry_in_words(cast, old) != entry_in_words(cast, entry) or any(
            getattr(old, m) != getattr(entry, m) for m in marks
        )
        yield Revised(old, was, differs, cast.campaign.url(f"go-back-{entry.kind}", entry.number, old.pk))
