"""The card that two Masters look at before they play."""

from typing import Any, NamedTuple

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from campaign.access import reading
from campaign.models import Campaign, Master
from encounters.ledger import state
from encounters.ledger.faults import faults
from encounters.reports.moment import Moment
from encounters.reports.receipts import changes_in_words, receipts
from encounters.reports.sentence import Sentence
from encounters.reports.standings import Held, holdings
from encounters.rules.replay import Replay
from encounters.rules.values import SIDES, Board, Encounter, Side

NO_STAKE = "none"


class Corner(NamedTuple):
    letter: str
    master: Master
    land: list[Held]
    stake: Held | None


def corners(moment: Moment, chosen: Any) -> list[Corner]:
    """From `a_master`, `a_stake` and side b's likewise. A stake that is not chosen yet is the first one held."""
    masters = {str(master.number): master for master in moment.cast.masters.values()}
    held, found = holdings(moment), []
    for letter in SIDES:
        if master := masters.get(chosen.get(f"{letter}_master", "")):
            land, asked = [row for row in held if row.holder == master], chosen.get(f"{letter}_stake")
            stake = next(
                (row for row in [*(r for r in land if str(r.territory.number) == asked), *land]), None
            )
            found.append(
                Corner(
                    letter,
                    master,
                    land,
                    None if asked == NO_STAKE and moment.rules.staking_optional else stake,
                )
            )
    return found if len(found) == 2 else []


def game_of(two: list[Corner], vp_a: int = 0, vp_b: int = 0) -> Encounter:
    a, b = (
        Side(
            corner.master.pk,
            corner.stake.territory.number if corner.stake else None,
            vp,
            declined=bool(corner.land and not corner.stake),
        )
        for corner, vp in zip(two, (vp_a, vp_b), strict=True)
    )
    return Encounter(a, b)


def obstacle(moment: Moment, two: list[Corner]) -> str:
    campaign = moment.cast.campaign
    if campaign.closed_on:
        return f"{campaign} is closed."
    found = faults(
        moment.cast, Replay(moment.board, moment.rules), campaign.today(), game_of(two), lambda _: ""
    )
    return next((fault.message for fault in found), "")


@reading
def card(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    two = corners(moment, request.GET)
    context: dict[str, Any] = {"moment": moment, "corners": two, "letters": SIDES}
    if two:
        a, b = (corner.master for corner in two)
        meetings = state.games(campaign).filter(Q(a_master=a, b_master=b) | Q(a_master=b, b_master=a))
        filled = {f"{corner.letter}_master": corner.master.number for corner in two}
        filled |= {f"{corner.letter}_stake": corner.stake.territory.number for corner in two if corner.stake}
        context |= {
            "obstacle": obstacle(moment, two),
            "outcomes": [
                (title, _would(moment, game_of(two, *score)))
                for title, score in (
                    (f"If {a} wins", (1, 0)),
                    ("If it is a draw", (0, 0)),
                    (f"If {b} wins", (0, 1)),
                )
            ],
            "meetings": receipts(moment.cast, meetings.reverse()[:10]),
            "filled": urlencode(filled),
            "sheet_query": urlencode({f"{letter}_stake": NO_STAKE for letter in SIDES} | filled),
        }
    return render(request, "encounters/card.html", context)


def _would(moment: Moment, game: Encounter) -> list[Sentence]:
    return changes_in_words(
        moment.cast, Replay(Board(moment.board.holdings), moment.rules).play(game).changes
    ) or [Sentence("Nothing changes.")]
