"""The words in which buffs and the kit are written. Nothing here knows Django."""

import re
from enum import StrEnum
from typing import NamedTuple

MOST_RANK = 3
MOST_TRAITS = 4


class Duration(StrEnum):
    INSTANT = "instant"
    TURN = "turn"
    PERMANENT = "permanent"
    ONCE = "once"


class Ending(StrEnum):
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


DURATIONS = {
    Duration.INSTANT: "Instant",
    Duration.TURN: "One turn",
    Duration.PERMANENT: "Permanent",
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

        def number(found: re.Match[str]) -> str:
            word = found[1]
            if len(by_rank := word.split("|")) == MOST_RANK:
                return by_rank[rank - 1] if rank else f"{by_rank[0]}, {by_rank[1]} or {by_rank[2]} by rank"
            r, d = rank or 0, die or 0
            sums = {"R": r, "2R": 2 * r, "3-R": 3 - r, "die": d, "R*die": r * d, "die+2R": d + 2 * r}
            if word in sums and (rank or "R" not in word) and (die or "die" not in word):
                return str(sums[word])
            return (
                word.replace("die", "its die size")
                .replace("*", " × ")
                .replace("+", " + ")
                .replace("-", " − ")
            )

        return re.sub(r"\{([^{}]{1,60})\}", number, self.text)
