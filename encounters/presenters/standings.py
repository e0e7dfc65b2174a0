"""The standings and the list of holdings, for pages, commands and the API alike."""

from typing import Any, NamedTuple

from campaign.models import Master
from encounters.ledger import state
from encounters.presenters.moment import Moment
from encounters.rules.control import control, ranks
from territories.models import Territory


class Standing(NamedTuple):
    rank: int
    master: Master
    held: int
    salted: int
    counted: int
    control: float
    played: int
    won: int
    drawn: int
    lost: int
    vp_for: int
    vp_against: int

    @property
    def faction(self) -> str:
        return self.master.faction.name if self.master.faction else ""

    @property
    def vp_difference(self) -> int:
        return self.vp_for - self.vp_against

    def json(self) -> dict[str, Any]:
        who = {"master": self.master.name, "master_id": self.master.number, "faction": self.faction}
        return {"rank": self.rank} | who | dict(zip(self._fields[2:], self[2:], strict=True))


class Held(NamedTuple):
    territory: Territory
    holder: Master | None
    salted: bool

    @property
    def holder_key(self) -> str:
        return self.holder.key if self.holder else ""

    def json(self) -> dict[str, Any]:
        territory = self.territory
        return {
            "number": territory.number,
            "name": territory.name,
            "district": territory.district_name,
            "buff": territory.buff,
            "holder": self.holder.name if self.holder else None,
            "salted": self.salted,
        }


def standings(moment: Moment) -> list[Standing]:
    board, records = moment.board, state.totals_before(moment.cast, moment.position)
    rows = []
    for pk, rank in ranks(board, records).items():
        held, counted = board.held[pk], board.counted[pk]
        share = control(counted, len(board.holdings))
        rows.append(
            Standing(rank, moment.cast.masters[pk], held, held - counted, counted, share, *records[pk])
        )
    return sorted(rows, key=lambda row: (row.rank, row.master.name.casefold()))


def holdings(moment: Moment) -> list[Held]:
    cast = moment.cast
    return [
        Held(cast.territories[number], cast.masters.get(holder), salted)
        for number, (holder, salted) in sorted(moment.board.holdings.items())
    ]
