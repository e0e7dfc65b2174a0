"""An SVG file as a tree of closed shapes and their names. None of its markup is kept."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely
import svgelements as svg

from campaign import limits
from campaign.refusal import Refusal
from campaign.text import UNSTORABLE, squeeze
from territories.geometry.numbering import split_number
from territories.geometry.regions import past_limit
from territories.geometry.svg_parse import parsed
from territories.geometry.svg_shapes import (
    NUMBER,
    SHAPES,
    enclosed_area,
    local_name,
    middle_of,
    own_matrix,
    viewport_matrix,
)
from territories.geometry.svg_style import Style, Stylesheet
from territories.geometry.svg_text import phrases

GROUPS = ("svg", "g", "a", "switch")
# The ids and classes that drawing programs make up.
MADE_UP = re.compile(
    r"(path|rect|rectangle|g|group|polygon|polyline|circle|ellipse|use|svg|layer|shape|vector|xmlid|svgid|st|cls|fil|str)"
    r"[-_ ]*[0-9][-_0-9]*|path|vector|group|shape",
    re.IGNORECASE,
)
BARE_NUMBER = re.compile(r"[0-9]+(?:\.0*)?")
# How many characters a drawing may have with every <use> expanded.
MOST_CHARACTERS = 2 * limits.FILE_BYTES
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
    is_hidden: bool = False
    # The step, in the drawing, that goes one font size down from a line towards the next.
    down: tuple[float, float] = (0, Style().font_size)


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
    # A group is hidden if all of its shapes are.
    hidden: bool = False
    # Its territory's number, from `data-territory` or `data-number`.
    number: int | None = None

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
        root = parsed(data)
        self._by_id = {element.get("id"): element for element in root.iter() if element.get("id")}
        self._class_counts = Counter(name for element in root.iter() for name in _classes(element))
        self._elements = self._points = self._characters = 0
        self._check_limits(root, ancestors=())
        self._middle_of = cache(middle_of)
        self.stylesheet = Stylesheet(root)
        self.texts: list[Text] = []
        # The name of each element that gives no shape, or an empty one where it has none.
        self.lines: list[str] = []
        self.pictures: list[str] = []
        self.damaged: list[str] = []
        self.root = self._node(root, svg.Matrix(), Style(), outermost=True) or Node([])

    def _children(self, element: Element) -> list[Element]:
        """The elements inside this one. For a `<use>`, that is the one that it refers to."""
        if _tag(element) != "use":
            return list(element)
        return self._referred_to(element)

    def _referred_to(self, element: Element) -> list[Element]:
        address = next((value for key, value in element.items() if local_name(key) == "href"), "")
        if address.startswith("#") and address[1:] in self._by_id:
            return [self._by_id[address[1:]]]
        return []

    def _check_limits(self, element: Element, ancestors: tuple[Element, ...]) -> None:
        """Refuses a drawing that is too large with every `<use>` expanded, before any shape is built."""
        if element in ancestors:
            raise Refusal("unreadable", "a <use> in it refers to itself.")
        self._elements += 1
        self._characters += _count_characters(element)
        if self._characters > MOST_CHARACTERS:
            raise past_limit("characters, with every <use> expanded", MOST_CHARACTERS)
        self._points += _count_points(element)
        if len(ancestors) > limits.MAP_DEPTH:
            raise past_limit("levels of nesting", limits.MAP_DEPTH)
        if self._elements > limits.MAP_ELEMENTS:
            raise past_limit("elements, with every <use> expanded", limits.MAP_ELEMENTS)
        if self._points > limits.MAP_POINTS:
            raise past_limit("points", limits.MAP_POINTS)
        # What is written inside a <use> is not drawn, but its title is read.
        for child in dict.fromkeys([*element, *self._children(element)]):
            self._check_limits(child, (*ancestors, element))

    def _node(
        self,
        element: Element,
        matrix: svg.Matrix,
        style: Style,
        outermost: bool = False,
        in_use: bool = False,
    ) -> Node | None:
        """The element as a node, or None if it holds no closed shape. `matrix` and `style` are its parent's."""
        tag, style = _tag(element), self.stylesheet.style_of(element, style)
        label = next((value for key, value in element.items() if key.endswith("}label")), "")
        node = Node(self._names(element), element.get("id", ""), tidy(label), number=_number(element))
        try:
            matrix = own_matrix(element) * matrix
            if tag in ("use", "svg", "symbol") and not outermost:
                matrix = viewport_matrix(element) * matrix
            if tag == "text":
                self._add_text(element, matrix, style)
            elif tag == "path" or tag in SHAPES:
                # SVG fills black by default, but an open path with neither a fill nor a name is meant as a line.
                node.shape = enclosed_area(element, matrix, style.is_filled and bool(style.fill or node.name))
        except BROKEN_ELEMENT:
            self.damaged.append(node.name)
            return None
        if tag == "image":
            self.pictures.append(node.name)
        elif not node.shape and (tag in ("path", "line") or tag in SHAPES):
            self.lines.append(node.name)
        if tag in GROUPS or tag == "use" or (in_use and tag == "symbol"):
            children = (
                self._node(child, matrix, style, in_use=tag == "use") for child in self._children(element)
            )
            node.children = [child for child in children if child]
        node.hidden = style.is_hidden if node.shape else all(child.hidden for child in node.children)
        if tag == "use" and node.names:
            # A named copy goes by its own name, and not by those of the original's parts.
            for child in node.children:
                for copied in child.walk():
                    copied.names = []
        return node if node.children or node.shape else None

    def _names(self, element: Element) -> list[str]:
        """All that a person may have called the element, the likeliest name first."""
        attributes = {local_name(key): value for key, value in element.items()}
        title = next(("".join(child.itertext()) for child in element if _tag(child) == "title"), "")
        # A bare number here only counts the file's shapes.
        data_id = attributes.get("data-id", "").strip()
        candidates = [
            *(attributes.get(key, "") for key in ("name", "data-name", "label", "aria-label", "title")),
            title,
            _id_as_name(attributes.get("id", "")),
            *(name for name in attributes.get("class", "").split() if self._class_counts[name] == 1),
            "" if BARE_NUMBER.fullmatch(data_id) else data_id,
            attributes.get("data-territory", ""),
        ]
        return [name for name in map(tidy, candidates) if name and not MADE_UP.fullmatch(name)]

    def _add_text(self, element: Element, matrix: svg.Matrix, style: Style) -> None:
        paths = [path for part in element if _tag(part) == "textPath" for path in self._referred_to(part)]
        for phrase in phrases(element, style, self.stylesheet):
            place = self._middle_of(paths[0]) if paths and _tag(paths[0]) == "path" else (phrase.x, phrase.y)
            if words := tidy(squeeze("".join(phrase.parts))):
                anchor = shapely.Point(*matrix.point_in_matrix_space(place))
                down = (matrix.c * phrase.font_size, matrix.d * phrase.font_size)
                self.texts.append(Text(words, anchor, phrase.is_hidden, down))


def tidy(name: str) -> str:
    """A name from a map file, cut down to what can be stored."""
    return squeeze(UNSTORABLE.sub("", name[:1000]))[: limits.NAME].strip()


def _tag(element: Element) -> str:
    return local_name(element.tag)


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _number(element: Element) -> int | None:
    stated = (split_number(tidy(element.get(key, ""))).number for key in ("data-territory", "data-number"))
    return next((number for number in stated if number is not None), None)


def _id_as_name(element_id: str) -> str:
    """The words in an id. Illustrator spells odd characters in hex, and numbers a repeated name."""
    name = re.sub(r"_x([0-9A-F]{2,4})_", lambda code: chr(int(code[1], 16)), element_id)
    return re.sub(r"_[0-9]+_$", "", name).replace("_", " ")


def _count_characters(element: Element) -> int:
    """An embedded picture is never read, so it counts for nothing."""
    values = [
        value for key, value in element.items() if _tag(element) != "image" or local_name(key) != "href"
    ]
    return sum(map(len, [*element.keys(), *values, element.text or "", element.tail or ""]))


def _count_points(element: Element) -> int:
    """About how many points a shape has: two numbers make one, but an `h` or `v` step has only one."""
    data = element.get("d", "") + element.get("points", "")
    _, numbers = NUMBER.subn("", data)
    return (numbers + sum(data.count(step) for step in "hHvV")) // 2
