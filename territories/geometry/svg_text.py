"""Reading an SVG `<text>` as the words that a viewer sees, however it is cut into spans."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from territories.geometry.svg_shapes import local_name
from territories.geometry.svg_style import Style, Stylesheet, length

SPANS = ("tspan", "textPath", "a")
# These are in font sizes. A span that moves up or down by more than the first starts a line, and one that
# moves by more than the second starts another label.
NEW_LINE, NEW_LABEL = 0.6, 3
# Few words are wider than this for each letter, so a span that starts further on follows a gap.
WIDE_LETTER = 0.8


class Run(NamedTuple):
    """Characters that follow each other, and the position that was last set before them."""

    characters: str
    x: float
    y: float
    style: Style
    starts_line: bool


@dataclass
class Phrase:
    """One label. Its position is in the coordinates of its `<text>`."""

    x: float
    y: float
    is_hidden: bool
    font_size: float
    parts: list[str] = field(default_factory=list)


@dataclass
class Pen:
    """The position that was last set, as the spans are read in order."""

    x: float = 0
    y: float = 0
    starts_line: bool = False

    def move(self, element: Element, font_size: float) -> None:
        if x := element.get("x"):
            self.x = length(x, font_size)
        if y := element.get("y"):
            self.y = length(y, font_size)
        self.y += length(element.get("dy", ""), font_size)
        # Inkscape marks each line, and may give it no position.
        self.starts_line |= any(
            local_name(key) == "role" and value == "line" for key, value in element.items()
        )

    def write(self, characters: str, style: Style) -> Run:
        run = Run(characters, self.x, self.y, style, self.starts_line)
        self.starts_line = False
        return run


def phrases(text: Element, style: Style, stylesheet: Stylesheet) -> list[Phrase]:
    """The labels in a `<text>` that has this style: usually one, unless its spans lie far apart."""
    runs = list(_runs(text, style, stylesheet, Pen()))
    shown = [run for run in runs if not run.style.is_hidden]
    return _gathered(shown) + _gathered([run for run in runs if run.style.is_hidden])


def _runs(element: Element, style: Style, stylesheet: Stylesheet, pen: Pen) -> Iterator[Run]:
    pen.move(element, style.font_size)
    if element.text:
        yield pen.write(element.text, style)
    for child in element:
        if local_name(child.tag) in SPANS:
            yield from _runs(child, stylesheet.style_of(child, style), stylesheet, pen)
        if child.tail:
            yield pen.write(child.tail, style)


def _gathered(runs: list[Run]) -> list[Phrase]:
    found: list[Phrase] = []
    # The last run that set a position, and how many characters have been written from there.
    placed, written = None, 0
    for run in runs:
        if run.characters.isspace():
            if found:
                found[-1].parts.append(" ")
                written += 1
            continue
        joint = _joint(placed, written, run) if placed else None
        if joint is None:
            found.append(Phrase(run.x, run.y, run.style.is_hidden, run.style.font_size))
        elif not found[-1].parts[-1].endswith("-"):
            found[-1].parts.append(joint)
        found[-1].parts.append(run.characters)
        if placed is None or (run.x, run.y) != (placed.x, placed.y):
            placed, written = run, 0
        written += len(run.characters)
    return found


def _joint(placed: Run, written: int, run: Run) -> str | None:
    """What comes between a run and the text before it: nothing, a space, or None if it is another label."""
    size = max(placed.style.font_size, run.style.font_size)
    across, down = (run.x - placed.x) / size, abs(run.y - placed.y) / size
    if down > NEW_LABEL or abs(across) > written + len(run.characters) * (across < 0) + NEW_LABEL:
        return None
    goes_back = run.x <= placed.x and down > NEW_LINE / 4
    follows_gap = written > 1 and across > written * WIDE_LETTER
    return " " if run.starts_line or down > NEW_LINE or goes_back or follows_gap else ""
