"""Finding which shapes share a stretch of border, and not just a corner.

A club's own map has slivers, gaps and overlaps, so edges need not meet exactly. The smaller shape of a pair is
swollen a little, and the length of the other's edge that it then covers is measured. At a corner that length is all
owed to the swelling, and doubles when the swelling does. What is left once that part is taken away is the border.
"""

from collections.abc import Mapping

import numpy as np
import shapely
from shapely import STRtree

from territories.geometry.outline import Floats, Geometries, Outline, loaded

# The widest gap that is bridged, as a share of the smaller shape's width.
GAP = 0.025
# Rounding to whole map units opens gaps of up to this many, however small the shapes are.
ROUNDING = 1.5
# The shortest stretch that counts as a border, as a multiple of that gap.
SHORTEST = 1.2
# Some maps leave a gutter between all their regions. One wider than this share of a usual region is open sea.
WIDEST_GUTTER = 0.08
# A gutter's width varies, so a gap of this many times its usual width is bridged.
GUTTER_SPREAD = 1.8


def touching(outlines: Mapping[int, Outline]) -> list[tuple[int, int]]:
    """The keys of each two outlines that share a border, the lower first, in order."""
    found = {key: shape for key, outline in outlines.items() if not (shape := loaded(outline)).is_empty}
    if len(found) < 2:
        return []
    by_size = sorted(found, key=lambda key: found[key].area)
    shapes = np.array([found[key] for key in by_size])
    widths, tree = np.sqrt(shapely.area(shapes)), STRtree(shapes)
    cracks = np.maximum(widths * GAP, ROUNDING)
    gutter = _gutter(tree, widths)
    gaps = np.maximum(cracks, GUTTER_SPREAD * gutter)
    swollen = shapely.buffer(shapes, gaps, quad_segs=2)
    smaller, larger = tree.query(swollen, predicate="intersects")
    smaller, larger = smaller[smaller < larger], larger[smaller < larger]

    edges = shapely.boundary(shapes)
    # Only the swelling beyond a gutter reaches another shape, so only that is doubled.
    twice_swollen = shapely.buffer(shapes, 2 * gaps - gutter, quad_segs=2)
    nearby = shapely.intersection(edges[larger], twice_swollen[smaller])
    stretch = 2 * _length_within(nearby, swollen[smaller]) - shapely.length(nearby)
    # A city drawn on top of its county meets none of the county's edge.
    lies_within = shapely.contains(shapes[larger], shapely.point_on_surface(shapes)[smaller])
    shared = (stretch > SHORTEST * cracks[smaller]) | lies_within
    pairs = (
        (by_size[one], by_size[other]) for one, other in zip(smaller[shared], larger[shared], strict=True)
    )
    return sorted((min(pair), max(pair)) for pair in pairs)


def _gutter(tree: STRtree, widths: Floats) -> float:
    """How far a usual shape is from the nearest other one, if that is a drawn line and not a sea. Otherwise 0."""
    _, distances = tree.query_nearest(
        tree.geometries, exclusive=True, return_distance=True, all_matches=False
    )
    usual = float(np.median(distances)) if len(distances) else 0
    return usual if usual <= WIDEST_GUTTER * np.median(widths) else 0


def _length_within(lines: Geometries, areas: Geometries) -> Floats:
    return shapely.length(shapely.intersection(lines, areas))
