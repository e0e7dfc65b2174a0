"""Where the editor puts a territory on the club's picture."""

import json
from typing import NamedTuple

from campaign.refusal import Refusal
from territories.maps.placing import check_shape
from territories.models import Shape, Territory

MOST_CORNERS = 500


class Placement(NamedTuple):
    """A pin, or the corners of an outline. With neither, the territory is not on the picture."""

    number: int
    pin: list[int] | None
    ring: list[list[int]]

    @classmethod
    def of(cls, territory: Territory, shape: Shape | None) -> "Placement":
        if shape is None:
            return cls(territory.number, None, [])
        return cls(territory.number, shape.pin, shape.outline[0][0] if shape.outline else [])

    def as_shape(self, territory: Territory, width: int, height: int) -> Shape:
        """Unsaved, and checked against a picture of that size."""
        from territories.geometry import outline

        rings = [[self.ring]] if self.ring else []
        check_shape(rings, self.pin, str(territory))
        if len(self.ring) > MOST_CORNERS:
            raise Refusal("limit", f"The outline of {territory} can have at most {MOST_CORNERS} corners.")
        points = [*self.ring, self.pin] if self.pin else self.ring
        if not all(0 <= x <= width and 0 <= y <= height for x, y in points):
            raise Refusal("unreadable", f"{territory} lies outside the picture. Place it again.")
        if self.ring and outline.loaded(rings).is_empty:
            raise Refusal("unreadable", f"The outline of {territory} encloses nothing. Draw it again.")
        return Shape(territory=territory, outline=rings, pin=None if self.ring else self.pin)


def read_placements(text: str) -> list[Placement]:
    """From the JSON that the editor posts."""
    try:
        return [Placement(int(each["number"]), each["pin"], list(each["ring"])) for each in json.loads(text)]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise Refusal("unreadable", "What was placed could not be read, so the map is as it was.") from None
