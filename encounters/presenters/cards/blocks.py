"""What a card's column of words is made of. Each block draws itself from its own top left corner."""

from html import escape
from typing import NamedTuple

from encounters.presenters.cards.typesetting import fitted, one_line, text, width
from territories.maps.document import Section
from territories.maps.draw import Tint
from territories.maps.inks import INK, OXBLOOD, PAPER

COLUMN = 524
FAINT = "#5a5042"
RULE = "#d3c6ab"
WASH = "#eee2c6"
# A chat shows a card at about a third of its size, so nothing smaller than this can be read there.
SMALLEST = 26


class Headline(NamedTuple):
    """It is as large as the room that the other blocks leave."""

    words: str
    largest: int = 76
    fill: str = INK

    def drawn(self, room: int) -> Section:
        paragraph = fitted(self.words, COLUMN, room, self.largest, smallest=32)
        return Section(paragraph.drawn(fill=self.fill), paragraph.height)


class Note(NamedTuple):
    words: str
    height: int = 40
    fill: str = FAINT
    largest: int = 34

    def drawn(self) -> Section:
        paragraph = fitted(self.words, COLUMN, self.height, self.largest, smallest=SMALLEST)
        return Section(paragraph.drawn(fill=self.fill), paragraph.height)


class Contender(NamedTuple):
    """One side of a game. The winner's VP are picked out."""

    tint: Tint
    note: str
    vp: int
    won: bool

    def drawn(self) -> Section:
        vp = text(str(self.vp), COLUMN, 86, 100, OXBLOOD if self.won else FAINT, "end")
        room = COLUMN - 72 - width(str(self.vp), 100) - 10
        name, size = one_line(self.tint.name, room, largest=50, smallest=30)
        note, note_size = one_line(self.note, room, largest=30, smallest=SMALLEST)
        words = text(name, 72, 52, size) + text(note, 72, 90, note_size, FAINT)
        return Section(_badge(self.tint, 28, 54, 28) + words + vp + _rule(116), 116)


class Ranked(NamedTuple):
    rank: int
    tint: Tint
    control: str


class Table(NamedTuple):
    """The top of the standings. Its badges are the key to the map."""

    rows: tuple[Ranked, ...]

    def drawn(self) -> Section:
        parts = []
        for index, (rank, tint, control) in enumerate(self.rows):
            top = index * 56
            name, size = one_line(tint.name, COLUMN - 100 - width(control, 32), 34, SMALLEST)
            parts += [
                _rule(top),
                text(str(rank), 0, top + 39, 32, OXBLOOD),
                _badge(tint, 54, top + 28, 21),
                text(name, 88, top + 39, size),
                text(control, COLUMN, top + 39, 32, anchor="end"),
            ]
        return Section("".join(parts), 56 * len(self.rows))


class Scoreline(NamedTuple):
    first: Tint
    score: str
    second: Tint

    def __str__(self) -> str:
        return f"{self.first.name} {self.score} {self.second.name}"


class Results(NamedTuple):
    """Names and scores are set apart, so that names which read from the right cannot turn a score round."""

    rows: tuple[Scoreline, ...]

    def drawn(self) -> Section:
        middle, parts = COLUMN / 2, []
        half_a_score = max((width(row.score, 30) for row in self.rows), default=0) / 2 + 10
        room = middle - half_a_score - 24
        for index, row in enumerate(self.rows):
            top = index * 46
            first, first_size = one_line(row.first.name, room, SMALLEST + 2, SMALLEST - 4)
            second, second_size = one_line(row.second.name, room, SMALLEST + 2, SMALLEST - 4)
            parts += [
                _rule(top),
                _dot(row.first.colour, 10, top + 24, 9),
                _dot(row.second.colour, COLUMN - 10, top + 24, 9),
                text(first, middle - half_a_score, top + 33, first_size, anchor="end"),
                text(row.score, middle, top + 33, 30, OXBLOOD, "middle"),
                text(second, middle + half_a_score, top + 33, second_size),
            ]
        return Section("".join(parts), 46 * len(self.rows))


class Figure(NamedTuple):
    value: str
    label: str


class Figures(NamedTuple):
    """A row of large numbers, each over its label."""

    figures: tuple[Figure, ...]

    def drawn(self) -> Section:
        gaps = 26 * (len(self.figures) - 1)
        size = 58
        while size > SMALLEST and sum(self._widths(size)) + gaps > COLUMN:
            size -= 2
        widths = self._widths(size)
        gap = min(64, (COLUMN - sum(widths)) / max(1, len(widths) - 1))
        x, parts = 0.0, [_rule(0)]
        for (value, label), taken in zip(self.figures, widths, strict=True):
            parts += [text(value, x, 64, size, OXBLOOD), text(label, x, 98, SMALLEST, FAINT)]
            x += taken + gap
        return Section("".join(parts), 104)

    def _widths(self, size: int) -> list[float]:
        return [max(width(value, size), width(label, SMALLEST)) for value, label in self.figures]


class Form(NamedTuple):
    """The letter of each of the latest results, as a Master's page shows them."""

    letters: str

    def drawn(self) -> Section:
        inks = {"W": (OXBLOOD, OXBLOOD, PAPER), "D": (WASH, INK, INK), "L": (PAPER, FAINT, FAINT)}
        parts = [_rule(0)]
        for index, letter in enumerate(self.letters):
            (fill, edge, ink), x = inks[letter], 1 + index * 66
            parts += [
                f'<rect x="{x}" y="19" width="56" height="56" fill="{fill}" stroke="{edge}" stroke-width="2"/>',
                text(letter, x + 28, 59, 34, ink, "middle"),
            ]
        parts.append(text("latest first", 66 * len(self.letters) + 8, 56, SMALLEST, FAINT))
        return Section("".join(parts), 76)


Block = Headline | Note | Contender | Table | Results | Figures | Form
# The first of these, and all that follows it, stands at the foot of the column.
FOOT = (Table, Results, Figures)


def _rule(y: int) -> str:
    return f'<path d="M0 {y}h{COLUMN}" stroke="{RULE}" stroke-width="2"/>'


def _badge(tint: Tint, x: int, y: int, radius: int) -> str:
    """A Master's colour, with their initials."""
    size = min(radius, int(1.7 * radius / max(width(tint.initials, 1), 1)))
    ink = PAPER if _is_dark(tint.colour) else INK
    return _dot(tint.colour, x, y, radius) + text(tint.initials, x, y + size * 0.34, size, ink, "middle")


def _dot(colour: str, x: int, y: int, radius: int) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{escape(colour)}" stroke="{INK}" stroke-width="2"/>'


def _is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return 0.299 * red + 0.587 * green + 0.114 * blue < 120
