"""Regions read from someone's map file, and fitting them to the map's own units."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from campaign import limits
from campaign.refusal import Refusal
from territories.geometry.outline import Outline, largest, mended, polygons, stored

# A page can carry about this many points in all, and this many more for each region.
POINTS, POINTS_A_REGION = 5_000, 25


class Region(NamedTuple):
    name: str
    shape: Any
    district: str = ""
    # Other things that the file calls it, which may match a territory's name or number.
    also: tuple[str, ...] = ()


class Layer(NamedTuple):
    """One way to read a file: an SVG group, or a GeoJSON property to take names from."""

    name: str
    regions: list[Region]


def past_limit(what: str, limit: int) -> Refusal:
    return Refusal("limit", f"a drawn map can have at most {limit:,} {what}.")


def joined(regions: Sequence[Region]) -> list[Region]:
    """Regions of one name are parts of one region."""
    parts: dict[Any, list[Region]] = {}
    for index, region in enumerate(regions):
        parts.setdefault((region.name, region.district) if region.name else index, []).append(region)
    return [
        same[0]._replace(shape=shapely.union_all([r.shape for r in same])) if same[1:] else same[0]
        for same in parts.values()
    ]


def fitted(regions: Sequence[Region]) -> list[Outline]:
    """Scaled, and simplified as one coverage, so that neighbours keep a shared border and no gap opens."""
    if len(regions) > limits.TERRITORIES:
        raise past_limit("regions in one layer", limits.TERRITORIES)
    shapes = np.array([region.shape for region in regions])
    left, top, right, bottom = shapely.total_bounds(shapes)
    span = max(4000, 480 * math.sqrt(len(shapes)))
    shapes = shapely.transform(
        shapes, lambda xy: (xy - (left, top)) * (span / max(right - left, bottom - top))
    )
    shapes = np.array([_without_specks(mended(shape), (span / 900) ** 2) for shape in shapes])
    clean = shapely.coverage_clean(
        shapes, gap_width=span / 1500, snapping_distance=span / 8000, merge_strategy="min_area"
    )
    tolerance = span / 1200
    for _ in range(10):
        simple = shapely.coverage_simplify(clean, tolerance)
        if shapely.get_num_coordinates(simple).sum() <= POINTS + POINTS_A_REGION * len(shapes):
            break
        tolerance *= 1.5
    # A region too small to draw, or wholly under another, is still given a place.
    return [
        stored(new) or stored(old) or stored(old.centroid.buffer(3, 1))
        for new, old in zip(simple, shapes, strict=True)
    ]


def _without_specks(shape: Any, least: float) -> Any:
    main = largest(shape)
    kept = sorted((part for part in polygons(shape) if part.area >= least), key=lambda part: -part.area)[:200]
    return mended(
        shapely.MultiPolygon(
            [
                shapely.Polygon(p.exterior, [h for h in p.interiors if shapely.Polygon(h).area >= least])
                for p in kept or [main]
            ]
        )
    )
