"""Guessing which pins on a picture are neighbours."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

import shapely
from shapely import STRtree

Point = tuple[int, int]


def nearby(points: Mapping[int, Point]) -> list[tuple[int, int]]:
    """The keys of each two points that have no other between them, the lower first, in order.

    One is between them if it is in the circle that they span. This is the Gabriel graph, which joins every point up.
    """
    at = defaultdict(list)
    for key, point in sorted(points.items()):
        at[point].append(key)
    # Pins on the same spot are joined to each other, and the first stands for them all.
    found = {pair for keys in at.values() for pair in pairwise(keys)}
    if len(at) > 1:
        spots = shapely.points(list(at))
        tree = STRtree(spots)
        for edge in shapely.get_parts(
            shapely.delaunay_triangles(shapely.multipoints(spots), only_edges=True)
        ):
            in_circle = tree.query(edge.centroid, predicate="dwithin", distance=edge.length / 2 + 0.01)
            if len(in_circle) == 2:
                one, other = (at[round(x), round(y)][0] for x, y in edge.coords)
                found.add((min(one, other), max(one, other)))
    return sorted(found)
