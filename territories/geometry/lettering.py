"""Fitting a territory's label into the room that its shape has, measured in the bundled font."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations, pairwise
from typing import Any, NamedTuple

FONT = str(files("campaign") / "static/salted/vollkorn.ttf")
LEADING = 1.08
# Spare width, for a viewer that falls back on another font.
SLACK = 1.05

# A rectangle inside a shape: its centre, width and height.
Room = tuple[int, int, int, int]


class Label(NamedTuple):
    x: int
    y: int
    size: int
    lines: tuple[str, ...]


@cache
def _font() -> Any:
    from PIL import ImageFont

    return ImageFont.truetype(FONT, 200)


@lru_cache(maxsize=4096)
def _advance(character: str) -> float:
    return 1.1 if character >= "\u2e80" else _font().getlength(character) / 200


def width(text: str) -> float:
    """In font sizes."""
    return SLACK * sum(map(_advance, text))


def shortened(text: str, room: float) -> str:
    while width(text) > room and len(text) > 2:
        text = text[:-2].rstrip() + "…"
    return text


@lru_cache(maxsize=16384)
def fit(rooms: tuple[Room, ...], layouts: tuple[tuple[str, ...], ...], most: int) -> Label:
    """The largest of the layouts in any of the rooms. Of equals, the earliest."""
    labels = (
        Label(x, y, int(min(most, across / max(map(width, lines)), down / (LEADING * len(lines)))), lines)
        for lines in layouts
        for x, y, across, down in rooms
    )
    return max(labels, key=lambda label: label.size)


@lru_cache(maxsize=4096)
def wrappings(name: str) -> tuple[tuple[str, ...], ...]:
    """The name on one, two and three lines, each as narrow as it can be."""
    words = name.split()[:12]
    words[-1] += "…" if len(name.split()) > 12 else ""

    def on(lines: int) -> Iterator[tuple[str, ...]]:
        for cuts in combinations(range(1, len(words)), lines - 1):
            yield tuple(" ".join(words[start:end]) for start, end in pairwise((0, *cuts, len(words))))

    return tuple(
        min(on(n), key=lambda lines: max(map(width, lines))) for n in range(1, min(3, len(words)) + 1)
    )
