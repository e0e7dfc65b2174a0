"""The card that two Masters look at before they play."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from campaign.access import reader_required
from campaign.models import Campaign
from encounters.ledger import state
from encounters.presenters.matchup import NO_STAKE, corners, game_of, obstacle
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import changes_in_words, receipts
from encounters.presenters.sentence import Sentence
from encounters.rules.replay import Replay
from encounters.rules.values import SIDES, Board, Encounter


@reader_required
def pregame_card(request: HttpRequest, campaign: Campaign) -> HttpResponse:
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
    return render(request, "encounters/play/pregame_card.html", context)


def _would(moment: Moment, game: Encounter) -> list[Sentence]:
    return changes_in_words(
        moment.cast, Replay(Board(moment.board.holdings), moment.rules).play(game).changes
    ) or [Sentence("Nothing changes.")]
