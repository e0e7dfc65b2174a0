"""An island of territories that fit together, with each district in one piece."""

import math
import random
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from territories.geometry.outline import largest, mended

# The side of a square as large as an average territory, in map units.
CELL = 400
Point = tuple[int, int]


def generate(districts: Mapping[int, Hashable], seed: int) -> dict[int, Any]:
    """A shape for each territory, given each one's district. Earlier territories lie further north."""
    chance = random.Random(seed)
    cells = _cells(blob(len(districts) * CELL**2, chance, stretch=1.22), len(districts), chance)
    centres = shapely.get_coordinates(shapely.centroid(cells))
    groups: dict[Hashable, list[int]] = {}
    for territory, district in districts.items():
        groups.setdefault(district, []).append(territory)
    members = list(groups.values())

    best: tuple[float, list[Any]] = (math.inf, [])
    for _ in range(12):
        shares = _share_out(np.arange(len(cells)), centres, [len(group) for group in members], chance)
        regions = [shapely.union_all(cells[share]) for share in shares]
        # Whole districts first, then compact ones.
        pieces = sum(shapely.get_num_geometries(regions))
        best = min(best, (pieces * 1e9 + sum(shapely.length(regions)), shares), key=lambda tried: tried[0])

    shapes = {}
    for group, share in zip(members, best[1], strict=True):
        in_reading_order = sorted(share, key=lambda cell: (centres[cell][1] // CELL, centres[cell][0]))
        for territory, cell in zip(group, in_reading_order, strict=True):
            shapes[territory] = roughened(cells[cell])
    return shapes


def blob(area: float, chance: random.Random, stretch: float = 1) -> Any:
    """A closed shape around the origin, with capes and bays."""
    corners = max(7, round(3.6 * math.sqrt(area) / (0.55 * CELL)))
    waves = [
        (k, chance.uniform(0.5, 1) * min(0.075, 0.3 / k), chance.uniform(0, math.tau))
        for k in range(2, 2 + corners // 4)
    ]
    points = []
    for corner in range(corners):
        angle = math.tau * corner / corners
        radius = 1 + sum(height * math.sin(k * angle + phase) for k, height, phase in waves)
        # Squarer than an ellipse, so that the land fills its frame.
        radius /= (abs(math.cos(angle)) ** 3 + abs(math.sin(angle)) ** 3) ** (1 / 3)
        points.append((stretch * radius * math.cos(angle), radius * math.sin(angle)))
    return shapely.Polygon(np.array(points) * math.sqrt(area / shapely.Polygon(points).area))


def roughened(polygon: Any) -> Any:
    """The polygon with wandering edges. An edge that two polygons share wanders the same way in both."""
    corners = [(round(x), round(y)) for x, y in polygon.exterior.coords]
    ring = [point for start, end in pairwise(corners) if start != end for point in wandering(start, end)[:-1]]
    return largest(mended(shapely.Polygon(ring)))


def wandering(start: Point, end: Point) -> list[Point]:
    if start > end:
        return wandering(end, start)[::-1]
    chance = random.Random(f"{start}{end}")

    def between(p: Point, q: Point) -> list[Point]:
        if math.dist(p, q) < CELL / 5:
            return [p]
        sway = chance.uniform(-0.17, 0.17)
        middle = (
            round((p[0] + q[0]) / 2 + sway * (q[1] - p[1])),
            round((p[1] + q[1]) / 2 - sway * (q[0] - p[0])),
        )
        return between(p, middle) + between(middle, q)

    return [*between(start, end), end]


def _cells(island: Any, count: int, chance: random.Random) -> Any:
    """Voronoi cells, evened out by moving each seed to its cell's centre."""
    if count == 1:
        return np.array([island])
    shapely.prepare(island)
    left, top, right, bottom = island.bounds
    seeds: list[Any] = []
    while len(seeds) < count:
        x, y = chance.uniform(left, right), chance.uniform(top, bottom)
        if shapely.contains_xy(island, x, y):
            seeds.append(shapely.Point(x, y))
    for _ in range(16):
        diagram = shapely.voronoi_polygons(shapely.MultiPoint(list(seeds)), extend_to=island)
        cells = shapely.get_parts(diagram)
        coastal = ~shapely.contains(island, cells)
        cells[coastal] = [largest(piece) for piece in shapely.intersection(cells[coastal], island)]
        seeds = shapely.centroid(cells)
        adrift = ~shapely.contains(island, seeds)
        seeds[adrift] = shapely.point_on_surface(cells[adrift])
    return cells


def _share_out(cells: Any, centres: Any, sizes: Sequence[int], chance: random.Random) -> list[Any]:
    """Cuts the cells in two across their longer way, again and again, until each district has its share."""
    if len(sizes) == 1:
        return [cells]
    half = min(range(1, len(sizes)), key=lambda cut: abs(2 * sum(sizes[:cut]) - len(cells)))
    width, height = np.ptp(centres[cells], axis=0)
    angle = (0 if width > height else math.pi / 2) + chance.uniform(-0.7, 0.7)
    ordered = cells[np.argsort(centres[cells] @ (math.cos(angle), math.sin(angle)), kind="stable")]
    cut = sum(sizes[:half])
    return [
        *_share_out(ordered[:cut], centres, sizes[:half], chance),
        *_share_out(ordered[cut:], centres, sizes[half:], chance),
    ]
