"""A day of the ledger: its entries, and how the campaign stood before and after them."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from campaign.models import Master
from encounters.ledger import order, state
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import Receipt
from encounters.presenters.stored_effects import effects_between
from encounters.rules.control import Totals, ranks, totals_of_side
from encounters.rules.values import Board, Change


class Result(NamedTuple):
    """One side of a game, and what the game adds to its Master's totals."""

    master: int
    opponent: int
    totals: Totals


def results_of(game: Entry) -> Iterator[Result]:
    """A decree has none."""
    sides = game.sides
    for side, other in zip(sides, reversed(sides), strict=True):
        totals = totals_of_side(side.letter, game.a_vp, game.b_vp, game.conceded)
        yield Result(side.master_id, other.master_id, totals)


@dataclass
class Situation:
    """The map and every Master's totals, at one place in the ledger."""

    board: Board
    totals: dict[int, Totals]

    @cached_property
    def ranks(self) -> dict[int, int]:
        return ranks(self.board, self.totals)

    @cached_property
    def leaders(self) -> list[int]:
        return [master for master, rank in self.ranks.items() if rank == 1]

    @property
    def sole_leader(self) -> int | None:
        return self.leaders[0] if len(self.leaders) == 1 else None

    @property
    def has_games(self) -> bool:
        return any(totals.played for totals in self.totals.values())

    def after(self, receipts: Sequence[Receipt]) -> "Situation":
        """As it is once these entries, which come next in the ledger, are played."""
        holdings = self.board.holdings | {change.territory: change.after for change in _changes(receipts)}
        return Situation(Board(holdings), self._totals_with(receipts, times=1))

    def before(self, receipts: Sequence[Receipt]) -> "Situation":
        """As it was before these entries, which were the last to be played."""
        undone = {change.territory: change.before for change in reversed(_changes(receipts))}
        holdings = {number: holding for number, holding in (self.board.holdings | undone).items() if holding}
        return Situation(Board(holdings), self._totals_with(receipts, times=-1))

    def _totals_with(self, receipts: Iterable[Receipt], times: int) -> dict[int, Totals]:
        totals = dict(self.totals)
        for receipt in receipts:
            for result in results_of(receipt.entry):
                totals[result.master] = totals[result.master].plus(result.totals, times)
        return totals


@dataclass
class Day:
    """The entries of one date that count, in the ledger's order."""

    today: Moment
    date: dt.date
    receipts: list[Receipt]
    before: Situation
    # Whether it is known that no house rule has changed since the day began. That saves reading them.
    has_todays_rules: bool = False

    @property
    def cast(self) -> Cast:
        return self.today.cast

    @cached_property
    def after(self) -> Situation:
        return self.before.after(self.receipts)

    @cached_property
    def games(self) -> list[Receipt]:
        return [receipt for receipt in self.receipts if receipt.entry.is_game]

    @cached_property
    def results(self) -> list[Result]:
        return [result for game in self.games for result in results_of(game.entry)]

    @cached_property
    def changes(self) -> list[Change]:
        return _changes(self.receipts)

    def masters(self, keys: Iterable[int]) -> list[Master]:
        """The Masters with these primary keys, each once, by name."""
        wanted = set(keys)
        return [master for pk, master in self.cast.masters.items() if pk in wanted]


def days_between(today: Moment, first: dt.date, last: dt.date) -> list[Day]:
    """Each day from `first` to `last` that has an entry which counts. Its queries do not grow with the ledger."""
    cast, start, end = today.cast, order.day_start(first), order.day_end(last)
    entries = list(cast.campaign.entries.live().filter(position__gte=start, position__lt=end))
    if not entries:
        return []
    situation = Situation(state.board_before(cast, start), state.totals_before(cast, start))
    days = []
    for date, of_the_day in groupby(plain_receipts(cast, entries), lambda receipt: receipt.entry.date):
        days.append(Day(today, date, list(of_the_day), situation))
        situation = days[-1].after
    return days


def plain_receipts(cast: Cast, entries: Sequence[Entry]) -> list[Receipt]:
    """For entries that follow one another in the ledger. None tells of a victory, which a recap has its own words for."""
    effects = effects_between(cast, entries[0].position, entries[-1].position)
    return [Receipt(cast, entry, effects[entry.pk]) for entry in entries]


def _changes(receipts: Iterable[Receipt]) -> list[Change]:
    return [change for receipt in receipts for change in receipt.effects.changes]
