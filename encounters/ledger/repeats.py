"""Spotting a game that is already recorded: the same date, Masters, stakes and VP, either way round."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from encounters.ledger import order
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.models import Entry, Revision

COLUMNS = ("date", "a_master_id", "a_stake_id", "a_vp", "b_master_id", "b_stake_id", "b_vp")


class Repeats:
    """Knows the games recorded around some dates, voided ones and earlier revisions included."""

    def __init__(self, cast: Cast, games: Sequence[Dated], after: int = 0) -> None:
        """Games numbered up to `after` are left out."""
        days = [game.date for game in games] or [dt.date.min]
        span = {
            "position__gte": order.day_start(min(days)) - order.PLACES_A_DAY,
            "position__lt": order.day_end(max(days)) + order.PLACES_A_DAY,
        }
        masters = {side.master for game in games for side in game.report[:2]}
        entries = Entry.objects.filter(campaign=cast.campaign, **span).values_list(
            "number", "void", "recorded", *COLUMNS
        )
        revisions = Revision.objects.filter(a_master__in=masters, **span).values_list(
            "entry__number", "entry__void", "entry__recorded", *COLUMNS
        )
        rows = [*revisions.order_by(), *entries.order_by()]
        undone = (
            set(cast.campaign.log.filter(undone=True).values_list("pk", flat=True))
            if any(row[1] for row in rows)
            else ()
        )
        self.known: dict[Any, str] = {}
        for number, void, recorded, date, a, a_stake, a_vp, b, b_stake, b_vp in rows:
            if number > after and not (void and recorded in undone):
                sides = frozenset([(a, cast.numbers[a_stake], a_vp), (b, cast.numbers[b_stake], b_vp)])
                self.known[date.toordinal(), sides] = f"game {number}"

    def add(self, game: Dated, called: str) -> None:
        self.known.setdefault(signature(game), called)

    def same(self, game: Dated) -> str | None:
        return self.known.get(signature(game))

    def a_day_apart(self, game: Dated) -> str | None:
        day, sides = signature(game)
        return self.known.get((day - 1, sides)) or self.known.get((day + 1, sides))


def signature(game: Dated) -> tuple[int, frozenset]:
    return game.date.toordinal(), frozenset((s.master, s.stake, s.vp) for s in (game.report.a, game.report.b))
