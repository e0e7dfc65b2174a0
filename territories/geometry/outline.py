"""Outlines as they are stored (whole map units), as shapely holds them, and as SVG draws them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import shapely

Outline = list[list[list[list[int]]]]


def polygons(geometry: Any) -> list[Any]:
    """The areas in any geometry, without its stray lines and points."""
    if geometry.geom_type == "Polygon":
        return [] if geometry.is_empty else [geometry]
    return [polygon for part in getattr(geometry, "geoms", ()) for polygon in polygons(part)]


def mended(geometry: Any) -> Any:
    if not geometry.is_valid:
        geometry = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
    return shapely.MultiPolygon(polygons(geometry))


def largest(geometry: Any) -> Any:
    return max(polygons(geometry), key=lambda polygon: polygon.area, default=shapely.Polygon())


def stored(geometry: Any) -> Outline:
    return [
        [
            [[round(x), round(y)] for x, y in ring.coords[:-1]]
            for ring in (polygon.exterior, *polygon.interiors)
        ]
        for polygon in polygons(shapely.set_precision(mended(geometry), 1))
    ]


def loaded(outline: Outline) -> Any:
    return mended(shapely.MultiPolygon([(rings[0], rings[1:]) for rings in outline]))


def path(outline: Outline) -> str:
    return "".join(_steps(ring) + "z" for rings in outline for ring in rings)


def merged(geometries: Iterable[Any], gap: float) -> Any:
    """Their union, with any crack narrower than twice `gap` closed."""
    swollen = shapely.buffer(list(geometries), gap, join_style="mitre", mitre_limit=2)
    return shapely.union_all(swollen).buffer(-gap, join_style="mitre", mitre_limit=2).simplify(gap / 2)


def _steps(points: Sequence[Sequence[int]]) -> str:
    steps = " ".join(f"{x - px} {y - py}" for (px, py), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{steps}".replace(" -", "-")
