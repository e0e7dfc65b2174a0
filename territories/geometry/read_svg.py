"""Finding the regions in an SVG drawing, among its backgrounds and decorations."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from campaign import limits
from territories.geometry.regions import Layer, Region, joined
from territories.geometry.svg_tree import Drawing, Node, Text

WHOLE = "The whole drawing"
SCENERY = re.compile(
    r"(the |map )?(background|backdrop|frame|sea|ocean|compass( rose)?|legend|scale ?bar"
    r"|labels?|text|decor\w*|ornaments?|icons?|markers?|trees|rivers|roads)[- 0-9]*",
    re.IGNORECASE,
)
MOST_LAYERS = 24
# The area that regions cover is sampled on a square grid with this many points a side.
SAMPLES = 120

# Says whether a region has the name or number of one of the campaign's territories.
IsKnown = Callable[[Region], bool]


class Candidate(NamedTuple):
    """A group in the drawing, read as though it held the map's regions."""

    name: str
    group: Node
    regions: list[Region]
    covered_area: float


def layers(data: bytes, is_known: IsKnown, wanted: str = "") -> list[Layer]:
    """Each group that could hold the regions, the likeliest first. A `wanted` one is always among them."""
    drawing = Drawing(data)
    candidates: dict[str, Candidate] = {}
    for name, group in _groups_to_try(drawing.root, wanted):
        if not name or name in candidates:
            continue
        if regions := _tidied(list(_regions(group, is_known)), drawing.texts):
            candidates[name] = Candidate(name, group, regions, _covered_area(regions))
    whole_area = max((each.covered_area for each in candidates.values() if len(each.regions) > 1), default=0)

    def rank(candidate: Candidate) -> tuple[float, bool]:
        """Of equally likely layers, a named group comes before the whole drawing."""
        return _likelihood(candidate, whole_area, is_known), candidate.group is not drawing.root

    return [Layer(each.name, each.regions) for each in sorted(candidates.values(), key=rank, reverse=True)]


def _groups_to_try(root: Node, wanted: str) -> Iterator[tuple[str, Node]]:
    """The wanted group, the whole drawing, and then the fullest groups, each with its name as a layer."""
    groups = [node for node in root.walk() if node.children]
    chosen = next((node for node in groups if wanted and wanted in (node.id, node.label, *node.names)), None)
    if chosen:
        yield wanted, chosen
    if root is not chosen:
        yield WHOLE, root
    others = [node for node in groups if node is not root and len(node.children) > 1]
    others.sort(key=lambda node: -len(node.children))
    # Groups within groups hold the same shapes again, so the work of trying them has a budget.
    shapes_left = 2 * limits.MAP_ELEMENTS
    for node in others[:MOST_LAYERS]:
        shapes_left -= node.shapes
        if shapes_left < 0:
            return
        if node is not chosen:
            yield node.label or node.name or node.id, node


def _likelihood(candidate: Candidate, whole_area: float, is_known: IsKnown) -> float:
    """How much a group looks like a map, whose regions cover it, do not overlap, are many, and have names."""
    regions, covered = candidate.regions, candidate.covered_area
    coverage = min(covered / (whole_area or covered), 1)
    separateness = min(covered / sum(region.shape.area for region in regions), 1)
    worth = sum(_worth(region, is_known) for region in regions)
    score = coverage * separateness**4 * math.log1p(worth)
    if candidate.group.hidden or SCENERY.fullmatch(candidate.group.name) or len(regions) > limits.TERRITORIES:
        score *= 0.01
    return round(score, 2)


def _worth(region: Region, is_known: IsKnown) -> float:
    if is_known(region):
        return 3
    return 1 if region.name else 0.5


def _regions(group: Node, is_known: IsKnown, district: str = "") -> Iterator[Region]:
    """The regions in a group.

    An inner group is one region if it has a name and its parts mostly have none. Otherwise its parts are
    regions, and it is their district.
    """
    for node in group.children:
        own = Region(node.name, node.shape, district, also=tuple(node.names[1:]))
        if node.hidden or (SCENERY.fullmatch(node.name) and not is_known(own)):
            continue
        if node.shape:
            yield own
        elif node.name and (is_known(own) or node.named_inside < max(2, node.shapes / 2)):
            yield own._replace(shape=shapely.union_all([part.shape for part in node.walk() if part.shape]))
        else:
            yield from _regions(node, is_known, node.name if len(group.children) > 1 else district)


def _tidied(regions: list[Region], texts: Sequence[Text]) -> list[Region]:
    """The regions without backgrounds, duplicates and ornaments, and named from the lettering on them."""
    if not regions:
        return []
    regions = _without_duplicates(_without_backgrounds(regions))
    regions = _without_ornaments(_named_by_lettering(regions, texts))
    if len({region.district for region in regions}) == 1:
        regions = [region._replace(district="") for region in regions]
    return joined(regions)


def _without_backgrounds(regions: list[Region]) -> list[Region]:
    """Drops any of the five largest shapes that holds most of the others.

    A named one is dropped only if they also fill a tenth of it: it may be a region with a town drawn on it.
    """
    shapes = np.array([region.shape for region in regions])
    areas, inner_points = shapely.area(shapes), shapely.point_on_surface(shapes)
    backgrounds = set()
    for index in np.argsort(-areas)[:5]:
        held = shapely.contains(shapes[index], inner_points) & (areas < areas[index])
        holds_most = held.sum() >= max(2, len(regions) / 2)
        is_filled = areas[held].sum() > 0.1 * areas[index]
        if holds_most and (is_filled or not regions[index].name):
            backgrounds.add(index)
    return [region for index, region in enumerate(regions) if index not in backgrounds]


def _without_duplicates(regions: list[Region]) -> list[Region]:
    """Keeps one of each shape, a named one if it can. Many are drawn twice: filled, and as an outline."""
    kept: dict[tuple[str, ...], Region] = {}
    for region in regions:
        key = tuple(f"{value:.5g}" for value in (*region.shape.bounds, region.shape.area))
        if key not in kept or not kept[key].name:
            kept[key] = region
    return list(kept.values())


def _without_ornaments(regions: list[Region]) -> list[Region]:
    """Drops the small shapes that have no name, if most of the map is named."""
    named_areas = [region.shape.area for region in regions if region.name]
    if sum(named_areas) > 0.6 * sum(region.shape.area for region in regions):
        least_area = 0.2 * np.median(named_areas)
        return [region for region in regions if region.name or region.shape.area > least_area]
    return regions


def _named_by_lettering(regions: list[Region], texts: Sequence[Text]) -> list[Region]:
    """Gives each region that has no name the text that is written on it, preferring words to a number."""
    if not texts or all(region.name for region in regions):
        return regions
    anchors = shapely.STRtree([text.anchor for text in texts])

    def named(region: Region) -> Region:
        indices = sorted(anchors.query(region.shape, predicate="contains"))
        written = [texts[index].words for index in indices[:3]]
        if not written:
            return region
        name, *also = sorted(written, key=lambda words: words.lstrip("#").isdigit())
        return region._replace(name=name, also=tuple(also))

    return [region if region.name else named(region) for region in regions]


def _covered_area(regions: list[Region]) -> float:
    """The area that the regions cover, found by sampling: a true union of a large drawing is slow."""
    shapes = [region.shape for region in regions]
    left, top, right, bottom = shapely.total_bounds(shapes)
    steps = (np.arange(SAMPLES) + 0.5) / SAMPLES
    x, y = np.meshgrid(left + steps * (right - left), top + steps * (bottom - top))
    # A point is hit once for each shape that holds it.
    _, hits = shapely.STRtree(shapely.points(x.ravel(), y.ravel())).query(shapes, predicate="contains")
    distinct_share = len(set(hits)) / len(hits) if len(hits) else 1
    return sum(shapely.area(shapes)) * distinct_share
