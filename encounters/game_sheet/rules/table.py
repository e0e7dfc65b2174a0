"""The state of one game: its clock, its figures and what is in play."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from campaign.refusal import Refusal
from encounters.game_sheet.rules.events import Event
from encounters.rules.values import SIDES
from territories.terms import ENDINGS, MOST_RANK, Effect, Ending, Term


def impossible(reason: str) -> Refusal:
    """The refusal of a step that the rules do not allow."""
    return Refusal("impossible-step", reason)


class Buff(NamedTuple):
    """What a staked territory gives its side for this game."""

    text: str
    duration: str = ""
    # How long a one-use buff runs once it is used.
    then: str = ""
    # A condition that ends a permanent buff early.
    until: str = ""
    # The name of a status or trait that it gives, and that one's value or rank.
    grants: str = ""
    rank: int = 1


class ClockPosition(NamedTuple):
    """A point that comes once in each round: a side's turn, and the index of a phase in it."""

    side: str
    phase: int


@dataclass
class Camp:
    """One side of the table."""

    name: str
    stake: str
    # None for a salted stake, for a prize, and for no stake.
    buff: Buff | None
    salted: bool = False
    vp: int = 0
    uses: int = 0
    in_play: bool = False
    # A one-turn buff ends when the clock next reaches this position.
    ends_at: ClockPosition | None = None
    # The name and the bonus of each district that the Master holds whole.
    bonuses: list[tuple[str, str]] = field(default_factory=list)
    is_prize: bool = False
    is_last_stand: bool = False
    extra_soulstones: int = 0


@dataclass
class Status:
    """A status that a figure has."""

    term: Term
    value: int = 0
    # How many turns the figure had started when it gained this.
    turns: int = 0
    # The last round of a status that ends with a round. None if it outlasts them.
    last_round: int | None = None
    # The side whose buff keeps it going.
    kept_by: str = ""
    # The same status as the figure had it before that buff. It comes back when the buff ends.
    beneath: "Status | None" = None

    @property
    def ends(self) -> str:
        """When it ends, in words."""
        if self.kept_by:
            return "With the buff"
        if self.term.ending == Ending.ROUND:
            return f"With round {self.last_round}" if self.last_round else "With the game"
        return next((words for ending, words in ENDINGS.items() if ending == self.term.ending), "")

    def ran_out_before(self, round_number: int) -> bool:
        return bool(self.last_round and self.last_round < round_number)

    @property
    def strength(self) -> int:
        """Its value as it counts: the greatest of its layers'."""
        return max(layer.value for layer in self.layers())

    def layers(self) -> list["Status"]:
        """This, and then each that is beneath it."""
        return [self, *self.beneath.layers()] if self.beneath else [self]


class Grant(NamedTuple):
    """Ranks of a trait that a buff has given to a figure."""

    # The side whose buff gave it. It goes when that buff ends, and one with no duration never does.
    given_by: str
    term: Term
    rank: int


class RankedTrait(NamedTuple):
    term: Term
    rank: int


class WordedTrait(NamedTuple):
    """A trait as the sheet shows it: its name and rank, and its text with the numbers worked out."""

    title: str
    text: str


@dataclass
class Figure:
    """One model on the table."""

    number: int
    side: str
    name: str
    # Its full health.
    full: int
    health: int
    die: int
    metal: str
    # Figures with the same number here are one unit.
    unit: int
    own_traits: dict[Term, int] = field(default_factory=dict)
    granted: list[Grant] = field(default_factory=list)
    # Oldest first.
    statuses: dict[str, Status] = field(default_factory=dict)
    # How many turns it has started, and the round of the latest.
    turns: int = 0
    last_round: int = 0
    # What instant buffs have granted, until it has been applied.
    unspent: list[Grant] = field(default_factory=list)

    @property
    def lasting_traits(self) -> dict[Term, int]:
        """The rank of each trait: its own and any granted, added together."""
        ranks = dict(self.own_traits)
        for _, term, rank in self.granted:
            ranks[term] = ranks.get(term, 0) + rank
        return ranks

    @property
    def traits(self) -> dict[Term, int]:
        """With those that it has for a moment, up to the highest rank."""
        ranks = self.lasting_traits
        for _, term, rank in self.unspent:
            ranks[term] = min(ranks.get(term, 0) + rank, MOST_RANK)
        return ranks

    def spend(self, *effects: str) -> None:
        """Takes away what instant buffs granted it with these effects."""
        self.unspent = [grant for grant in self.unspent if grant.term.effect not in effects]

    def set_layers(self, name: str, layers: list[Status]) -> None:
        """Gives it a status as the first of these, with the rest beneath. With none, it loses the status."""
        for upper, lower in zip_longest(layers, layers[1:]):
            upper.beneath = lower
        if layers:
            self.statuses[name] = layers[0]
        else:
            self.statuses.pop(name, None)

    def ranked(self, effect: Effect) -> list[RankedTrait]:
        """Its traits that have this effect."""
        return [RankedTrait(term, rank) for term, rank in self.traits.items() if term.effect == effect]

    def under(self, *effects: Effect) -> list[Status]:
        """Its statuses that have any of these effects."""
        return [status for status in self.statuses.values() if status.term.effect in effects]

    @property
    def move(self) -> int:
        return self.die + sum(2 * rank for _, rank in self.ranked(Effect.FLEET))

    @property
    def range(self) -> int:
        return sum(rank * self.die for _, rank in self.ranked(Effect.RANGED))

    @property
    def reach(self) -> int:
        return 1 + sum(status.strength for status in self.under(Effect.REACH))

    @property
    def worded_traits(self) -> list[WordedTrait]:
        return [
            WordedTrait(f"{term.name} {rank}", term.worded(rank, self.die))
            for term, rank in self.traits.items()
        ]

    def change_health(self, by: int) -> str:
        """Changes its health, keeping it from 0 to full, and says what it was and is."""
        before = self.health
        self.health = max(0, min(self.full, before + by))
        return f"Health {before} → {self.health}."


class Due(NamedTuple):
    """Something that happens by itself. `resolve` does it, and says what it did."""

    side: str
    resolve: Callable[[], str]


class Resolved(NamedTuple):
    """Something that fell due and has been done."""

    side: str
    words: str


@dataclass
class Table:
    """Everything about the game that the events so far have settled."""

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
    # The last number given to a figure or a unit.
    numbered: int = 0
    # What the last step did, and what then fell due.
    told: str = ""
    fell_due: list[Resolved] = field(default_factory=list)
    # The event that finished the game.
    finished: Event | None = None

    @property
    def now(self) -> ClockPosition:
        return ClockPosition(self.active, self.phase)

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


def whole(event: Event, name: str, least: int, most: int, default: int | None = None) -> int:
    """The whole number that an event holds under `name`. Refuses anything else, or one out of range."""
    value = event.get(name)
    if value is None:
        value = default
    if type(value) is not int or not least <= value <= most:
        raise impossible(f"The {name} must be from {least} to {most}.")
    return value


def side_of(event: Event) -> str:
    if event.get("side") not in SIDES:
        raise impossible("Choose one of the two sides.")
    return event["side"]
