"""Regions read from someone's map file, and fitting them to the map's own units."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Geometry, MultiPolygon, Polygon

from campaign import limits
from campaign.refusal import Refusal, listed, quoted
from territories.geometry.outline import Geometries, Outline, largest, mended, polygons, stored
from territories.geometry.tangles import is_tangled

# A page can carry about this many points in all, and this many more for each region.
POINTS, POINTS_A_REGION = 5_000, 25
# How many separate pieces, such as islands, one region may keep.
MOST_PIECES = 200
# Regions that lie near more than this many others, on average, are checked for being a heap.
MOST_NEIGHBOURS = 30
# No map's regions lie more than this many deep, on average.
DEEPEST = 20


class Scenery(StrEnum):
    """Why a shape was not taken for a region."""

    NAMED = "named like scenery"
    BACKGROUND = "lies behind the others"
    ORNAMENT = "small, with no name"
    COPY = "lies exactly on another"
    HIDDEN = "hidden in the file"


class Region(NamedTuple):
    """A shape in a map file, which may become a territory's."""

    name: str
    shape: Geometry
    district: str = ""
    # Other things that the file calls it, which may match a territory's name or number.
    also: tuple[str, ...] = ()
    # Its territory's number, where the file has a field for that.
    number: int | None = None
    scenery: Scenery | None = None


class Layer(NamedTuple):
    """One way to read a file: an SVG group, or a GeoJSON property to take names from."""

    name: str
    regions: list[Region]
    # The shapes that were not taken for regions. The organiser may include them.
    scenery: Sequence[Region] = ()
    # Sentences that tell what else was passed over, and what was assumed.
    notes: Sequence[str] = ()

    @property
    def shapes(self) -> list[Region]:
        """The regions, then the scenery. Choices about a layer go by their indexes in this list."""
        return [*self.regions, *self.scenery]


def past_limit(what: str, limit: int) -> Refusal:
    return Refusal("limit", f"a drawn map can have at most {limit:,} {what}.")


def passed_over(what: str, names: Sequence[str]) -> list[str]:
    """A sentence that counts things of one kind and gives the names that they have. None if there are none."""
    if not names:
        return []
    named = [quoted(name) for name in dict.fromkeys(names) if name]
    return [f"Passed over {what} ({len(names):,}){': ' if named else ''}{listed(named)}."]


def naming_notes(regions: Sequence[Region]) -> list[str]:
    """What is assumed about the names of regions that are not yet `joined`."""
    counts = Counter((region.name, region.district, region.number) for region in regions if region.name)
    notes = []
    if repeated := [quoted(name) for (name, _, _), times in counts.items() if times > 1]:
        notes.append(f"Shapes with the same name are one region: {listed(repeated)}.")
    if long := [quoted(name) for name, _, _ in counts if len(name) >= limits.NAME - 1]:
        notes.append(f"A name keeps only its first {limits.NAME} characters: {listed(long)}.")
    return notes


def joined(regions: Sequence[Region], unite: bool = True) -> list[Region]:
    """The regions, with those of the same name, district and number made into one. Unnamed ones stay apart.

    Without `unite` the parts are only collected, which is quicker.
    """
    groups: dict[Hashable, list[Region]] = {}
    for index, region in enumerate(regions):
        key = (region.name, region.district, region.number, region.scenery) if region.name else index
        groups.setdefault(key, []).append(region)
    combine = united if unite else collected
    return [
        parts[0]._replace(shape=combine([part.shape for part in parts])) if len(parts) > 1 else parts[0]
        for parts in groups.values()
    ]


def collected(shapes: Sequence[Geometry]) -> MultiPolygon:
    """The shapes as one, whose parts may overlap."""
    return MultiPolygon([polygon for shape in shapes for polygon in polygons(shape)])


def united(shapes: Sequence[Geometry]) -> Geometry:
    """The ground that the shapes cover. For a heap, such as hatching, that is the outline around them all."""
    return collected(shapes).convex_hull if is_heap(shapes) else shapely.union_all(shapes)


def is_heap(shapes: Sequence[Geometry]) -> bool:
    """Whether the shapes cross each other so often that sharing out their ground would take minutes."""
    if len(shapes) <= MOST_NEIGHBOURS:
        return False
    tree, neighbours = shapely.STRtree(shapes), 0
    for shape in shapes:
        neighbours += len(tree.query(shape))
        if neighbours > MOST_NEIGHBOURS * len(shapes):
            return is_tangled(list(shapes))
    return False


def check_fit(regions: Sequence[Region]) -> None:
    """Refuses regions that cannot be made into a map."""
    if len(regions) > limits.TERRITORIES:
        raise past_limit("regions in one layer", limits.TERRITORIES)
    shapes = [region.shape for region in regions]
    left, top, right, bottom = shapely.total_bounds(shapes) if shapes else (0, 0, 0, 0)
    is_stacked = sum(shape.area for shape in shapes) > DEEPEST * (right - left) * (bottom - top)
    if is_stacked or is_heap(shapes):
        raise Refusal("unreadable", "The regions of this layer lie across each other. Choose another layer.")


def span_for(regions: Sequence[Region]) -> float:
    """The longer side of a map of these regions, in map units."""
    return max(4000, 480 * math.sqrt(len(regions)))


def fitted(regions: Sequence[Region]) -> list[Outline]:
    """Each region's outline, scaled to map units and simplified enough for a page."""
    check_fit(regions)
    span = span_for(regions)
    scaled = _scaled(np.array([region.shape for region in regions]), span)
    shapes = np.array([without_specks(whole(shape), (span / 900) ** 2) for shape in scaled])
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


def whole(shape: Geometry) -> MultiPolygon:
    """The shape made valid, though it may have been only `collected`."""
    return mended(shape if shape.is_valid else united([mended(part) for part in polygons(shape)]))


def without_specks(shape: MultiPolygon, least_area: float) -> MultiPolygon:
    """The shape without its tiny pieces and holes. It always keeps its largest piece."""
    pieces = [piece for piece in polygons(shape) if piece.area >= least_area]
    pieces.sort(key=lambda piece: -piece.area)
    kept = []
    for piece in pieces[:MOST_PIECES] or [largest(shape)]:
        holes = [hole for hole in piece.interiors if Polygon(hole).area >= least_area]
        kept.append(Polygon(piece.exterior, holes))
    return mended(MultiPolygon(kept))
