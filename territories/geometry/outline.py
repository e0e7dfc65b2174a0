"""Converting outlines between three forms: as stored, as shapely holds them, and as SVG path data."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry, LinearRing, MultiPolygon, Polygon

# A ring is a list of [x, y] corners in whole map units, without the first repeated at the end.
Ring = list[list[int]]
# An outline is a list of polygons. Each is its outer ring, followed by the rings of its holes.
Outline = list[list[Ring]]
# The arrays on which shapely's functions work an element at a time.
Geometries = NDArray[np.object_]
Floats = NDArray[np.float64]


def polygons(geometry: Geometry) -> list[Polygon]:
    """The areas in any geometry, without its stray lines and points."""
    if geometry.geom_type == "Polygon":
        return [] if geometry.is_empty else [geometry]
    return [polygon for part in getattr(geometry, "geoms", ()) for polygon in polygons(part)]


def mended(geometry: Geometry) -> MultiPolygon:
    """The geometry's areas, made valid if its edges cross."""
    if not geometry.is_valid:
        geometry = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
    return MultiPolygon(polygons(geometry))


def largest(geometry: Geometry) -> Polygon:
    """The geometry's largest polygon, or an empty one if it has none."""
    return max(polygons(geometry), key=lambda polygon: polygon.area, default=Polygon())


def stored(geometry: Geometry) -> Outline:
    """The geometry as an outline, rounded to whole map units."""
    rounded = shapely.set_precision(mended(geometry), 1)
    return [
        [_stored_ring(ring) for ring in (polygon.exterior, *polygon.interiors)]
        for polygon in polygons(rounded)
    ]


def _stored_ring(ring: LinearRing) -> Ring:
    return [[round(x), round(y)] for x, y in ring.coords[:-1]]


def loaded(outline: Outline) -> MultiPolygon:
    """A stored outline as a geometry."""
    return mended(MultiPolygon([(outer, holes) for outer, *holes in outline]))


def path(outline: Outline) -> str:
    """A stored outline as SVG path data."""
    return "".join(_ring_path(ring) for rings in outline for ring in rings)


def _ring_path(ring: Sequence[Sequence[int]]) -> str:
    """Uses relative steps and no space before a minus sign, to keep the page small."""
    start_x, start_y = ring[0]
    steps = " ".join(f"{x - last_x} {y - last_y}" for (last_x, last_y), (x, y) in pairwise(ring))
    return f"M{start_x} {start_y}l{steps}z".replace(" -", "-")


def merged(geometries: Iterable[Geometry], gap: float) -> Geometry:
    """The union of the geometries, with any crack narrower than twice `gap` closed."""
    swollen = shapely.buffer(list(geometries), gap, join_style="mitre", mitre_limit=2)
    return shapely.union_all(swollen).buffer(-gap, join_style="mitre", mitre_limit=2).simplify(gap / 2)
