"""An SVG file as a tree of closed shapes and their names. None of its markup is kept."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, ParseError

import shapely
import shapely.affinity
import svgelements as svg
from defusedxml import DefusedXmlException, ElementTree

from campaign import limits
from campaign.refusal import Refusal
from campaign.text import UNSTORABLE, squeeze
from territories.geometry.outline import mended
from territories.geometry.regions import past_limit

SHAPES = {
    "rect": svg.Rect,
    "circle": svg.Circle,
    "ellipse": svg.Ellipse,
    "polygon": svg.Polygon,
    "polyline": svg.Polyline,
}
GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "points")
GROUPS = ("svg", "g", "a", "switch")
NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
UNDISPLAYED = re.compile(r"display:\s*none")
# The ids and classes that drawing programs make up.
MADE_UP = re.compile(
    r"(path|rect|rectangle|g|group|polygon|polyline|circle|ellipse|use|svg|layer|shape|vector|xmlid|svgid|st|cls|fil|str)"
    r"[-_ ]*[0-9][-_0-9]*|path|vector|group|shape",
    re.IGNORECASE,
)
# Illustrator declares its namespaces as entities. They are dropped unread; any other entity is refused.
NAMESPACE_ENTITY = re.compile(rb'<!ENTITY\s+ns_\w{1,30}\s+"http[^"&%<]{1,100}"\s*>')


@dataclass
class Node:
    # What the file calls it, the likeliest name first.
    names: list[str]
    id: str = ""
    # As Inkscape's list of layers shows it.
    label: str = ""
    shape: Any = None
    children: list["Node"] = field(default_factory=list)
    hidden: bool = False

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    @cached_property
    def shapes(self) -> int:
        return bool(self.shape) + sum(child.shapes for child in self.children)

    @cached_property
    def named_inside(self) -> int:
        return sum(bool(child.name) + child.named_inside for child in self.children)


class Drawing:
    """`root` is the tree; `texts` is the lettering, each with the point where it is anchored."""

    def __init__(self, data: bytes) -> None:
        element = _parsed(data)
        self._by_id = {found: each for each in element.iter() if (found := each.get("id"))}
        self._classes = Counter(word for each in element.iter() for word in each.get("class", "").split())
        rules = (
            rule.partition("{")
            for each in element.iter()
            if _tag(each) == "style"
            for rule in (each.text or "").split("}")
        )
        self._hiding = {
            name.strip()[1:]
            for chosen, _, style in rules
            if UNDISPLAYED.search(style)
            for name in chosen.split(",")
        }
        self._elements = self._points = 0
        self._measure(element, ())
        self.texts: list[tuple[str, Any]] = []
        self.root = self._node(element, svg.Matrix(), outermost=True) or Node([])

    def _inside(self, element: Element) -> list[Element]:
        if _tag(element) == "use":
            address = next((value for key, value in element.items() if key.rpartition("}")[2] == "href"), "")
            return [self._by_id[address[1:]]] if address[:1] == "#" and address[1:] in self._by_id else []
        return list(element)

    def _measure(self, element: Element, above: tuple[Element, ...]) -> None:
        """Counts, with every `use` expanded, before anything is drawn."""
        if element in above:
            raise Refusal("unreadable", "a <use> in it refers to itself.")
        self._elements += 1
        data = element.get("d", "") + element.get("points", "")
        self._points += (NUMBER.subn("", data)[1] + sum(map(data.count, "hHvV"))) // 2
        for count, limit, what in (
            (len(above), limits.MAP_DEPTH, "levels of nesting"),
            (self._elements, limits.MAP_ELEMENTS, "elements, with every <use> expanded"),
            (self._points, limits.MAP_POINTS, "points"),
        ):
            if count > limit:
                raise past_limit(what, limit)
        for child in self._inside(element):
            self._measure(child, (*above, element))

    def _node(
        self, element: Element, matrix: Any, outermost: bool = False, used: bool = False
    ) -> Node | None:
        tag = _tag(element)
        label = next((value for key, value in element.items() if key.endswith("}label")), "")
        node = Node(self._names(element), element.get("id", ""), tidy(label))
        node.hidden = (
            element.get("display") == "none"
            or bool(UNDISPLAYED.search(element.get("style", "")))
            or not self._hiding.isdisjoint(element.get("class", "").split())
        )
        try:
            matrix = svg.Matrix(element.get("transform", "")) * matrix
            if tag in ("use", "svg", "symbol") and not outermost:
                matrix = _viewport(element) * matrix
            if tag == "text":
                self._letter(element, matrix)
            elif tag == "path" or tag in SHAPES:
                node.shape = _area(element, matrix)
        except (
            ValueError,
            TypeError,
            IndexError,
            AttributeError,
            ArithmeticError,
            shapely.errors.ShapelyError,
        ):
            return None  # A browser draws nothing for a broken element either.
        if tag in GROUPS or tag == "use" or (used and tag == "symbol"):
            children = (self._node(child, matrix, used=tag == "use") for child in self._inside(element))
            node.children = [child for child in children if child]
        if tag == "use" and node.names:
            for copied in (each for child in node.children for each in child.walk()):
                copied.names = []
        return node if node.children or node.shape else None

    def _names(self, element: Element) -> list[str]:
        own = {key.rpartition("}")[2]: value for key, value in element.items()}
        title = next(("".join(child.itertext()) for child in element if _tag(child) == "title"), "")
        # Illustrator spells odd characters in hex, and ends a repeated name with a number.
        spelled = re.sub(r"_x([0-9A-F]{2,4})_", lambda code: chr(int(code[1], 16)), own.get("id", ""))
        spelled = re.sub(r"_[0-9]+_$", "", spelled)
        classes = [word for word in own.get("class", "").split() if self._classes[word] == 1]
        found = [*(own.get(key, "") for key in ("name", "data-name", "label", "aria-label", "title")), title]
        found += [spelled.replace("_", " "), *classes, own.get("data-id", ""), own.get("data-territory", "")]
        return [name for name in map(tidy, found) if name and not MADE_UP.fullmatch(name)]

    def _letter(self, element: Element, matrix: Any) -> None:
        placed = next((each for each in element.iter() if each.get("x")), element)
        x, y = (float((NUMBER.findall(placed.get(axis, "")) or [0])[0]) for axis in "xy")
        if text := tidy(" ".join(element.itertext())):
            self.texts.append((text, shapely.Point(*matrix.point_in_matrix_space((x, y)))))


def tidy(name: str) -> str:
    return squeeze(UNSTORABLE.sub("", name[:1000]))[: limits.NAME].strip()


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _parsed(data: bytes) -> Element:
    data, declared = NAMESPACE_ENTITY.subn(b"", data)
    data = re.sub(rb"&(ns_\w{1,30});", rb"urn:\1", data) if declared else data
    try:
        events = ElementTree.iterparse(BytesIO(data.lstrip()), events=["start"])
        for count, _ in enumerate(events, 1):
            if count > limits.MAP_ELEMENTS:
                raise past_limit("elements", limits.MAP_ELEMENTS)
    except DefusedXmlException:
        raise Refusal(
            "unreadable", "it declares entities, which are not read. Save it as plain SVG."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal("unreadable", f"it is not a whole SVG or GeoJSON file ({error}).") from None
    if _tag(events.root) != "svg":
        raise Refusal("unreadable", "it is not an SVG or GeoJSON map.")
    return events.root


def _viewport(element: Element) -> Any:
    x, y, width, height = (
        svg.Length(element.get(key, "0")).value(ppi=96, relative_length=0) for key in GEOMETRY[:4]
    )
    matrix = svg.Matrix.translate(x, y)
    box = [float(number) for number in NUMBER.findall(element.get("viewBox", ""))]
    if len(box) == 4 and width and height:
        matrix = (
            svg.Matrix.translate(-box[0], -box[1])
            * svg.Matrix.scale(min(width / box[2], height / box[3]))
            * matrix
        )
    return matrix


def _area(element: Element, matrix: Any) -> Any:
    """What the element's closed outlines enclose, or None."""
    if _tag(element) == "path":
        path = svg.Path(element.get("d", ""))
    else:
        values = {key: value for key in GEOMETRY if (value := element.get(key))}
        shape = SHAPES[_tag(element)](values)
        shape.render(ppi=96, width=0, height=0)
        path = svg.Path(shape.segments())
    filled = bool(re.search(r"fill:\s*#", f"fill:{element.get('fill')};{element.get('style')}"))
    rings = [shapely.Polygon(ring) for ring in _rings(path, filled)]
    area = shapely.affinity.affine_transform(
        shapely.MultiPolygon(rings), [matrix.a, matrix.c, matrix.b, matrix.d, matrix.e, matrix.f]
    )
    if area.is_empty or not all(abs(edge) < 1e12 for edge in area.bounds):
        return None
    # Rebuilding from the lines makes a ring inside another a hole.
    return mended(area if area.is_valid else shapely.make_valid(area)) or None


def _rings(path: Any, filled: bool) -> Iterator[list[tuple[float, float]]]:
    points: list[tuple[float, float]] = []
    for segment in [*path, None]:
        if segment is None or isinstance(segment, svg.Move | svg.Close):
            # Some maps leave out the `z`, and rely on the fill or come back to where they began.
            if len(set(points)) > 2 and (
                filled
                or isinstance(segment, svg.Close)
                or math.dist(points[0], points[-1]) < 0.02 * shapely.LineString(points).length
            ):
                yield points
            points = [] if segment is None else [(segment.end.x, segment.end.y)]
        elif isinstance(segment, svg.Line):
            points.append((segment.end.x, segment.end.y))
        else:
            points += [(point.x, point.y) for point in (segment.point(step / 6) for step in range(1, 6))]
            points.append((segment.end.x, segment.end.y))
