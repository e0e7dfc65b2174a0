"""The plan of a map, as it is stored in JSON: everything that a drawing needs besides its colours.

This is apart from `plan`, which works one out, so that drawing a map does not import shapely.
All lengths are in whole map units.
"""

from typing import TypedDict


class PlannedLand(TypedDict, total=False):
    """Where one territory is drawn. It has either a `pin`, or `d` and `rooms`."""

    # [x, y]
    pin: list[int]
    # Its outline, as SVG path data.
    d: str
    # Rectangles that its label may fill, each as [centre x, centre y, width, height].
    rooms: list[list[int]]


class PlannedDistrict(TypedDict):
    name: str
    # Its border, as SVG path data.
    d: str
    # The plate that bears its name, as [centre x, centre y, width, font size].
    plaque: list[int]


class Plan(TypedDict, total=False):
    """A whole map. It is empty when there is nothing to draw; otherwise only `picture` may be absent."""

    # The SVG view box: [left, top, width, height].
    box: list[int]
    # True when the map is drawn over the club's own picture.
    picture: bool
    # The width of a typical territory. Lines and lettering are scaled to it.
    unit: int
    # As SVG path data.
    coast: str
    districts: list[PlannedDistrict]
    # By the territory's primary key, as text.
    lands: dict[str, PlannedLand]
