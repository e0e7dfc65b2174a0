"""The geometry of single SVG elements: what a shape encloses, and where a viewport puts its contents."""

import math
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import shapely
import shapely.affinity
import svgelements as svg

from territories.geometry.outline import mended
from territories.geometry.tangles import is_tangled

SHAPES = {
    "rect": svg.Rect,
    "circle": svg.Circle,
    "ellipse": svg.Ellipse,
    "polygon": svg.Polygon,
    "polyline": svg.Polyline,
}
# The attributes that give those shapes their size and place.
GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "points")
NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
# A curve is replaced by this many straight lines.
CURVE_STEPS = 6
# The end of a subpath, and the move that may follow it.
CLOSE = re.compile(r"[zZ][zZ\s,]*+([mM]?)")
# svgelements is slow on a long attribute that is damaged, and no sound one is longer than these.
LONGEST_LENGTH, LONGEST_TRANSFORM = 60, 1000

Points = list[tuple[float, float]]


def local_name(name: str) -> str:
    """A tag's or an attribute's name, without its XML namespace."""
    return name.rpartition("}")[2]


def _bounded(element: Element, key: str, default: str = "", longest: int = LONGEST_LENGTH) -> str:
    value = " ".join(element.get(key, default).split())
    if len(value) > longest:
        raise ValueError(f"{key} is too long")
    return value


def own_matrix(element: Element) -> svg.Matrix:
    return svg.Matrix(_bounded(element, "transform", longest=LONGEST_TRANSFORM))


def viewport_matrix(element: Element) -> svg.Matrix:
    """The shift and scale that a `<use>`, `<symbol>` or inner `<svg>` gives to what it holds."""
    x, y, width, height = (
        svg.Length(_bounded(element, key, "0")).value(ppi=96, relative_length=0)
        for key in ("x", "y", "width", "height")
    )
    shift = svg.Matrix.translate(x, y)
    view_box = [float(number) for number in NUMBER.findall(element.get("viewBox", ""))]
    if len(view_box) != 4 or not width or not height:
        return shift
    left, top, box_width, box_height = view_box
    scale = min(width / box_width, height / box_height)
    return svg.Matrix.translate(-left, -top) * svg.Matrix.scale(scale) * shift


def enclosed_area(element: Element, matrix: svg.Matrix, is_filled: bool) -> shapely.MultiPolygon | None:
    """What the element encloses once transformed, or None if that is nothing. A fill closes an open outline.

    Raises ValueError for a scribble, or for numbers too large to be meant.
    """
    rings = [shapely.Polygon(ring) for ring in _closed_rings(_as_path(element), is_filled)]
    area = shapely.affinity.affine_transform(
        shapely.MultiPolygon(rings), [matrix.a, matrix.c, matrix.b, matrix.d, matrix.e, matrix.f]
    )
    if area.is_empty:
        return None
    if not (abs(shapely.get_coordinates(area)) < 1e12).all():
        raise ValueError("out of range")
    if not area.is_valid:
        if is_tangled(area):
            raise ValueError("a scribble")
        # This rebuilds the area from its lines, which makes a ring inside another a hole.
        area = shapely.make_valid(area)
    return mended(area) or None


def middle_of(element: Element) -> tuple[float, float]:
    """A point about halfway along a path."""
    path = _as_path(element)
    point = own_matrix(element).point_in_matrix_space(path[len(path) // 2].point(0.5))
    return point.x, point.y


def _as_path(element: Element) -> svg.Path:
    tag = local_name(element.tag)
    if tag == "path":
        # At each `z`, svgelements searches back for the last move. One after every `z` keeps that short.
        return svg.Path(CLOSE.sub(lambda close: f"z{close[1] or 'm0 0 '}", element.get("d", "")))
    if tag in ("polygon", "polyline"):
        numbers = [float(number) for number in NUMBER.findall(element.get("points", ""))]
        return svg.Path(SHAPES[tag](*zip(numbers[::2], numbers[1::2], strict=False)).segments())
    shape = SHAPES[tag]({key: value for key in GEOMETRY if (value := _bounded(element, key))})
    shape.render(ppi=96, width=0, height=0)
    return svg.Path(shape.segments())


def _closed_rings(path: svg.Path, is_filled: bool) -> Iterator[Points]:
    points: Points = []
    for segment in path:
        if isinstance(segment, svg.Move | svg.Close):
            if _is_ring(points, is_closed=is_filled or isinstance(segment, svg.Close)):
                yield points
            points = []
        elif not isinstance(segment, svg.Line):
            on_curve = (segment.point(step / CURVE_STEPS) for step in range(1, CURVE_STEPS))
            points += [(point.x, point.y) for point in on_curve]
        points.append((segment.end.x, segment.end.y))
    if _is_ring(points, is_closed=is_filled):
        yield points


def _is_ring(points: Points, is_closed: bool) -> bool:
    """Whether the points enclose anything. Some maps leave out the `z`, and just end near their start."""
    if len(set(points)) < 3:
        return False
    return is_closed or math.dist(points[0], points[-1]) < 0.02 * shapely.LineString(points).length
