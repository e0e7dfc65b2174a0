"""Finding room for new territories on a generated map, while the others stay put."""

import math
import random
from collections.abc import Hashable, Mapping
from typing import Any

import shapely
from shapely import affinity, ops

from territories.geometry.generate import CELL, blob, roughened, wandering
from territories.geometry.outline import largest, merged, polygons


def grow(shapes: Mapping[int, Any], districts: Mapping[int, Hashable]) -> dict[int, Any]:
    """Shapes for the territories that have none, and for any neighbour that one of them splits."""
    shapes = dict(shapes)
    changed: dict[int, Any] = {}
    land = merged(shapes.values(), 3)
    for territory in (territory for territory in districts if territory not in shapes):
        fellows = {
            other: shape for other, shape in shapes.items() if districts[other] == districts[territory]
        }
        home = merged(fellows.values(), 3) if fellows else land
        if ground := _free_ground(land, home, random.Random(len(shapes))):
            found = {territory: ground}
            land = merged([land, ground], 3)
        else:
            neighbour = max(fellows or shapes, key=lambda other: shapes[other].area)
            found = dict(zip((neighbour, territory), _halves(shapes[neighbour]), strict=True))
        shapes |= found
        changed |= found
    return changed


def _free_ground(land: Any, home: Any, chance: random.Random) -> Any:
    """The roomiest plot on the district's shore, favouring bays and gaps over capes."""
    shore = shapely.segmentize(home.boundary, CELL / 4).intersection(land.boundary.buffer(6))
    spots = shapely.get_coordinates(shore).tolist()
    stamp = roughened(blob(1.9 * CELL**2, chance))
    centre, reach = land.centroid, math.sqrt(land.area)
    best, best_score = None, -math.inf
    for x, y in spots[:: len(spots) // 40 + 1]:
        plot = largest(affinity.translate(stamp, x, y).difference(land))
        # Sheds the thin horns where the plot meets the coast.
        plot = largest(plot.buffer(-CELL / 14).buffer(CELL / 9, quad_segs=2).intersection(plot))
        if plot.area < 0.3 * CELL**2 or plot.buffer(6).intersection(home).area < CELL:
            continue
        room = shapely.maximum_inscribed_circle(plot, 5).length / CELL
        contact = plot.boundary.intersection(land.buffer(6)).length / plot.length
        score = room + 0.6 * contact - 0.5 * plot.centroid.distance(centre) / reach
        if score > best_score:
            best, best_score = plot, score
    return best


def _halves(shape: Any) -> tuple[Any, Any]:
    left, top, right, bottom = (round(edge) for edge in shape.bounds)
    x, y = (round(value) for value in shape.centroid.coords[0])
    ends = ((x, top - 9), (x, bottom + 9)) if right - left > bottom - top else ((left - 9, y), (right + 9, y))
    cut = shapely.LineString(wandering(ends[0], (x, y))[:-1] + wandering((x, y), ends[1]))
    pieces = sorted(polygons(ops.split(shape, cut)), key=lambda piece: -piece.area)
    if len(pieces) < 2:
        pieces = [shape, largest(shape.intersection(shapely.box(left, top, x, bottom)))]
    return shape.difference(pieces[1]), pieces[1]
