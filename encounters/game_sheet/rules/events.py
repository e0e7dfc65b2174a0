"""An event: one step on a game sheet, as it is stored in `Sheet.events`."""

from typing import Required, TypedDict

# The type says what a sound event holds. One may come from an address or an archive, so the rule that
# reads a value also checks it. The functional form is needed because `with` is a keyword.
Event = TypedDict(
    "Event",
    {
        # Which step it is: a key of `fold.KIT_STEPS`, or "earlier".
        "do": Required[str],
        "side": str,
        # The number of the figure that the step acts on, and whether it acts on that figure's whole unit.
        "figure": int,
        "unit": bool,
        # For "vp", 1 or -1. For "attack", the attacker's number.
        "by": int | None,
        # For "figure".
        "name": str,
        "health": int,
        "die": int,
        "metal": str | None,
        # For "trait".
        "trait": str,
        "rank": int,
        # For "join": the number of a figure in the unit to be joined.
        "with": int,
        # The status that is given, inflicted or cleared, and how long a given one lasts.
        "status": str | None,
        "rounds": int,
        "permanent": bool,
        # Points of damage or of healing, or a status's value.
        "value": int,
        # For "heal": the statuses to remove before any others.
        "first": list[str],
        # For "earlier": the index of the due effect that moves up one place.
        "place": int,
        # For "finish". `conceded` is a side, or empty.
        "a_player": str,
        "b_player": str,
        "soulstones": int,
        "conceded": str,
    },
    total=False,
)


def player_of(finish: Event, side: str) -> str:
    """Who played that side, by the event that finished the game."""
    return finish["a_player"] if side == "a" else finish["b_player"]
