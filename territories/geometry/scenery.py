"""Telling a drawing's regions from its backgrounds and decorations. Nothing is dropped: it is marked, and why."""

from collections.abc import Callable, Sequence

import numpy as np
import shapely

from territories.geometry.regions import Region, Scenery, collected, joined

# So many pieces of scenery are listed one by one. The rest, which are the smallest, are listed as one.
MOST_LISTED = 100


def backgrounds_marked(regions: list[Region]) -> list[Region]:
    """Marks any of the five largest shapes that holds most of the others.

    A named one is marked only if they also fill a tenth of it: it may be a region with a town drawn on it.
    """
    shapes = np.array([region.shape for region in regions])
    areas, inner_points = shapely.area(shapes), shapely.point_on_surface(shapes)
    marked = list(regions)
    for index in np.argsort(-areas)[:5]:
        shapely.prepare(shapes[index])
        held = shapely.contains(shapes[index], inner_points) & (areas < areas[index])
        holds_most = held.sum() >= max(2, len(regions) / 2)
        is_filled = areas[held].sum() > 0.1 * areas[index]
        if holds_most and (is_filled or not regions[index].name):
            marked[index] = regions[index]._replace(scenery=Scenery.BACKGROUND)
    return marked


def duplicates_marked(regions: list[Region]) -> list[Region]:
    """Keeps one of each shape, a named one if it can. Many are drawn twice: filled, and as an outline.

    A copy is the same region, and so is not listed, unless it has a name of its own.
    """
    kept: dict[tuple[str, ...], Region] = {}
    copies = []
    for region in regions:
        key = tuple(f"{value:.5g}" for value in (*region.shape.bounds, region.shape.area, *_centre(region)))
        if key not in kept or not kept[key].name:
            kept[key] = region
        elif region.name not in ("", kept[key].name):
            copies.append(region._replace(scenery=Scenery.COPY))
    return [*kept.values(), *copies]


def _centre(region: Region) -> tuple[float, float]:
    """Where its weight lies within its bounds. The two halves of a square differ in nothing else."""
    left, top, right, bottom = region.shape.bounds
    centre = region.shape.centroid
    return round((centre.x - left) / (right - left or 1), 3), round((centre.y - top) / (bottom - top or 1), 3)


def ornaments_marked(regions: list[Region]) -> list[Region]:
    """Marks the small shapes that have no name, if most of the map is named."""
    named_areas = [region.shape.area for region in regions if region.name]
    if sum(named_areas) <= 0.6 * sum(region.shape.area for region in regions):
        return regions
    least_area = 0.2 * np.median(named_areas)
    return [
        region if region.name or region.shape.area > least_area else region._replace(scenery=Scenery.ORNAMENT)
        for region in regions
    ]


def sifted(regions: list[Region], *steps: Callable[[list[Region]], list[Region]]) -> list[Region]:
    """Hands each step the regions that are not yet marked as scenery. The marked ones come last."""
    scenery: list[Region] = []
    for step in steps:
        scenery += [region for region in regions if region.scenery]
        regions = [region for region in regions if not region.scenery]
        regions = step(regions) if regions else []
    return regions + scenery


def shortlisted(scenery: Sequence[Region]) -> list[Region]:
    """The scenery as it is listed: named pieces first, then the largest."""
    pieces = sorted(joined(scenery, unite=False), key=lambda piece: (not piece.name, -piece.shape.area))
    if len(pieces) <= MOST_LISTED + 1:
        return pieces
    rest = pieces[MOST_LISTED:]
    shape = collected([piece.shape for piece in rest])
    return [*pieces[:MOST_LISTED], Region(f"{len(rest):,} more shapes", shape, scenery=Scenery.ORNAMENT)]
