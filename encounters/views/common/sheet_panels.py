"""The parts of the game sheet's page. Each decides what its part says, and which buttons it offers."""

from dataclasses import dataclass
from typing import NamedTuple

from encounters.game_sheet.rules.table import Camp, Figure, Table
from encounters.presenters.buffs import WordedGrant
from territories.terms import Duration


class Clock(NamedTuple):
    """Where the game has got to, and the words on the button that moves it on."""

    title: str
    detail: str
    button: str


def clock_of(table: Table) -> Clock:
    active = table.camps[table.active].name
    if not table.phases:
        return Clock(f"Turn {table.round}", "", "Next turn")
    if not table.round:
        return Clock("Before the first turn", f"{active} defends", "Start")
    return Clock(f"Round {table.round}", f"{active}: {table.phase_name}", "Next phase")


class DueLine(NamedTuple):
    """Something that happened by itself after the last step."""

    place: int
    words: str
    # A side chooses the order of its own effects, so this one may go before the one above it.
    can_go_earlier: bool


def due_lines(table: Table) -> list[DueLine]:
    lines = []
    side_above = None
    for place, due in enumerate(table.fell_due):
        lines.append(DueLine(place, due.words, can_go_earlier=due.side == side_above))
        side_above = due.side
    return lines


@dataclass
class FigureCard:
    table: Table
    figure: Figure

    @property
    def is_acting(self) -> bool:
        return self.figure is self.table.acting

    @property
    def can_start_turn(self) -> bool:
        """A figure takes one turn in each round."""
        return self.table.round > self.figure.last_round

    @property
    def unit_mates(self) -> list[str]:
        return [mate.name for mate in self.table.unit_of(self.figure) if mate is not self.figure]


@dataclass
class CampPanel:
    """One side's score, buff and figures."""

    table: Table
    side: str

    @property
    def camp(self) -> Camp:
        return self.table.camps[self.side]

    @property
    def figure_cards(self) -> list[FigureCard]:
        own = [figure for figure in self.table.figures.values() if figure.side == self.side]
        return [FigureCard(self.table, figure) for figure in own]

    @property
    def can_become_defender(self) -> bool:
        """Only the kit has a defender, who is chosen before the first turn."""
        return bool(self.table.phases) and not self.table.round and self.side != self.table.defender

    @property
    def grant(self) -> WordedGrant | None:
        """What the buff gives to a figure, if it gives anything from the kit."""
        buff = self.camp.buff
        if not buff or not (term := self.table.terms.get(buff.grants)):
            return None
        return WordedGrant(term.name, term.kind, buff.rank)

    @property
    def buff_limits(self) -> str:
        buff = self.camp.buff
        limits = []
        if buff and buff.duration == Duration.ONCE:
            limits.append("One use only.")
        if buff and Duration.TURN in (buff.duration, buff.then):
            limits.append("One turn.")
        return " ".join(limits)

    @property
    def buff_uses(self) -> str:
        uses = self.camp.uses
        if uses > 1:
            return f"Used {uses} times."
        return "Used." if uses else ""

    @property
    def buff_has_ended(self) -> bool:
        """A permanent buff that needs no figure is in play from the start, until it is ended."""
        buff = self.camp.buff
        if not buff or self.camp.in_play:
            return False
        return buff.duration == Duration.PERMANENT and not self.grant

    @property
    def can_end_buff(self) -> bool:
        """Whether the buff is running, with a condition that ends it early."""
        buff = self.camp.buff
        return bool(buff and buff.until and self.camp.in_play)

    @property
    def can_use_buff(self) -> bool:
        buff = self.camp.buff
        if not buff or self.camp.in_play or self.buff_has_ended:
            return False
        has_one_use = buff.duration in (Duration.ONCE, Duration.PERMANENT)
        return not (has_one_use and self.camp.uses)
