"""Rows of a text that have more cells than its header, as when a comma in a buff is not quoted.

The table reader refuses such a file whole. Here each is cut to the header's width, so that it can be mended.
"""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from campaign import limits
from campaign.refusal import Refusal, quoted
from campaign.tabular.cells import as_texts
from campaign.tabular.layout import Layout, Line
from campaign.tabular.separated import split


class LongRow(NamedTuple):
    refusal: Refusal
    # The last column with the surplus cells joined to it, if that column is read. This is the likeliest mend.
    rejoined: dict[str, str]


class CutTable(NamedTuple):
    layout: Layout
    # By row number.
    long_rows: dict[int, LongRow]


def cut_to_width(layout: Layout) -> CutTable:
    if not layout.separator or layout.header < 0:
        return CutTable(layout, {})
    source, separator, width = layout.source, layout.separator, len(layout.headers)
    first_row = layout.header + 1
    # One row past the limit is enough for the layout to refuse a file that is too long.
    lines = list(islice(split(source, source.text(), separator), first_row + limits.ROWS + 1))
    long_rows = {}
    for index, (number, cells) in enumerate(lines[first_row:], first_row):
        if any(cells[width:]) and any(cells[:width]):
            surplus = f"{separator} ".join(filter(None, as_texts(cells[width:])))
            message = (
                f"It has {len(cells)} cells, but the header has {width}, so {quoted(surplus)} is left over. "
                f"Put a text that holds {quoted(separator)} in double quotes, or retype the row's cells."
            )
            last = layout.found.get(width - 1)
            joined = f"{cells[width - 1]}{separator} {surplus}" if cells[width - 1] else surplus
            long_rows[number] = LongRow(Refusal("unreadable", message), {last: joined} if last else {})
            lines[index] = Line(number, cells[:width])
    return CutTable(replace(layout, separator="", cells=lines), long_rows)
