"""Generating an island of territories that fit together, with each district in one piece."""

import math
import random
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from territories.geometry.outline import Floats, Geometries, largest, mended

# The side of a square as large as an average territory, in map units.
CELL = 400
# How many ways of sharing the cells among the districts are compared.
SHARING_ATTEMPTS = 12
# How many times the cells are evened out.
RELAXATIONS = 16

Point = tuple[int, int]
# Some of the island's cells, by their places in the array of all of them.
CellIndices = NDArray[np.intp]


class Wave(NamedTuple):
    """A ripple in a blob's radius, which makes capes and bays."""

    frequency: int
    height: float
    phase: float

    def at(self, angle: float) -> float:
        return self.height * math.sin(self.frequency * angle + self.phase)


def generate(districts: Mapping[int, Hashable], seed: int) -> dict[int, Polygon]:
    """A shape for each territory, given each one's district. Earlier territories lie further north."""
    chance = random.Random(seed)
    island = blob(len(districts) * CELL**2, chance, stretch=1.22)
    cells = _cells(island, len(districts), chance)
    centres = shapely.get_coordinates(shapely.centroid(cells))
    members: dict[Hashable, list[int]] = {}
    for territory, district in districts.items():
        members.setdefault(district, []).append(territory)

    sizes = [len(territories) for territories in members.values()]
    attempts = (_share_out(np.arange(len(cells)), centres, sizes, chance) for _ in range(SHARING_ATTEMPTS))
    shares = min(attempts, key=lambda attempt: _untidiness(cells, attempt))

    def reading_order(cell: int) -> tuple[float, float]:
        x, y = centres[cell]
        return y // CELL, x

    shapes = {}
    for territories, share in zip(members.values(), shares, strict=True):
        for territory, cell in zip(territories, sorted(share, key=reading_order), strict=True):
            shapes[territory] = roughened(cells[cell])
    return shapes


def _untidiness(cells: Geometries, shares: Sequence[CellIndices]) -> float:
    """A score for one sharing of the cells. Fewer pieces score lower; after that, shorter borders do."""
    regions = [shapely.union_all(cells[share]) for share in shares]
    pieces = sum(shapely.get_num_geometries(regions))
    return pieces * 1e9 + sum(shapely.length(regions))


def blob(area: float, chance: random.Random, stretch: float = 1) -> Polygon:
    """A closed shape of that area around the origin, with capes and bays."""
    corners = max(7, round(3.6 * math.sqrt(area) / (0.55 * CELL)))
    waves = [
        Wave(
            frequency,
            height=chance.uniform(0.5, 1) * min(0.075, 0.3 / frequency),
            phase=chance.uniform(0, math.tau),
        )
        for frequency in range(2, 2 + corners // 4)
    ]
    points = []
    for corner in range(corners):
        angle = math.tau * corner / corners
        radius = 1 + sum(wave.at(angle) for wave in waves)
        # Make it squarer than an ellipse, so that the land fills its frame.
        radius /= (abs(math.cos(angle)) ** 3 + abs(math.sin(angle)) ** 3) ** (1 / 3)
        points.append((stretch * radius * math.cos(angle), radius * math.sin(angle)))
    return Polygon(np.array(points) * math.sqrt(area / Polygon(points).area))


def roughened(polygon: Polygon) -> Polygon:
    """The polygon with wandering edges. An edge that two polygons share wanders the same way in both."""
    corners = [(round(x), round(y)) for x, y in polygon.exterior.coords]
    ring = []
    for start, end in pairwise(corners):
        if start != end:
            ring += wandering(start, end)[:-1]
    return largest(mended(Polygon(ring)))


def wandering(start: Point, end: Point) -> list[Point]:
    """A crooked line between two points. It depends only on them, and is the same in either direction."""
    if start > end:
        return wandering(end, start)[::-1]
    chance = random.Random(f"{start}{end}")

    def between(first: Point, last: Point) -> list[Point]:
        """Pushes the midpoint sideways, then does the same to each half. Leaves out `last`."""
        if math.dist(first, last) < CELL / 5:
            return [first]
        (x1, y1), (x2, y2) = first, last
        sway = chance.uniform(-0.17, 0.17)
        middle = (round((x1 + x2) / 2 + sway * (y2 - y1)), round((y1 + y2) / 2 - sway * (x2 - x1)))
        return between(first, middle) + between(middle, last)

    return [*between(start, end), end]


def _cells(island: Polygon, count: int, chance: random.Random) -> Geometries:
    """The island cut into Voronoi cells, evened out by moving each seed to its cell's centre."""
    if count == 1:
        return np.array([island])
    shapely.prepare(island)
    seeds = _random_points(island, count, chance)
    for _ in range(RELAXATIONS):
        diagram = shapely.voronoi_polygons(shapely.MultiPoint(list(seeds)), extend_to=island)
        cells = shapely.get_parts(diagram)
        coastal = ~shapely.contains(island, cells)
        cells[coastal] = [largest(piece) for piece in shapely.intersection(cells[coastal], island)]
        seeds = shapely.centroid(cells)
        at_sea = ~shapely.contains(island, seeds)
        seeds[at_sea] = shapely.point_on_surface(cells[at_sea])
    return cells


def _random_points(island: Polygon, count: int, chance: random.Random) -> Geometries:
    left, top, right, bottom = island.bounds
    points: list[shapely.Point] = []
    while len(points) < count:
        x, y = chance.uniform(left, right), chance.uniform(top, bottom)
        if shapely.contains_xy(island, x, y):
            points.append(shapely.Point(x, y))
    return np.array(points)


def _share_out(
    cells: CellIndices, centres: Floats, sizes: Sequence[int], chance: random.Random
) -> list[CellIndices]:
    """The cells of each district, given how many each needs.

    The districts are split into two groups of about the same size, the cells are cut to match across
    their longer direction, and each half is shared out in the same way.
    """
    if len(sizes) == 1:
        return [cells]
    split = min(range(1, len(sizes)), key=lambda at: abs(2 * sum(sizes[:at]) - len(cells)))
    width, height = np.ptp(centres[cells], axis=0)
    lengthwise = 0 if width > height else math.pi / 2
    angle = lengthwise + chance.uniform(-0.7, 0.7)
    distances = centres[cells] @ (math.cos(angle), math.sin(angle))
    ordered = cells[np.argsort(distances, kind="stable")]
    cut = sum(sizes[:split])
    return [
        *_share_out(ordered[:cut], centres, sizes[:split], chance),
        *_share_out(ordered[cut:], centres, sizes[split:], chance),
    ]
