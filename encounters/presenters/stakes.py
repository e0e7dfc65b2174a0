"""Who held the territories that an entry names, just before it and just after."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaign.models import Master
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.presenters.receipts import Receipt
from encounters.presenters.standings import Held
from encounters.rules.values import Board, Holding
from territories.models import Territory


def held_as(cast: Cast, territory: Territory, holding: Holding | None) -> Held | None:
    """A holding with its territory's and Master's rows. A territory that is not open has none."""
    if holding is None:
        return None
    return Held(territory, cast.masters.get(holding.holder), holding.salted)


class StakeLine(NamedTuple):
    """A game's stake, or a territory that a decree affects. `before` and `after` are None while it is not open."""

    territory: Territory
    before: Held | None
    after: Held | None
    # As it was worded on the day. A decree has none.
    buff: str
    prize: bool = False
    last_stand: bool = False


@dataclass
class Stakes:
    receipt: Receipt

    @cached_property
    def board_before(self) -> Board:
        return state.board_before(self.receipt.cast, self.receipt.entry.position)

    @cached_property
    def lines(self) -> list[StakeLine]:
        if self.receipt.entry.territory_id:
            named = (self.receipt.cast.territory(decree.territory_id) for decree in self.receipt.entries)
            return [self._line(land, buff="") for land in sorted(named, key=lambda land: land.number)]
        if not self.receipt.entry.is_game:
            passed_on = sorted(change.territory for change in self.receipt.effects.changes)
            return [self._line(self.receipt.cast.territories[number], buff="") for number in passed_on]
        return [
            self._line(side.stake, side.buff)._replace(prize=side.prize, last_stand=side.last_stand)
            for side in self.receipt.sides
            if side.stake
        ]

    @property
    def landed_after_all(self) -> list[Master]:
        """Masters who played as landless, but who hold land at this point since a correction."""
        if self.receipt.entry.void:
            return []
        played_landless = [side.master for side in self.receipt.sides if not side.stake and not side.declined]
        return [master for master in played_landless if not self.board_before.is_landless(master.pk)]

    @property
    def accepted_lapses(self) -> list[Territory]:
        marks = self.receipt.entry.marks
        return [side.stake for side in self.receipt.sides if side.stake and marks[side.letter].accepted]

    @cached_property
    def _afterwards(self) -> dict[int, Holding]:
        """Each changed territory's last holding, by its number."""
        return {change.territory: change.after for change in self.receipt.effects.changes}

    def _line(self, territory: Territory, buff: str) -> StakeLine:
        before = self.board_before.holdings.get(territory.number)
        after = self._afterwards.get(territory.number, before)
        cast = self.receipt.cast
        return StakeLine(territory, held_as(cast, territory, before), held_as(cast, territory, after), buff)
