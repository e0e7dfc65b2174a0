"""Joining the lines of a label that a drawing keeps as separate `<text>` elements."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from territories.geometry.numbering import split_number
from territories.geometry.svg_tree import Text, tidy

# The next line of a label is between these many font sizes further down.
LEAST_DROP, MOST_DROP = 0.5, 2
# A line that is this many times smaller or larger than the one above is a caption, and no part of the name.
MOST_SIZE_RATIO = 1.5
# Centred lines start apart by about this many font sizes for each letter of the longer.
INDENT_A_LETTER = 0.4


class Offset(NamedTuple):
    """Where one text lies from another, in the other's font sizes and along its lines."""

    across: float
    down: float


def labels_among(texts: Sequence[Text]) -> list[str]:
    """The words of each label, in the file's order. A number on a line of its own is a label by itself."""
    stacks: list[list[Text]] = []
    for text in sorted(texts, key=lambda text: _offset(texts[0], text).down):
        # An outlined label is drawn twice.
        if any(_is_copy(line, text) for stack in stacks for line in stack):
            continue
        if above := next((stack for stack in stacks if _is_next_line(stack[-1], text)), None):
            above.append(text)
        else:
            stacks.append([text])
    stacks.sort(key=lambda stack: min(map(texts.index, stack)))
    return [
        tidy("".join(line.words if line.words.endswith("-") else f"{line.words} " for line in stack))
        for stack in stacks
    ]


def lines_of(label: str) -> Iterator[str]:
    """Each run of a label's words that may have been one of its lines."""
    words = re.findall(r"[^ -]*[ -]|[^ -]+", label)
    return ("".join(words[start:end]).strip() for start, end in combinations(range(len(words) + 1), 2))


def _offset(origin: Text, text: Text) -> Offset:
    x, y = text.anchor.x - origin.anchor.x, text.anchor.y - origin.anchor.y
    down_x, down_y = origin.down
    size_squared = down_x * down_x + down_y * down_y or math.inf
    return Offset((x * down_y - y * down_x) / size_squared, (x * down_x + y * down_y) / size_squared)


def _is_copy(line: Text, text: Text) -> bool:
    return line.words == text.words and math.hypot(*_offset(line, text)) < LEAST_DROP


def _is_next_line(above: Text, text: Text) -> bool:
    if not (split_number(above.words).name and split_number(text.words).name):
        return False
    smaller, larger = sorted(math.hypot(*line.down) for line in (above, text))
    across, down = _offset(above, text)
    return (
        larger <= MOST_SIZE_RATIO * smaller
        and LEAST_DROP <= down <= MOST_DROP
        and abs(across) <= 1 + INDENT_A_LETTER * max(len(above.words), len(text.words))
    )
