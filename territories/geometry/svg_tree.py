"""An SVG file as a tree of closed shapes and their names. None of its markup is kept."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

import shapely
import svgelements as svg
from defusedxml import DefusedXmlException, ElementTree

from campaign import limits
from campaign.refusal import Refusal
from campaign.text import UNSTORABLE, squeeze
from territories.geometry.regions import past_limit
from territories.geometry.svg_shapes import NUMBER, SHAPES, enclosed_area, local_name, viewport_matrix

GROUPS = ("svg", "g", "a", "switch")
UNDISPLAYED = re.compile(r"display:\s*none")
# The ids and classes that drawing programs make up.
MADE_UP = re.compile(
    r"(path|rect|rectangle|g|group|polygon|polyline|circle|ellipse|use|svg|layer|shape|vector|xmlid|svgid|st|cls|fil|str)"
    r"[-_ ]*[0-9][-_0-9]*|path|vector|group|shape",
    re.IGNORECASE,
)
# Illustrator declares its namespaces as entities. They are dropped unread; any other entity is refused.
NAMESPACE_ENTITY = re.compile(rb'<!ENTITY\s+ns_\w{1,30}\s+"http[^"&%<]{1,100}"\s*>')
# What svgelements and shapely raise for an element whose numbers make no sense.
BROKEN_ELEMENT = (
    ValueError,
    TypeError,
    IndexError,
    AttributeError,
    ArithmeticError,
    shapely.errors.ShapelyError,
)


class Text(NamedTuple):
    """A piece of lettering in the drawing."""

    words: str
    anchor: shapely.Point


@dataclass
class Node:
    """A closed shape, or a group that holds some."""

    # What the file calls it, the likeliest name first.
    names: list[str]
    id: str = ""
    # Its name in Inkscape's list of layers.
    label: str = ""
    shape: shapely.MultiPolygon | None = None
    children: list["Node"] = field(default_factory=list)
    hidden: bool = False

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in the file's order."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.children)

    @cached_property
    def shapes(self) -> int:
        """How many shapes it is or holds."""
        return bool(self.shape) + sum(child.shapes for child in self.children)

    @cached_property
    def named_inside(self) -> int:
        """How many of the nodes below it have a name."""
        return sum(bool(child.name) + child.named_inside for child in self.children)


class Drawing:
    """A parsed SVG file. `root` is its tree of shapes, and `texts` is its lettering."""

    def __init__(self, data: bytes) -> None:
        root = _parsed(data)
        self._by_id = {element.get("id"): element for element in root.iter() if element.get("id")}
        self._class_counts = Counter(name for element in root.iter() for name in _classes(element))
        self._hidden_classes = _hidden_classes(root)
        self._elements = self._points = 0
        self._check_limits(root, ancestors=())
        self.texts: list[Text] = []
        self.root = self._node(root, svg.Matrix(), outermost=True) or Node([])

    def _children(self, element: Element) -> list[Element]:
        """The elements inside this one. For a `<use>`, that is the one that it refers to."""
        if _tag(element) != "use":
            return list(element)
        address = next((value for key, value in element.items() if local_name(key) == "href"), "")
        if address.startswith("#") and address[1:] in self._by_id:
            return [self._by_id[address[1:]]]
        return []

    def _check_limits(self, element: Element, ancestors: tuple[Element, ...]) -> None:
        """Refuses a drawing that is too large with every `<use>` expanded, before any shape is built."""
        if element in ancestors:
            raise Refusal("unreadable", "a <use> in it refers to itself.")
        self._elements += 1
        self._points += _count_points(element)
        if len(ancestors) > limits.MAP_DEPTH:
            raise past_limit("levels of nesting", limits.MAP_DEPTH)
        if self._elements > limits.MAP_ELEMENTS:
            raise past_limit("elements, with every <use> expanded", limits.MAP_ELEMENTS)
        if self._points > limits.MAP_POINTS:
            raise past_limit("points", limits.MAP_POINTS)
        for child in self._children(element):
            self._check_limits(child, (*ancestors, element))

    def _node(
        self, element: Element, matrix: svg.Matrix, outermost: bool = False, in_use: bool = False
    ) -> Node | None:
        """The element as a node, or None if it holds no closed shape. `matrix` is its parent's transform."""
        tag = _tag(element)
        label = next((value for key, value in element.items() if key.endswith("}label")), "")
        node = Node(self._names(element), element.get("id", ""), tidy(label), hidden=self._is_hidden(element))
        try:
            matrix = svg.Matrix(element.get("transform", "")) * matrix
            if tag in ("use", "svg", "symbol") and not outermost:
                matrix = viewport_matrix(element) * matrix
            if tag == "text":
                self._add_text(element, matrix)
            elif tag == "path" or tag in SHAPES:
                node.shape = enclosed_area(element, matrix)
        except BROKEN_ELEMENT:
            return None  # A browser draws nothing for a broken element either.
        if tag in GROUPS or tag == "use" or (in_use and tag == "symbol"):
            children = (self._node(child, matrix, in_use=tag == "use") for child in self._children(element))
            node.children = [child for child in children if child]
        if tag == "use" and node.names:
            # A named copy goes by its own name, and not by those of the original's parts.
            for child in node.children:
                for copied in child.walk():
                    copied.names = []
        return node if node.children or node.shape else None

    def _is_hidden(self, element: Element) -> bool:
        return (
            element.get("display") == "none"
            or bool(UNDISPLAYED.search(element.get("style", "")))
            or not self._hidden_classes.isdisjoint(_classes(element))
        )

    def _names(self, element: Element) -> list[str]:
        """All that a person may have called the element, the likeliest name first."""
        attributes = {local_name(key): value for key, value in element.items()}
        title = next(("".join(child.itertext()) for child in element if _tag(child) == "title"), "")
        candidates = [
            *(attributes.get(key, "") for key in ("name", "data-name", "label", "aria-label", "title")),
            title,
            _id_as_name(attributes.get("id", "")),
            *(name for name in attributes.get("class", "").split() if self._class_counts[name] == 1),
            attributes.get("data-id", ""),
            attributes.get("data-territory", ""),
        ]
        return [name for name in map(tidy, candidates) if name and not MADE_UP.fullmatch(name)]

    def _add_text(self, element: Element, matrix: svg.Matrix) -> None:
        # The position may be on a <tspan> inside the <text>.
        positioned = next((part for part in element.iter() if part.get("x")), element)
        x, y = _first_number(positioned.get("x", "")), _first_number(positioned.get("y", ""))
        if words := tidy(" ".join(element.itertext())):
            self.texts.append(Text(words, shapely.Point(*matrix.point_in_matrix_space((x, y)))))


def tidy(name: str) -> str:
    """A name from a map file, cut down to what can be stored."""
    return squeeze(UNSTORABLE.sub("", name[:1000]))[: limits.NAME].strip()


def _tag(element: Element) -> str:
    return local_name(element.tag)


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _hidden_classes(root: Element) -> set[str]:
    """The classes to which the file's stylesheets give `display: none`."""
    hidden: set[str] = set()
    stylesheets = (element.text or "" for element in root.iter() if _tag(element) == "style")
    for stylesheet in stylesheets:
        for rule in stylesheet.split("}"):
            selectors, _, declarations = rule.partition("{")
            if UNDISPLAYED.search(declarations):
                hidden.update(selector.strip()[1:] for selector in selectors.split(","))
    return hidden


def _id_as_name(element_id: str) -> str:
    """The words in an id. Illustrator spells odd characters in hex, and numbers a repeated name."""
    name = re.sub(r"_x([0-9A-F]{2,4})_", lambda code: chr(int(code[1], 16)), element_id)
    return re.sub(r"_[0-9]+_$", "", name).replace("_", " ")


def _first_number(text: str) -> float:
    found = NUMBER.search(text)
    return float(found[0]) if found else 0.0


def _count_points(element: Element) -> int:
    """About how many points a shape has: two numbers make one, but an `h` or `v` step has only one."""
    data = element.get("d", "") + element.get("points", "")
    _, numbers = NUMBER.subn("", data)
    return (numbers + sum(data.count(step) for step in "hHvV")) // 2


def _parsed(data: bytes) -> Element:
    """The file's `<svg>` element. Refuses a file that is unsafe, too large, or something else."""
    data, declared = NAMESPACE_ENTITY.subn(b"", data)
    if declared:
        data = re.sub(rb"&(ns_\w{1,30});", rb"urn:\1", data)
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
