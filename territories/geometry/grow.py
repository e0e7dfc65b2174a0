"""Finding room for new territories on a generated map, while the others stay put."""

import math
import random
from collections.abc import Hashable, Mapping

import shapely
from shapely import Geometry, Polygon, affinity, ops

from territories.geometry.generate import CELL, blob, roughened, wandering
from territories.geometry.outline import largest, merged, polygons

# Rounding leaves cracks between neighbours. Those up to twice this wide, in map units, are closed.
CRACK = 3
# Shapes no further apart than this, in map units, count as touching.
TOUCHING = 6
# How many places along a shore are tried for a new territory.
MOST_SPOTS = 40


def grow(shapes: Mapping[int, Geometry], districts: Mapping[int, Hashable]) -> dict[int, Geometry]:
    """Shapes for the territories that have none, and for any neighbour that one of them splits.

    A new territory is added to its district's shore. If there is no room there, it takes half of the
    district's largest territory.
    """
    shapes = dict(shapes)
    changed: dict[int, Geometry] = {}
    land = merged(shapes.values(), CRACK)
    for territory, district in districts.items():
        if territory in shapes:
            continue
        fellows = {other: shape for other, shape in shapes.items() if districts[other] == district}
        home = merged(fellows.values(), CRACK) if fellows else land
        if ground := _free_ground(land, home, random.Random(len(shapes))):
            found = {territory: ground}
            land = merged([land, ground], CRACK)
        else:
            neighbour = max(fellows or shapes, key=lambda other: shapes[other].area)
            kept, given = _halves(shapes[neighbour])
            found = {neighbour: kept, territory: given}
        shapes |= found
        changed |= found
    return changed


def _free_ground(land: Geometry, home: Geometry, chance: random.Random) -> Polygon | None:
    """The roomiest plot of sea on the shore of `home`, favouring bays and gaps over capes."""
    shore = shapely.segmentize(home.boundary, CELL / 4).intersection(land.boundary.buffer(TOUCHING))
    spots = shapely.get_coordinates(shore).tolist()
    template = roughened(blob(1.9 * CELL**2, chance))
    centre, reach = land.centroid, math.sqrt(land.area)
    best, best_score = None, -math.inf
    for x, y in spots[:: len(spots) // MOST_SPOTS + 1]:
        plot = largest(affinity.translate(template, x, y).difference(land))
        # Shrinking and then swelling it cuts off the thin horns where it meets the coast.
        plot = largest(plot.buffer(-CELL / 14).buffer(CELL / 9, quad_segs=2).intersection(plot))
        if plot.area < 0.3 * CELL**2 or plot.buffer(TOUCHING).intersection(home).area < CELL:
            continue
        room = shapely.maximum_inscribed_circle(plot, 5).length / CELL
        contact = plot.boundary.intersection(land.buffer(TOUCHING)).length / plot.length
        remoteness = plot.centroid.distance(centre) / reach
        score = room + 0.6 * contact - 0.5 * remoteness
        if score > best_score:
            best, best_score = plot, score
    return best


def _halves(shape: Geometry) -> tuple[Geometry, Polygon]:
    """The shape cut in two through its centre, across its longer direction. The larger part is first."""
    left, top, right, bottom = (round(edge) for edge in shape.bounds)
    x, y = round(shape.centroid.x), round(shape.centroid.y)
    overshoot = 9
    if right - left > bottom - top:
        start, end = (x, top - overshoot), (x, bottom + overshoot)
    else:
        start, end = (left - overshoot, y), (right + overshoot, y)
    cut = shapely.LineString(wandering(start, (x, y))[:-1] + wandering((x, y), end))
    pieces = sorted(polygons(ops.split(shape, cut)), key=lambda piece: -piece.area)
    if len(pieces) > 1:
        smaller = pieces[1]
    else:
        # The crooked cut missed the shape, so take what lies left of its centre.
        left_half = shapely.box(left, top, x, bottom)
        smaller = largest(shape.intersection(left_half))
    return shape.difference(smaller), smaller
