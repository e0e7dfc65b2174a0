"""Regions read from someone's map file, and fitting them to the map's own units."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Geometry, MultiPolygon, Polygon

from campaign import limits
from campaign.refusal import Refusal
from territories.geometry.outline import Geometries, Outline, largest, mended, polygons, stored

# A page can carry about this many points in all, and this many more for each region.
POINTS, POINTS_A_REGION = 5_000, 25
# How many separate pieces, such as islands, one region may keep.
MOST_PIECES = 200


class Region(NamedTuple):
    """A shape in a map file, which may become a territory's."""

    name: str
    shape: Geometry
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
    """The regions, with those of the same name and district made into one. Unnamed ones stay apart."""
    groups: dict[Hashable, list[Region]] = {}
    for index, region in enumerate(regions):
        key = (region.name, region.district) if region.name else index
        groups.setdefault(key, []).append(region)
    return [_united(parts) for parts in groups.values()]


def _united(parts: Sequence[Region]) -> Region:
    if len(parts) == 1:
        return parts[0]
    return parts[0]._replace(shape=shapely.union_all([part.shape for part in parts]))


def fitted(regions: Sequence[Region]) -> list[Outline]:
    """Each region's outline, scaled to map units and simplified enough for a page."""
    if len(regions) > limits.TERRITORIES:
        raise past_limit("regions in one layer", limits.TERRITORIES)
    span = max(4000, 480 * math.sqrt(len(regions)))
    scaled = _scaled(np.array([region.shape for region in regions]), span)
    shapes = np.array([_without_specks(mended(shape), (span / 900) ** 2) for shape in scaled])
    # A region too small to draw, or wholly under another, is still given a place.
    return [
        stored(simple) or stored(original) or stored(original.centroid.buffer(3, 1))
        for simple, original in zip(_simplified(shapes, span), shapes, strict=True)
    ]


def _scaled(shapes: Geometries, span: float) -> Geometries:
    """The shapes moved to the origin, and scaled so that their longer side is `span`."""
    left, top, right, bottom = shapely.total_bounds(shapes)
    scale = span / max(right - left, bottom - top)
    return shapely.transform(shapes, lambda points: (points - (left, top)) * scale)


def _simplified(shapes: Geometries, span: float) -> Geometries:
    """The shapes with few enough points. They are simplified together, so that no gap opens between them."""
    clean = shapely.coverage_clean(
        shapes, gap_width=span / 1500, snapping_distance=span / 8000, merge_strategy="min_area"
    )
    tolerance = span / 1200
    for _ in range(10):
        simple = shapely.coverage_simplify(clean, tolerance)
        if shapely.get_num_coordinates(simple).sum() <= POINTS + POINTS_A_REGION * len(shapes):
            break
        tolerance *= 1.5
    return simple


def _without_specks(shape: MultiPolygon, least_area: float) -> MultiPolygon:
    """The shape without its tiny pieces and holes. It always keeps its largest piece."""
    pieces = [piece for piece in polygons(shape) if piece.area >= least_area]
    pieces.sort(key=lambda piece: -piece.area)
    kept = []
    for piece in pieces[:MOST_PIECES] or [largest(shape)]:
        holes = [hole for hole in piece.interiors if Polygon(hole).area >= least_area]
        kept.append(Polygon(piece.exterior, holes))
    return mended(MultiPolygon(kept))
