"""The standings by player and by faction."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from campaign import names
from campaign.models import Faction, Master, Player
from campaign.refusal import Refusal, quoted
from encounters.ledger import state
from encounters.ledger.line_up import player_of_each_master
from encounters.presenters.moment import Moment
from encounters.rules.control import Totals, control, ranks
from encounters.rules.values import Board, Holding

GROUPINGS = ("master", "player", "faction")


def asked_grouping(text: str | None) -> str:
    """One of `GROUPINGS`: the first, if none is asked for."""
    if text and text not in GROUPINGS:
        raise Refusal("unreadable", f"by must be master, player or faction, not {quoted(text)}.", "by")
    return text or "master"


class GroupStanding(NamedTuple):
    """A player's or a faction's row of the standings. Its figures mean what a Master's do."""

    rank: int
    group: Player | Faction
    masters: list[Master]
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
    def group_key(self) -> str:
        return names.sort_key(self.group.name)

    @property
    def vp_difference(self) -> int:
        return self.vp_for - self.vp_against

    def json(self) -> dict[str, object]:
        group = self.group
        who = (
            {"player": group.name, "player_id": group.number}
            if isinstance(group, Player)
            else {"faction": group.name}
        )
        figures = {name: getattr(self, name) for name in FIGURES}
        return {"rank": self.rank, **who, "masters": [master.name for master in self.masters], **figures}


FIGURES = ("held", "salted", "counted", "control", *Totals._fields)


class Grouping:
    """A campaign's Masters at one moment, gathered by "player" or by "faction".

    A group's land is that of its Masters. A faction's games are its Masters' too, but a player's are those that
    they played, with any Master. A Master who is nobody's, or has no faction, is in no group.
    """

    def __init__(self, moment: Moment, by: str) -> None:
        self.moment = moment
        self.by = by

    @cached_property
    def group_of(self) -> Mapping[int, int]:
        """Each Master's group, both by primary key."""
        cast = self.moment.cast
        if self.by == "player":
            return player_of_each_master(cast, self.moment.position)
        return {pk: master.faction_id for pk, master in cast.masters.items() if master.faction_id}

    @cached_property
    def totals(self) -> dict[int, Totals]:
        """Each group's results. Every group that has a Master or a game is here."""
        moment = self.moment
        totals = dict.fromkeys(self.group_of.values(), Totals())
        if self.by == "player":
            return totals | state.totals_in(moment.so_far(state.games(moment.cast.campaign)), "player")
        for master, own in state.totals_before(moment.cast, moment.position).items():
            if faction := self.group_of.get(master):
                totals[faction] = totals[faction].plus(own)
        return totals

    @property
    def left_out(self) -> list[Master]:
        """The Masters who hold land and are in no group."""
        masters, held = self.moment.cast.masters, self.moment.board.held
        return [master for pk, master in masters.items() if held[pk] and pk not in self.group_of]

    def regrouped(self, board: Board) -> Board:
        """The board, with each Master's land held by their group."""
        return Board(
            {
                number: Holding(self.group_of.get(holder) if holder else None, salted)
                for number, (holder, salted) in board.holdings.items()
            }
        )

    def standings(self) -> list[GroupStanding]:
        """Every group, by rank and then by name."""
        board, groups, masters = self.regrouped(self.moment.board), self._groups(), self._masters()
        rows = [
            GroupStanding(
                rank=rank,
                group=groups[pk],
                masters=masters[pk],
                held=board.held[pk],
                salted=board.held[pk] - board.counted[pk],
                counted=board.counted[pk],
                control=control(board.counted[pk], len(board.holdings)),
                **self.totals[pk]._asdict(),
            )
            for pk, rank in ranks(board, self.totals).items()
            # A player who was added while this was being read is left for the next reading.
            if pk in groups
        ]
        return sorted(rows, key=lambda row: (row.rank, row.group_key))

    def _groups(self) -> Mapping[int, Player | Faction]:
        cast = self.moment.cast
        if self.by == "player":
            return cast.players
        return {master.faction.pk: master.faction for master in cast.masters.values() if master.faction}

    def _masters(self) -> dict[int, list[Master]]:
        """Each group's Masters, by name."""
        found = defaultdict(list)
        for master in sorted(self.moment.cast.masters.values(), key=lambda each: names.sort_key(each.name)):
            if group := self.group_of.get(master.pk):
                found[group].append(master)
        return found
