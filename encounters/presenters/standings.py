"""The standings and the list of holdings, for pages, commands and the API alike."""

from typing import NamedTuple

from campaign import names
from campaign.models import Master
from encounters.ledger import state
from encounters.presenters.moment import Moment
from encounters.rules.control import control, ranks
from territories.models import Territory


class Standing(NamedTuple):
    """One Master's row of the standings. `counted` is the land that they hold and that is not salted."""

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
    def master_key(self) -> str:
        return names.sort_key(self.master.name)

    @property
    def faction_key(self) -> str:
        return names.sort_key(self.faction)

    @property
    def vp_difference(self) -> int:
        return self.vp_for - self.vp_against

    def json(self) -> dict[str, object]:
        return {
            "rank": self.rank,
            "master": self.master.name,
            "master_id": self.master.number,
            "faction": self.faction,
            "held": self.held,
            "salted": self.salted,
            "counted": self.counted,
            "control": self.control,
            "played": self.played,
            "won": self.won,
            "drawn": self.drawn,
            "lost": self.lost,
            "vp_for": self.vp_for,
            "vp_against": self.vp_against,
        }


class Held(NamedTuple):
    """An open territory, and who holds it."""

    territory: Territory
    holder: Master | None
    salted: bool

    @property
    def holder_key(self) -> str:
        """For sorting by holder."""
        return names.sort_key(self.holder.name) if self.holder else ""

    @property
    def name_key(self) -> str:
        return names.sort_key(self.territory.name)

    @property
    def district_key(self) -> str:
        return names.sort_key(self.territory.district_name)

    @property
    def buff_key(self) -> str:
        return names.sort_key(self.territory.buff)

    def json(self) -> dict[str, object]:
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
    """Every Master, by rank and then by name."""
    board, totals = moment.board, state.totals_before(moment.cast, moment.position)
    rows = [
        Standing(
            rank=rank,
            master=moment.cast.masters[pk],
            held=board.held[pk],
            salted=board.held[pk] - board.counted[pk],
            counted=board.counted[pk],
            control=control(board.counted[pk], len(board.holdings)),
            **totals[pk]._asdict(),
        )
        for pk, rank in ranks(board, totals).items()
    ]
    return sorted(rows, key=lambda row: (row.rank, row.master_key))


def holdings(moment: Moment) -> list[Held]:
    """Every open territory, by number."""
    cast = moment.cast
    return [
        Held(cast.territories[number], cast.masters.get(holder), salted)
        for number, (holder, salted) in sorted(moment.board.holdings.items())
    ]
