"""Working out all that a map draws besides its colours: coast, borders, plaques and room for labels.

A plaque is the plate that bears a district's name. Plaques are placed first and cut out of the shapes;
each label then gets a rectangle inside what is left of its own shape. So no label can leave its
territory, or meet another.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon, STRtree

from territories.geometry import lettering
from territories.geometry.outline import Floats, Geometries, Outline, largest, loaded, merged, path, stored
from territories.geometry.plan_format import Plan, PlannedDistrict, PlannedLand

# The proportions, width to height, of the rectangles that a label may choose from.
ASPECTS = (0.9, 1.4, 2.1, 3.2)


class Plot(NamedTuple):
    """One territory's place on the map: an outline, or else a pin."""

    district: str
    outline: Outline
    pin: list[int] | None = None


class Plaque(NamedTuple):
    """A district as the plan holds it, and the ground that its plaque covers."""

    district: PlannedDistrict
    box: Polygon


def plan(plots: Mapping[int, Plot], picture: tuple[int, int] | None = None) -> Plan:
    """The plan of a map, given each territory's plot by its primary key.

    `picture` is the width and height of the club's own picture, which then stands in for coast and borders.
    """
    shapes = {pk: shape for pk, plot in plots.items() if not (shape := loaded(plot.outline)).is_empty}
    if picture:
        return _picture_plan(plots, shapes, *picture)
    return _island_plan(plots, shapes) if shapes else Plan()


def _picture_plan(
    plots: Mapping[int, Plot], shapes: Mapping[int, MultiPolygon], width: int, height: int
) -> Plan:
    unit = math.sqrt(width * height / max(len(plots), 30)) * 0.8
    return Plan(
        coast="",
        districts=[],
        box=[0, 0, width, height],
        picture=True,
        unit=round(unit),
        lands=_lands(plots, shapes, plaques=[]),
    )


def _island_plan(plots: Mapping[int, Plot], shapes: Mapping[int, MultiPolygon]) -> Plan:
    left, top, right, bottom = shapely.total_bounds(list(shapes.values())).tolist()
    span = max(right - left, bottom - top)
    unit = max(statistics.median(math.sqrt(shape.area) for shape in shapes.values()), span / 60)
    margin = span * 0.045
    box = (left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)
    plaques = _plaques(plots, shapes, unit, span)
    return Plan(
        coast=path(stored(merged(shapes.values(), unit / 90))),
        districts=[plaque.district for plaque in plaques],
        box=[round(value) for value in box],
        unit=round(unit),
        lands=_lands(plots, shapes, [plaque.box for plaque in plaques]),
    )


def _lands(
    plots: Mapping[int, Plot], shapes: Mapping[int, MultiPolygon], plaques: Sequence[Polygon]
) -> dict[str, PlannedLand]:
    lands = {
        str(pk): PlannedLand(pin=plot.pin) for pk, plot in plots.items() if plot.pin and pk not in shapes
    }
    for pk, rooms in zip(shapes, label_rooms(list(shapes.values()), plaques), strict=True):
        lands[str(pk)] = PlannedLand(d=path(plots[pk].outline), rooms=rooms)
    return lands


def _plaques(
    plots: Mapping[int, Plot], shapes: Mapping[int, MultiPolygon], unit: float, span: float
) -> list[Plaque]:
    """The border and plaque of each district. `span` is the longer side of the land."""
    members = defaultdict(list)
    for pk, shape in shapes.items():
        if plots[pk].district:
            members[plots[pk].district].append(shape)
    if not members:
        return []
    hearts = _hearts(list(shapes.values()), unit)
    plaques: list[Plaque] = []
    for name, parts in members.items():
        region = merged(parts, unit / 90)
        home = largest(region)
        text = lettering.shortened(name.upper(), 22)
        # The plaque's width in font sizes, with its letter spacing and padding.
        ems = lettering.width(text) + 0.12 * len(text) + 1
        legible_size = max(unit * 0.115, span / 105)
        size = min(legible_size, unit * 0.24, span / 40, math.sqrt(home.area) * 0.8 / ems)
        box = _place_plaque(home, size * ems, size * 1.45, hearts, [plaque.box for plaque in plaques])
        district = PlannedDistrict(
            name=text,
            d=path(stored(region.simplify(unit / 120))),
            plaque=[round(value) for value in (box.centroid.x, box.centroid.y, size * ems, size)],
        )
        plaques.append(Plaque(district, box))
    return plaques


def _hearts(shapes: Sequence[MultiPolygon], unit: float) -> STRtree:
    """A disc in the roomiest part of each territory, which a plaque should leave free for its label."""
    # Shapely gives each circle as a line from its centre to its edge.
    radii = shapely.maximum_inscribed_circle([largest(shape) for shape in shapes], unit / 50)
    return STRtree(shapely.buffer(shapely.get_point(radii, 0), shapely.length(radii) * 0.85, quad_segs=3))


def _place_plaque(
    home: Polygon, width: float, height: float, hearts: STRtree, others: Sequence[Polygon]
) -> Polygon:
    """The best box of that size in a district, out of a grid of candidates.

    A box costs more for being far from the middle, for crossing the border, for covering territories'
    hearts, and most of all for meeting one of the `others`.
    """
    left, top, right, bottom = home.bounds
    grid_x, grid_y = np.meshgrid(np.linspace(left, right, 22), np.linspace(top, bottom, 36))
    inside = shapely.contains_xy(home, grid_x, grid_y)
    # A thin district may hold no point of the grid, so add one that is sure to be in it.
    sure = home.point_on_surface()
    x, y = np.append(grid_x[inside], sure.x), np.append(grid_y[inside], sure.y)
    boxes = shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    cost = 0.35 * np.hypot(x - home.centroid.x, y - home.centroid.y) / math.sqrt(home.area)
    cost += 0.8 * ~shapely.contains(home.simplify(height / 4), boxes)
    box_indices, heart_indices = hearts.query(boxes, predicate="intersects")
    covered = shapely.area(shapely.intersection(boxes[box_indices], hearts.geometries[heart_indices]))
    np.add.at(cost, box_indices, covered / (width * height))
    if others:
        clashing, _ = STRtree(others).query(boxes, predicate="intersects")
        cost[clashing] += 9
    return boxes[cost.argmin()]


def label_rooms(shapes: Sequence[MultiPolygon], plaques: Sequence[Polygon]) -> list[list[list[int]]]:
    """For each shape, the largest rectangle found inside it at each of the `ASPECTS`."""
    if not shapes:
        return []
    free = _free_ground(shapes, plaques)
    shapely.prepare(free)
    radii = shapely.maximum_inscribed_circle(free, np.sqrt(shapely.area(free)) / 60)
    # Three centres are tried in each shape: its roomiest point, its centroid, and halfway between them.
    roomiest = shapely.get_coordinates(shapely.get_point(radii, 0))
    centroids = shapely.get_coordinates(shapely.centroid(free))
    candidates = np.array([roomiest, centroids, (roomiest + centroids) / 2])
    ceiling = shapely.length(radii) * 2.4
    every_shape = np.arange(len(free))
    rooms = []
    for aspect in ASPECTS:
        heights = np.array([_greatest_heights(free, centres, aspect, ceiling) for centres in candidates])
        best = heights.argmax(axis=0)
        height = heights[best, every_shape] * 0.95
        rooms.append(np.column_stack([candidates[best, every_shape], height * aspect, height]))
    return np.stack(rooms, axis=1).astype(int).tolist()


def _free_ground(shapes: Sequence[MultiPolygon], plaques: Sequence[Polygon]) -> Geometries:
    """The main piece of each shape, less any plaque on it.

    Where shapes overlap, as a club's own may, the smaller keeps its ground.
    """
    free = np.array([largest(shape) for shape in shapes])
    obstacles = np.array([*free, *plaques])
    for own, other in STRtree(obstacles).query(free, predicate="intersects").T:
        is_plaque = other >= len(free)
        if is_plaque or obstacles[other].area < obstacles[own].area:
            rest = largest(free[own].difference(obstacles[other]))
            if not rest.is_empty:
                free[own] = rest
    return free


def _greatest_heights(shapes: Geometries, centres: Floats, aspect: float, ceiling: Floats) -> Floats:
    """For each shape, the height of the tallest rectangle on its centre that fits, found by bisection."""
    low, high = np.zeros(len(shapes)), ceiling
    x, y = centres.T
    for _ in range(6):
        height = (low + high) / 2
        half_height = height / 2
        half_width = half_height * aspect
        boxes = shapely.box(x - half_width, y - half_height, x + half_width, y + half_height)
        fits = shapely.contains(shapes, boxes)
        low, high = np.where(fits, height, low), np.where(fits, high, height)
    return low
