"""Telling a scribble from an outline. Mending one takes time for every crossing, which can be millions."""

import numpy as np
import shapely
from shapely import Geometry

# How many edges are tried against all the others at once.
BATCH = 32
# For each edge, how many it may meet and how many it may come near. Where regions tile a map, it meets about ten.
MOST_MEETINGS, MOST_NEIGHBOURS = 20, 200
# With no more edges than this, any shape is quick to mend.
FEW_EDGES = 60


def is_tangled(areas: Geometry | list[Geometry]) -> bool:
    """Whether the edges cross each other far more than a map's do. It stops as soon as it knows."""
    if shapely.get_num_coordinates(areas).sum() <= FEW_EDGES:
        return False
    rings = shapely.get_rings(shapely.get_parts(areas))
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    is_edge = (ring_of[:-1] == ring_of[1:]) & (points[:-1] != points[1:]).any(axis=1)
    edges = shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)[is_edge])
    tree = shapely.STRtree(edges)
    meetings = neighbours = 0
    for start in range(0, len(edges), BATCH):
        batch = edges[start : start + BATCH]
        neighbours += tree.query(batch).shape[1]
        meetings += tree.query(batch, predicate="intersects").shape[1]
        if meetings > MOST_MEETINGS * len(edges) or neighbours > MOST_NEIGHBOURS * len(edges):
            return True
    return False
