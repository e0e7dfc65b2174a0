"""The state of one game: its clock, its figures and what is in play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign.refusal import Refusal
from territories.terms import ENDINGS, Effect, Ending, Term

SIDES = ("a", "b")


def impossible(reason: str) -> Refusal:
    return Refusal("impossible-step", reason)


class Buff(NamedTuple):
    text: str
    duration: str = ""
    # How long a one-use buff runs once it is used.
    then: str = ""
    until: str = ""
    grants: str = ""
    rank: int = 1


@dataclass
class Camp:
    """One side of the table."""

    name: str
    stake: str
    # None for a salted stake, and for no stake.
    buff: Buff | None
    salted: bool = False
    vp: int = 0
    uses: int = 0
    in_play: bool = False
    # For a one-turn buff: the side and phase whose next start ends it.
    ends_at: tuple[str, int] | None = None


@dataclass
class Status:
    term: Term
    value: int = 0
    # Which of the figure's own turns had started when it landed.
    turns: int = 0
    # The last round of a status that ends with a round. None if it outlasts them.
    last_round: int | None = None
    # The side whose buff keeps it going.
    kept_by: str = ""
    # What the figure had before that buff, and has again after it.
    beneath: "Status | None" = None

    @property
    def ends(self) -> str:
        if self.kept_by:
            return "With the buff"
        if self.term.ending == Ending.ROUND:
            return f"With round {self.last_round}" if self.last_round else "With the game"
        return next((words for ending, words in ENDINGS.items() if ending == self.term.ending), "")


@dataclass
class Figure:
    number: int
    side: str
    name: str
    full: int
    health: int
    die: int
    metal: str
    unit: int
    own_traits: dict[Term, int] = field(default_factory=dict)
    # Ranks that a side's buff has added. The side is empty for those that last the game.
    granted: list[tuple[str, Term, int]] = field(default_factory=list)
    # Oldest first.
    statuses: dict[str, Status] = field(default_factory=dict)
    turns: int = 0
    last_round: int = 0

    @property
    def traits(self) -> dict[Term, int]:
        found = dict(self.own_traits)
        for _, term, rank in self.granted:
            found[term] = found.get(term, 0) + rank
        return found

    def ranked(self, effect: Effect) -> list[tuple[Term, int]]:
        return [(term, rank) for term, rank in self.traits.items() if term.effect == effect]

    def under(self, *effects: Effect) -> list[Status]:
        return [status for status in self.statuses.values() if status.term.effect in effects]

    @property
    def move(self) -> int:
        return self.die + sum(2 * rank for _, rank in self.ranked(Effect.FLEET))

    @property
    def range(self) -> int:
        return sum(rank * self.die for _, rank in self.ranked(Effect.RANGED))

    @property
    def reach(self) -> int:
        return 1 + sum(status.value for status in self.under(Effect.REACH))

    @property
    def worded_traits(self) -> list[tuple[str, str]]:
        return [(f"{term.name} {rank}", term.worded(rank, self.die)) for term, rank in self.traits.items()]

    def change_health(self, by: int) -> str:
        before, self.health = self.health, max(0, min(self.full, self.health + by))
        return f"Health {before} → {self.health}."


class Due(NamedTuple):
    """Something that happens by itself. `resolve` does it, and says what it did."""

    side: str
    resolve: Callable[[], str]


@dataclass
class Table:
    camps: dict[str, Camp]
    # Empty without the kit: the clock is then one turn counter, held in `round`.
    phases: list[str]
    terms: dict[str, Term]
    defender: str = "b"
    # 0 before the first turn.
    round: int = 0
    active: str = "b"
    phase: int = 0
    figures: dict[int, Figure] = field(default_factory=dict)
    acting: Figure | None = None
    numbered: int = 0
    # What the last step did, and what then fell due, as (side, words).
    told: str = ""
    fell_due: list[tuple[str, str]] = field(default_factory=list)
    finished: Mapping[str, Any] | None = None

    @property
    def phase_name(self) -> str:
        return self.phases[self.phase] if self.phases and self.round else ""

    def figure(self, number: object) -> Figure:
        if not isinstance(number, int) or number not in self.figures:
            raise impossible("Choose a figure that is on the sheet.")
        return self.figures[number]

    def unit_of(self, figure: Figure) -> list[Figure]:
        return [other for other in self.figures.values() if other.unit == figure.unit]

    def term(self, name: object, kind: str) -> Term:
        term = self.terms.get(str(name))
        if not term or term.kind != kind:
            raise impossible(f"Choose a {kind} from the kit.")
        return term

    def next_number(self) -> int:
        self.numbered += 1
        return self.numbered


def whole(event: Mapping[str, Any], name: str, least: int, most: int, default: int | None = None) -> int:
    value = default if event.get(name) is None else event[name]
    if type(value) is not int or not least <= value <= most:
        raise impossible(f"The {name} must be from {least} to {most}.")
    return value


def side_of(event: Mapping[str, Any]) -> str:
    if event.get("side") not in SIDES:
        raise impossible("Choose one of the two sides.")
    return event["side"]
