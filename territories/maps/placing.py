"""Checking shapes that come from outside: from the editor, or from an archive."""

from collections.abc import Callable

from campaign.refusal import Refusal

# The largest coordinate allowed, in map units.
FARTHEST = 10**6


def check_shape(outline: object, pin: object, called: str) -> None:
    """Refuses an outline or a pin that `Shape` could not store. `called` names the territory."""
    outline_is_sound = _is_list_of(outline, _is_polygon, at_least=0)
    pin_is_sound = pin is None or _is_point(pin)
    if not (outline_is_sound and pin_is_sound):
        raise Refusal(
            "unreadable", f"The shape of {called} is neither a pin nor an outline of three corners or more."
        )


def _is_polygon(value: object) -> bool:
    return _is_list_of(value, _is_ring, at_least=1)


def _is_ring(value: object) -> bool:
    return _is_list_of(value, _is_point, at_least=3)


def _is_point(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(_is_coordinate, value))


def _is_coordinate(value: object) -> bool:
    return type(value) is int and abs(value) <= FARTHEST


def _is_list_of(value: object, is_item: Callable[[object], bool], at_least: int) -> bool:
    return isinstance(value, list) and len(value) >= at_least and all(map(is_item, value))
