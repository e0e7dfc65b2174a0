"""The words in which buffs and the kit are written. Nothing here knows Django."""

import re
from enum import StrEnum
from typing import NamedTuple

# The highest rank of a trait, and the most traits that a figure with a metal may have.
MOST_RANK = 3
MOST_TRAITS = 4
# A number to be worked out in a trait's text, like {2R}.
FORMULA = re.compile(r"\{([^{}]{1,60})\}")


class Kind(StrEnum):
    """The two kinds of term. A status lands on a figure and ends; a trait is part of it, and has a rank."""

    STATUS = "status"
    TRAIT = "trait"


class Duration(StrEnum):
    """How long a buff lasts."""

    INSTANT = "instant"
    TURN = "turn"
    PERMANENT = "permanent"
    ONCE = "once"


class Ending(StrEnum):
    """When a status ends."""

    HEAL = "heal"
    NEXT_TURN = "next-turn"
    RESOLVED = "resolved"
    ROUND = "round"


class Effect(StrEnum):
    """What the sheet works out by itself. A term without one is only shown."""

    POISON = "poison"
    WOUND = "wound"
    MARK = "mark"
    NO_ACTIONS = "no-actions"
    NO_ATTACKS = "no-attacks"
    VALUE = "value"
    REACH = "reach"
    BRUTAL = "brutal"
    TOUGH = "tough"
    FLEET = "fleet"
    RANGED = "ranged"
    RELENTLESS = "relentless"


# The kind of term that may have each effect.
EFFECT_KINDS: dict[str, Kind] = {
    Effect.POISON: Kind.STATUS,
    Effect.WOUND: Kind.STATUS,
    Effect.MARK: Kind.STATUS,
    Effect.NO_ACTIONS: Kind.STATUS,
    Effect.NO_ATTACKS: Kind.STATUS,
    Effect.VALUE: Kind.STATUS,
    Effect.REACH: Kind.STATUS,
    Effect.BRUTAL: Kind.TRAIT,
    Effect.TOUGH: Kind.TRAIT,
    Effect.FLEET: Kind.TRAIT,
    Effect.RANGED: Kind.TRAIT,
    Effect.RELENTLESS: Kind.TRAIT,
}

# The labels that forms show. They are model choices too, so rewording one needs a migration.
DURATIONS = {
    Duration.INSTANT: "Instant",
    Duration.TURN: "One turn",
    Duration.PERMANENT: "All game",
    Duration.ONCE: "One use only",
}
ENDINGS = {
    Ending.HEAL: "When healed",
    Ending.NEXT_TURN: "At the end of the figure's next turn",
    Ending.RESOLVED: "When an attack resolves it, or it is removed",
    Ending.ROUND: "At the end of the round, unless granted for longer",
}
EFFECTS = {
    Effect.POISON: "Status: 1 damage as its turn starts",
    Effect.WOUND: "Status: +1 to any attack that damages it",
    Effect.MARK: "Status: +1 to an attack on it",
    Effect.NO_ACTIONS: "Status: it cannot act",
    Effect.NO_ATTACKS: "Status: it cannot attack",
    Effect.VALUE: "Status: shown with a value",
    Effect.REACH: "Status: its value adds to reach",
    Effect.BRUTAL: "Trait: its attacks do 2R more",
    Effect.TOUGH: "Trait: attacks on it do 2R less",
    Effect.FLEET: "Trait: it moves 2R further",
    Effect.RANGED: "Trait: its range is R dice longer",
    Effect.RELENTLESS: "Trait: it recovers R in Recovery",
}


class Term(NamedTuple):
    """A status, or a trait."""

    name: str
    kind: str
    text: str
    effect: str = ""
    ending: str = ""
    metal: str = ""

    def worded(self, rank: int | None = None, die: int | None = None) -> str:
        """The text with its numbers worked out, as far as the rank and the die are known."""
        return FORMULA.sub(lambda found: _worked_out(found[1], rank, die), self.text)


def _worked_out(formula: str, rank: int | None, die: int | None) -> str:
    """A formula's value, or the formula in words if it needs a rank or a die that is not known."""
    by_rank = formula.split("|")
    if len(by_rank) == MOST_RANK:
        first, second, third = by_rank
        return by_rank[rank - 1] if rank else f"{first}, {second} or {third} by rank"
    values: dict[str, int] = {}
    if rank:
        values |= {"R": rank, "2R": 2 * rank, "3-R": 3 - rank}
    if die:
        values |= {"die": die}
    if rank and die:
        values |= {"R*die": rank * die, "die+2R": die + 2 * rank}
    if formula in values:
        return str(values[formula])
    return formula.replace("die", "its die size").replace("*", " × ").replace("+", " + ").replace("-", " − ")
