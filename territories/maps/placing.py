"""Checking shapes that come from outside: from the editor, or from an archive."""

from typing import Any

from campaign.refusal import Refusal

FARTHEST = 10**6


def check_shape(outline: Any, pin: Any, called: str) -> None:
    def is_point(point: Any) -> bool:
        return (
            isinstance(point, list)
            and len(point) == 2
            and all(type(n) is int and abs(n) <= FARTHEST for n in point)
        )

    def are(items: Any, least: int, check: Any) -> bool:
        return isinstance(items, list) and len(items) >= least and all(map(check, items))

    whole = are(outline, 0, lambda rings: are(rings, 1, lambda ring: are(ring, 3, is_point)))
    if not whole or not (pin is None or is_point(pin)):
        raise Refusal(
            "unreadable", f"The shape of {called} is neither a pin nor an outline of three corners or more."
        )
