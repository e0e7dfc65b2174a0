"""Finding the regions in an SVG drawing, among its backgrounds and decorations."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

import numpy as np
import shapely

from campaign import limits
from territories.geometry.regions import Layer, Region, joined
from territories.geometry.svg_tree import Drawing, Node

WHOLE = "The whole drawing"
SCENERY = re.compile(
    r"(the |map )?(background|backdrop|frame|sea|ocean|compass( rose)?|legend|scale ?bar"
    r"|labels?|text|decor\w*|ornaments?|icons?|markers?|trees|rivers|roads)[- 0-9]*",
    re.IGNORECASE,
)
MOST_LAYERS = 24


def layers(data: bytes, is_known: Callable[[Region], bool], wanted: str = "") -> list[Layer]:
    """Each group that could hold the regions, the likeliest first. A `wanted` one is always among them."""
    drawing = Drawing(data)
    groups = [node for node in drawing.root.walk() if node.children]
    named = [node for node in groups if wanted and wanted in (node.id, node.label, *node.names)]
    found: dict[str, tuple[Node, list[Region]]] = {}
    # Groups within groups hold the same shapes again, so the work of trying them has a budget.
    fullest = sorted((node for node in groups[1:] if node.children[1:]), key=lambda node: -len(node.children))
    spent = accumulate(node.shapes for node in fullest[:MOST_LAYERS])
    tried = [node for node, shapes in zip(fullest, spent, strict=False) if shapes <= 2 * limits.MAP_ELEMENTS]
    for node in [*named[:1], drawing.root, *tried]:
        name = (
            wanted
            if node in named[:1]
            else WHOLE
            if node is drawing.root
            else node.label or node.name or node.id
        )
        if name and name not in found and (regions := _tidied(list(_regions(node, is_known)), drawing)):
            found[name] = node, regions
    areas = {name: _ground(regions) for name, (_, regions) in found.items()}
    most = max((areas[name] for name, (_, regions) in found.items() if regions[1:]), default=0)

    def likelihood(name: str) -> tuple[float, bool]:
        """A map's regions cover its ground, do not overlap, are many, and have names."""
        node, regions = found[name]
        apart = areas[name] / sum(region.shape.area for region in regions)
        worth = sum(3 if is_known(region) else 1 if region.name else 0.5 for region in regions)
        score = min(areas[name] / (most or areas[name]), 1) * min(apart, 1) ** 4 * math.log1p(worth)
        unlikely = node.hidden or SCENERY.fullmatch(node.name) or len(regions) > limits.TERRITORIES
        return round(score * (0.01 if unlikely else 1), 2), node is not drawing.root

    return [Layer(name, found[name][1]) for name in sorted(found, key=likelihood, reverse=True)]


def _regions(group: Node, is_known: Callable[[Region], bool], district: str = "") -> Iterator[Region]:
    """A group is one region if it has a name and its parts have none. Otherwise its parts are regions."""
    for node in group.children:
        own = Region(node.name, node.shape, district, tuple(node.names[1:]))
        if node.hidden or (SCENERY.fullmatch(node.name) and not is_known(own)):
            continue
        if node.shape:
            yield own
        elif node.name and (is_known(own) or node.named_inside < max(2, node.shapes / 2)):
            yield own._replace(shape=shapely.union_all([each.shape for each in node.walk() if each.shape]))
        else:
            yield from _regions(node, is_known, node.name if len(group.children) > 1 else district)


def _tidied(regions: list[Region], drawing: Drawing) -> list[Region]:
    if not regions:
        return []
    shapes = np.array([region.shape for region in regions])
    # A background holds most of the other shapes, and they fill much of it. A region with a town drawn on it does not.
    backdrops = set()
    areas, hearts = shapely.area(shapes), shapely.point_on_surface(shapes)
    for index in np.argsort(-areas)[:5]:
        held = shapely.contains(shapes[index], hearts) & (areas < areas[index])
        if held.sum() >= max(2, len(regions) / 2) and (
            areas[held].sum() > 0.1 * areas[index] or not regions[index].name
        ):
            backdrops.add(index)
    # A shape is often drawn twice: once filled, and once as its outline.
    once: dict[Any, Region] = {}
    for region in (region for index, region in enumerate(regions) if index not in backdrops):
        key = tuple(f"{value:.5g}" for value in (*region.shape.bounds, region.shape.area))
        once[key] = once[key] if key in once and once[key].name else region
    regions = _lettered(list(once.values()), drawing)
    named = [region for region in regions if region.name]
    if sum(r.shape.area for r in named) > 0.6 * sum(r.shape.area for r in regions):
        # Among named regions, a small shape with no name is an ornament.
        least = 0.2 * np.median([region.shape.area for region in named])
        regions = [region for region in regions if region.name or region.shape.area > least]
    if len({region.district for region in regions}) == 1:
        regions = [region._replace(district="") for region in regions]
    return joined(regions)


def _lettered(regions: list[Region], drawing: Drawing) -> list[Region]:
    """A region with no name takes the lettering that is written on it."""
    if not drawing.texts or all(region.name for region in regions):
        return regions
    tree = shapely.STRtree([point for _, point in drawing.texts])
    for index, region in enumerate(regions):
        if not region.name and (on := sorted(tree.query(region.shape, predicate="contains"))):
            texts = sorted(
                (drawing.texts[at][0] for at in on[:3]), key=lambda text: text.lstrip("#").isdigit()
            )
            regions[index] = region._replace(name=texts[0], also=tuple(texts[1:]))
    return regions


def _ground(regions: list[Region]) -> float:
    """The area that they cover, found by sampling: a true union of a large drawing is slow."""
    shapes = [region.shape for region in regions]
    left, top, right, bottom = shapely.total_bounds(shapes)
    steps = (np.arange(120) + 0.5) / 120
    points = shapely.points(
        *(axis.ravel() for axis in np.meshgrid(left + steps * (right - left), top + steps * (bottom - top)))
    )
    _, hits = shapely.STRtree(points).query(shapes, predicate="contains")
    return sum(shapely.area(shapes)) * (len(set(hits)) / len(hits) if len(hits) else 1)
