"""Working out all that a map draws besides its colours: coast, borders, plaques and room for labels.

Plaques are placed first and cut out of the shapes; each label then gets a rectangle inside what is
left of its own shape. So no label can leave its territory, or meet another.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import shapely

from territories.geometry import lettering
from territories.geometry.outline import Outline, largest, loaded, merged, path, stored

ASPECTS = (0.9, 1.4, 2.1, 3.2)


class Plot(NamedTuple):
    district: str
    outline: Outline
    pin: list[int] | None = None


def plan(plots: Mapping[int, Plot], picture: tuple[int, int] | None = None) -> dict[str, Any]:
    """`picture` is the size of the club's own picture, which then stands in for coast and borders."""
    shapes = {pk: shape for pk, plot in plots.items() if not (shape := loaded(plot.outline)).is_empty}
    if not shapes and not picture:
        return {}
    found: dict[str, Any] = {"coast": "", "districts": []}
    plaques: list[Any] = []
    if picture:
        found["box"], found["picture"] = [0, 0, *picture], True
        unit = math.sqrt(picture[0] * picture[1] / max(len(plots), 30)) * 0.8
    else:
        left, top, right, bottom = shapely.total_bounds(list(shapes.values())).tolist()
        span = max(right - left, bottom - top)
        unit = max(statistics.median(math.sqrt(shape.area) for shape in shapes.values()), span / 60)
        margin = span * 0.045
        box = (left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)
        found["box"] = [round(value) for value in box]
        found["coast"] = path(stored(merged(shapes.values(), unit / 90)))
        found["districts"], plaques = _districts(plots, shapes, unit, span)
    found["unit"] = round(unit)
    found["lands"] = {
        str(pk): {"pin": plot.pin} for pk, plot in plots.items() if plot.pin and pk not in shapes
    }
    for (pk, _), rooms in zip(shapes.items(), _rooms(list(shapes.values()), plaques), strict=True):
        found["lands"][str(pk)] = {"d": path(plots[pk].outline), "rooms": rooms}
    return found


def _districts(
    plots: Mapping[int, Plot], shapes: Mapping[int, Any], unit: float, span: float
) -> tuple[list, list]:
    members = defaultdict(list)
    for pk, shape in shapes.items():
        if plots[pk].district:
            members[plots[pk].district].append(shape)
    if not members:
        return [], []
    # A disc at the heart of each territory, which a plaque should leave to its label.
    spokes = shapely.maximum_inscribed_circle([largest(shape) for shape in shapes.values()], unit / 50)
    hearts = shapely.buffer(shapely.get_point(spokes, 0), shapely.length(spokes) * 0.85, quad_segs=3)
    tree = shapely.STRtree(hearts)
    districts: list[dict[str, Any]] = []
    plaques: list[Any] = []
    for name, parts in members.items():
        region = merged(parts, unit / 90)
        home = largest(region)
        text = lettering.shortened(name.upper(), 22)
        ems = lettering.width(text) + 0.12 * len(text) + 1
        size = min(max(unit * 0.115, span / 105), unit * 0.24, span / 40, math.sqrt(home.area) * 0.8 / ems)
        plaque = _plaque(home, size * ems, size * 1.45, tree, plaques)
        plaques.append(plaque)
        x, y = plaque.centroid.coords[0]
        place = [round(value) for value in (x, y, size * ems, size)]
        districts.append({"name": text, "d": path(stored(region.simplify(unit / 120))), "plaque": place})
    return districts, plaques


def _plaque(home: Any, across: float, down: float, hearts: Any, others: list[Any]) -> Any:
    """The box in a district that covers least of its territories' hearts, near its middle."""
    left, top, right, bottom = home.bounds
    x, y = (grid.ravel() for grid in np.meshgrid(np.linspace(left, right, 22), np.linspace(top, bottom, 36)))
    inside = shapely.contains_xy(home, x, y)
    x, y = (
        np.append(axis[inside], own)
        for axis, own in zip((x, y), home.point_on_surface().coords[0], strict=True)
    )
    boxes = shapely.box(x - across / 2, y - down / 2, x + across / 2, y + down / 2)
    cost = 0.35 * np.hypot(x - home.centroid.x, y - home.centroid.y) / math.sqrt(home.area)
    cost += 0.8 * ~shapely.contains(home.simplify(down / 4), boxes)
    box, heart = hearts.query(boxes, predicate="intersects")
    np.add.at(
        cost, box, shapely.area(shapely.intersection(boxes[box], hearts.geometries[heart])) / (across * down)
    )
    if others:
        cost[shapely.STRtree(others).query(boxes, predicate="intersects")[0]] += 9
    return boxes[cost.argmin()]


def _rooms(shapes: list[Any], plaques: list[Any]) -> list[list[list[int]]]:
    """For each shape, the largest rectangle found inside it at each of a few proportions."""
    if not shapes:
        return []
    free = np.array([largest(shape) for shape in shapes])
    # Where shapes overlap, as a club's own may, the smaller keeps its ground.
    others = np.array([*free, *plaques])
    for own, other in shapely.STRtree(others).query(free, predicate="intersects").T:
        if other >= len(free) or others[other].area < others[own].area:
            rest = largest(free[own].difference(others[other]))
            free[own] = free[own] if rest.is_empty else rest
    shapely.prepare(free)
    spokes = shapely.maximum_inscribed_circle(free, np.sqrt(shapely.area(free)) / 60)
    radius = shapely.length(spokes)
    centres = [
        shapely.get_coordinates(points) for points in (shapely.get_point(spokes, 0), shapely.centroid(free))
    ]
    centres.append((centres[0] + centres[1]) / 2)
    rooms = []
    for aspect in ASPECTS:
        heights = np.array([_height(free, centre, aspect, radius) for centre in centres])
        best = heights.argmax(axis=0)
        each = np.arange(len(free))
        height = heights[best, each] * 0.95
        rooms.append(np.column_stack([np.array(centres)[best, each], height * aspect, height]))
    return np.stack(rooms, axis=1).astype(int).tolist()


def _height(shapes: Any, centres: Any, aspect: float, radius: Any) -> Any:
    low, high = np.zeros(len(shapes)), radius * 2.4
    x, y = centres.T
    for _ in range(6):
        half = (low + high) / 4
        fits = shapely.contains(shapes, shapely.box(x - half * aspect, y - half, x + half * aspect, y + half))
        low, high = np.where(fits, 2 * half, low), np.where(fits, high, 2 * half)
    return low
