"""Fitting a territory's label into the room that its shape has, measured in the bundled font."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations, pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

FONT = str(files("campaign") / "static/salted/vollkorn.ttf")
# The distance from one line to the next, in font sizes.
LEADING = 1.08
# Spare width, for a viewer that falls back on another font.
SLACK = 1.05
MEASURING_SIZE = 200
# Chinese, Japanese and Korean letters and emoji start here. The font lacks them, so their width is assumed.
FIRST_WIDE_CHARACTER = "\u2e80"
WIDE_ADVANCE = 1.1
MOST_WORDS = 12
MOST_LINES = 3

Lines = tuple[str, ...]


class Room(NamedTuple):
    """A rectangle inside a shape. `x` and `y` are its centre."""

    x: int
    y: int
    width: int
    height: int


class Label(NamedTuple):
    """Lines of text in one font size. `x` and `y` are their centre."""

    x: int
    y: int
    size: int
    lines: Lines


@cache
def _font() -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(FONT, MEASURING_SIZE)


@lru_cache(maxsize=4096)
def _advance(character: str) -> float:
    if character >= FIRST_WIDE_CHARACTER:
        return WIDE_ADVANCE
    return _font().getlength(character) / MEASURING_SIZE


def width(text: str) -> float:
    """How wide the text is, in font sizes."""
    return SLACK * sum(map(_advance, text))


def _widest(lines: Lines) -> float:
    return max(map(width, lines))


def shortened(text: str, room: float) -> str:
    """The text, cut short with an ellipsis if it is more than `room` font sizes wide."""
    while width(text) > room and len(text) > 2:
        text = text[:-2].rstrip() + "…"
    return text


@lru_cache(maxsize=16384)
def fit(rooms: tuple[Room, ...], layouts: tuple[Lines, ...], most: int) -> Label:
    """The layout and room that allow the largest font size, up to `most`. Of equals, the earliest."""
    labels = []
    for lines in layouts:
        for x, y, room_width, room_height in rooms:
            size = min(most, room_width / _widest(lines), room_height / (LEADING * len(lines)))
            labels.append(Label(x, y, int(size), lines))
    return max(labels, key=lambda label: label.size)


@lru_cache(maxsize=4096)
def wrappings(name: str) -> tuple[Lines, ...]:
    """The name on one, two and three lines, each as narrow as it can be."""
    words = name.split()
    if len(words) > MOST_WORDS:
        words = words[:MOST_WORDS]
        words[-1] += "…"
    line_counts = range(1, min(MOST_LINES, len(words)) + 1)
    return tuple(min(_ways_to_wrap(words, count), key=_widest) for count in line_counts)


def _ways_to_wrap(words: Sequence[str], line_count: int) -> Iterator[Lines]:
    for cuts in combinations(range(1, len(words)), line_count - 1):
        yield tuple(" ".join(words[start:end]) for start, end in pairwise((0, *cuts, len(words))))
