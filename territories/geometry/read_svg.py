"""Finding the regions in an SVG drawing, among its backgrounds and decorations."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from campaign import limits
from campaign.refusal import counted
from territories.geometry import scenery
from territories.geometry.numbering import split_number
from territories.geometry.regions import (
    DEEPEST,
    Layer,
    Region,
    Scenery,
    collected,
    joined,
    naming_notes,
    passed_over,
    united,
)
from territories.geometry.stacked_text import labels_among, lines_of
from territories.geometry.svg_tree import Drawing, Node, Text

WHOLE = "The whole drawing"
SCENERY = re.compile(
    r"(the |map )?(background|backdrop|frame|sea|ocean|compass( rose)?|legend|scale ?bar"
    r"|labels?|text|decor\w*|ornaments?|icons?|markers?|trees|rivers|roads)[- 0-9]*",
    re.IGNORECASE,
)
MOST_LAYERS = 24
# How many of the texts on a shape are read, and how many labels they may make.
MOST_LINES, MOST_LABELS = 8, 3
# The area that regions cover is sampled on a square grid with this many points a side.
SAMPLES = 120

# Says whether a region has the name or number of one of the campaign's territories.
IsKnown = Callable[[Region], bool]


class Candidate(NamedTuple):
    """A group in the drawing, read as though it held the map's regions."""

    layer: Layer
    group: Node
    covered_area: float


def layers(data: bytes, is_known: IsKnown, wanted: str = "") -> list[Layer]:
    """Each group that could hold the regions, the likeliest first. A `wanted` one is always among them."""
    drawing = Drawing(data)
    candidates: dict[str, Candidate] = {}
    for name, group in _groups_to_try(drawing.root, wanted):
        if not name or name in candidates:
            continue
        layer = _layer(name, group, drawing, is_known)
        if layer.shapes:
            candidates[name] = Candidate(layer, group, _covered_area(layer.regions))
    areas = (each.covered_area for each in candidates.values() if len(each.layer.regions) > 1)
    whole_area = max(areas, default=0)

    def rank(candidate: Candidate) -> tuple[float, bool]:
        """Of equally likely layers, a named group comes before the whole drawing."""
        return _likelihood(candidate, whole_area, is_known), candidate.group is not drawing.root

    return [each.layer for each in sorted(candidates.values(), key=rank, reverse=True)]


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
    regions, covered = candidate.layer.regions, candidate.covered_area
    if not covered:
        return -1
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


def _layer(name: str, group: Node, drawing: Drawing, is_known: IsKnown) -> Layer:
    # A layer that is hidden as a whole can still be chosen, and is then read as though it were shown.
    texts = [text for text in drawing.texts if group.hidden or not text.is_hidden]
    shapes = scenery.sifted(
        list(_regions(group, is_known, reads_hidden=group.hidden)),
        scenery.backgrounds_marked,
        scenery.duplicates_marked,
        partial(_named_by_lettering, texts=texts, is_known=is_known),
        scenery.ornaments_marked,
    )
    regions = [shape for shape in shapes if not shape.scenery]
    if len({region.district for region in regions}) == 1:
        sole = regions[0].district
        shapes = [shape._replace(district="") if shape.district == sole else shape for shape in shapes]
        regions = [shape for shape in shapes if not shape.scenery]
    notes = [*naming_notes(regions), *_notes(group, drawing, regions)]
    return Layer(name, joined(regions), scenery.shortlisted([each for each in shapes if each.scenery]), notes)


def _notes(group: Node, drawing: Drawing, regions: Sequence[Region]) -> Iterator[str]:
    """Tells of all in the drawing that is neither a region nor scenery of this layer."""
    if group.hidden:
        yield "This layer is hidden in the file."
    if elsewhere := drawing.root.shapes - group.shapes:
        yield f"Passed over {counted(elsewhere, 'shape')} outside this layer."
    names = {name for region in regions for name in (region.name, *region.also)}
    used = names | {line for name in names for line in lines_of(name)}
    unused = [text for text in drawing.texts if text.words not in used]
    yield from passed_over("hidden text", [text.words for text in unused if text.is_hidden])
    yield from passed_over("text that names no region", [text.words for text in unused if not text.is_hidden])
    yield from passed_over("lines that enclose nothing", drawing.lines)
    yield from passed_over("pictures", drawing.pictures)
    yield from passed_over("damaged shapes", drawing.damaged)
    yield from passed_over("style rules that may hide something", drawing.stylesheet.not_followed)


def _regions(
    group: Node, is_known: IsKnown, reads_hidden: bool, district: str = "", inside: Scenery | None = None
) -> Iterator[Region]:
    """The regions in a group, with what is hidden or named like scenery marked so.

    An inner group is one region if it has a name and its parts mostly have none. Otherwise its parts are
    regions, and it is their district.
    """
    for node in group.children:
        own = Region(node.name, node.shape, district, tuple(node.names[1:]), node.number, inside)
        if node.hidden and not reads_hidden:
            own = own._replace(scenery=Scenery.HIDDEN)
        elif SCENERY.fullmatch(node.name) and not is_known(own):
            own = own._replace(scenery=Scenery.NAMED)
        is_one = is_known(own) or node.named_inside < max(2, node.shapes / 2)
        if node.shape:
            yield own
        elif is_one and (node.name or node.number is not None):
            yield from _as_one(node, own)
        else:
            inner_district = node.name if len(group.children) > 1 else district
            yield from _regions(node, is_known, reads_hidden, inner_district, own.scenery)


def _as_one(group: Node, region: Region) -> Iterator[Region]:
    """A group as one region, and any hidden parts of it as scenery."""
    parts = [part for part in group.walk() if part.shape]
    combine = collected if region.scenery else united
    yield region._replace(shape=combine([part.shape for part in parts if part.hidden == group.hidden]))
    if hidden := [part.shape for part in parts if part.hidden != group.hidden]:
        yield Region(f"Part of {region.name}"[: limits.NAME], collected(hidden), scenery=Scenery.HIDDEN)


def _named_by_lettering(regions: list[Region], texts: Sequence[Text], is_known: IsKnown) -> list[Region]:
    """Gives each region that has no name, or only a number, the text that is written on it."""
    anchors = shapely.STRtree([text.anchor for text in texts])
    # In a heap of shapes, every text is on every shape. Naming stops there, and the rest is told as unused.
    tries_left = DEEPEST * (len(regions) + len(texts))
    named = list(regions)
    for index, region in enumerate(regions if texts else ()):
        if split_number(region.name).name:
            continue
        tries_left -= len(anchors.query(region.shape))
        if tries_left < 0:
            break
        on_it = sorted(anchors.query(region.shape, predicate="contains"))
        lines = [texts[each] for each in on_it[:MOST_LINES]]
        if written := labels_among(lines)[:MOST_LABELS]:
            # A territory's name may have a caption, such as its holder, close under it.
            first = lines[0].words
            if first not in written and is_known(Region(first, region.shape)):
                written.append(first)
            names = [name for name in (region.name, *region.also) if name] + written
            # Words make a better name than a number does.
            name, *also = sorted(names, key=lambda words: not split_number(words).name)
            named[index] = region._replace(name=name, also=tuple(also))
    return named


def _covered_area(regions: list[Region]) -> float:
    """The area that the regions cover, found by sampling: a true union of a large drawing is slow."""
    if not regions:
        return 0
    shapes = [region.shape for region in regions]
    left, top, right, bottom = shapely.total_bounds(shapes)
    # Fewer points are tried where many shapes would each hold them.
    depth = shapely.area(shapely.envelope(shapes)).sum() / ((right - left) * (bottom - top))
    samples = math.ceil(SAMPLES / math.sqrt(max(depth / DEEPEST, 1)))
    steps = (np.arange(samples) + 0.5) / samples
    x, y = np.meshgrid(left + steps * (right - left), top + steps * (bottom - top))
    # A point is hit once for each shape that holds it.
    _, hits = shapely.STRtree(shapely.points(x.ravel(), y.ravel())).query(shapes, predicate="contains")
    distinct_share = len(set(hits)) / len(hits) if len(hits) else 1
    return sum(shapely.area(shapes)) * distinct_share
