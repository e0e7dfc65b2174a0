"""Fitting anyone's words into the room that a card has for them. Lengths are in pixels."""

import unicodedata
from html import escape
from typing import NamedTuple

from encounters.presenters.cards.wording import printed
from territories.geometry import lettering
from territories.maps.inks import INK
from territories.maps.png import BEYOND_THE_FONT

LEADING = 1.14
# How far a line's baseline is below its top, in font sizes.
ASCENT = 0.86
# One letter that the bundled font lacks may have its whole line drawn in a system font, which is this much wider.
FALLBACK_SPREAD = 1.3
# What is assumed of such a letter, in font sizes: of an alphabet's, and of an ideograph or a symbol.
NARROW_ADVANCE, WIDE_ADVANCE = 0.75, 1.25
RIGHT_TO_LEFT_MARK = "\u200f"


class Paragraph(NamedTuple):
    lines: tuple[str, ...]
    size: int

    @property
    def height(self) -> int:
        return round(len(self.lines) * self.size * LEADING)

    def drawn(self, x: int = 0, top: int = 0, fill: str = INK) -> str:
        return "".join(
            text(line, x, top + self.size * (ASCENT + index * LEADING), self.size, fill)
            for index, line in enumerate(self.lines)
        )


def text(words: str, x: float, baseline: float, size: int, fill: str = INK, anchor: str = "start") -> str:
    place = f'x="{x:.0f}" y="{baseline:.0f}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}" fill="{fill}">{escape(words)}</text>'


def width(words: str, size: float) -> float:
    """Never less than the words will take, whichever font draws them."""
    foreign = BEYOND_THE_FONT.findall(words)
    if not foreign:
        return size * lettering.width(words)
    familiar = lettering.width(BEYOND_THE_FONT.sub("", words))
    return size * (FALLBACK_SPREAD * familiar + sum(map(_assumed_advance, foreign)))


def _assumed_advance(character: str) -> float:
    category = unicodedata.category(character)
    if category in ("Mn", "Cf"):
        return 0
    is_narrow = category.startswith("L") and unicodedata.east_asian_width(character) not in "WF"
    return NARROW_ADVANCE if is_narrow else WIDE_ADVANCE


def fitted(words: str, room: float, height: float, largest: int, smallest: int) -> Paragraph:
    """The words as large as they fit. Only at the smallest size is a word broken, or the end cut off."""
    for size in range(largest, smallest - 1, -2):
        breaks_no_word = all(width(word, size) <= room for word in words.split(" "))
        if breaks_no_word and Paragraph(_wrapped(words, room, size), size).height <= height:
            return Paragraph(_balanced(words, room, size), size)
    lines = _wrapped(words, room, smallest)
    most = max(1, int(height / (smallest * LEADING)))
    if len(lines) > most:
        lines = (*lines[: most - 1], _shortened(" ".join(lines[most - 1 : most + 1]), room, smallest))
    return Paragraph(lines, smallest)


def one_line(words: str, room: float, largest: int, smallest: int) -> tuple[str, int]:
    """The words and their size: as large as they fit, and cut short if they do not at the smallest."""
    words = printed(words)
    size = max(smallest, min(largest, int(room / max(width(words, 1), 1))))
    return (words if width(words, size) <= room else _shortened(words, room, size)), size


def _shortened(words: str, room: float, size: int) -> str:
    # After words that read from the right, the mark keeps the ellipsis at their end, which is on the left.
    reads_from_the_right = unicodedata.bidirectional(words[0]) in ("R", "AL")
    ending = f"…{RIGHT_TO_LEFT_MARK}" if reads_from_the_right else "…"
    return words[: _longest_start(words, room, size, ending)].rstrip() + ending


def _balanced(words: str, room: float, size: int) -> tuple[str, ...]:
    """On as few lines as the room allows, of much the same length, so that no short word is left by itself."""
    lines = _wrapped(words, room, size)
    longest_word = max(width(word, size) for word in words.split(" "))
    while len(lines) > 1 and (narrower := max(width(line, size) for line in lines) - 1) >= longest_word:
        if len(evener := _wrapped(words, narrower, size)) > len(lines):
            break
        lines = evener
    return lines


def _wrapped(words: str, room: float, size: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in words.split(" "):
        if lines and width(longer := f"{lines[-1]} {word}", size) <= room:
            lines[-1] = longer
            continue
        rest = word
        while rest:
            end = max(1, _longest_start(rest, room, size))
            lines.append(rest[:end])
            rest = rest[end:]
    return tuple(lines)


def _longest_start(words: str, room: float, size: int, ending: str = "") -> int:
    """How many of the first characters fit before the `ending`."""
    if width(words + ending, size) <= room:
        return len(words)
    return next(count - 1 for count in range(1, len(words) + 1) if width(words[:count] + ending, size) > room)
