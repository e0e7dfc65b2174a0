"""Deciding whether a file of results is a table, and finding the columns that only their contents give away."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from campaign import dates, limits, names
from campaign.refusal import Refusal, quoted
from campaign.source import Source
from campaign.tabular import layout as tables
from campaign.tabular.cells import Cell
from campaign.tabular.columns import MOST_HEADERS, matched
from campaign.tabular.layout import Layout, Line
from campaign.tabular.row import SERIALS
from campaign.tabular.workbook import is_workbook
from encounters.importers.result_columns import COLUMNS, settle_columns
from encounters.rules import notation

# A first line that matches this many headers is a table's, and no chatter.
HEADERS_OF_A_TABLE = 3
# Columns are judged by their contents in this many lines, or until this many reports are seen.
LINES_SAMPLED = 2_000
REPORTS_SAMPLED = 30
DATE_WORDS = {"date", "when", "day", "night", "time"}
PLAY_WORDS = {"play", "played", "game", "match"}
NO_NAMES = notation.Glossary(names.MasterIndex([]), {})


def find_table(source: Source) -> Layout | None:
    """The layout of a file that is a table of results. None means that it should be read as text."""
    layouts = tables.candidates(source, COLUMNS)
    if with_sides := [layout for layout in layouts if _has_sides(layout)]:
        layout = tables.best_of(with_sides)
    elif with_reports := [layout for layout in layouts if _take_report_column(layout)]:
        layout = tables.best_of(with_reports)
    else:
        layout = tables.best_of(layouts)
        # "No" and "report" are as likely to be chatter as headers.
        if not is_workbook(source) and len(_names(layout) - {"number", "report"}) < HEADERS_OF_A_TABLE:
            return None
        layout.assign({position: name for position, name in layout.found.items() if name != "report"})
    settle_columns(layout)
    _take_date_column(layout)
    return layout


def _names(layout: Layout) -> set[str]:
    return set(layout.found.values())


def _has_sides(layout: Layout) -> bool:
    found = _names(layout)
    has_both = {"master_a", "master_b"} <= found or {"winner", "loser"} <= found
    return has_both and len(found) >= HEADERS_OF_A_TABLE


def _take_report_column(layout: Layout) -> bool:
    """Makes the layout that of a column of report lines, if it has one. Returns whether it has."""
    holding_reports = (line for line in islice(layout.opening(), LINES_SAMPLED) if _report_positions(line))
    lines = list(islice(holding_reports, REPORTS_SAMPLED))
    if not lines:
        return False
    [(position, _)] = Counter(at for line in lines for at in _report_positions(line)).most_common(1)
    header = _header_above(layout, lines[0], position)
    if layout.separator and not _is_really_separated(layout, header, lines, position):
        return False
    layout.header = header
    found = matched(layout.headers, COLUMNS)
    layout.assign({at: name for at, name in found.items() if name != "report"} | {position: "report"})
    layout.assumed.append(f"Read {_column_called(layout, position)} as report lines.")
    return True


def _report_positions(line: Line) -> list[int]:
    return [
        position
        for position, cell in enumerate(line.cells[:MOST_HEADERS])
        if isinstance(cell, str)
        and cell.count("(") + cell.count("[") >= 2
        and notation.looks_like_result(cell, NO_NAMES)
    ]


def _header_above(layout: Layout, first_report: Line, position: int) -> int:
    """The index of the header over a column of reports, or -1. Above the first report there may also be chatter."""
    scores = {
        index: (len(matched([str(cell) for cell in line.cells], COLUMNS)), sum(map(bool, line.cells)))
        for index, line in enumerate(layout.top)
        if line.number < first_report.number
        and position < len(line.cells)
        and not any(map(_has_date, line.cells[:MOST_HEADERS]))
        and line.cells[position]
    }
    return max(scores, key=scores.__getitem__, default=-1)


def _is_really_separated(layout: Layout, header: int, reports: Sequence[Line], position: int) -> bool:
    """Whether a text is a table, and not a chat or a list whose lines happen to hold the separator."""
    widths = {len(line.cells) for line in reports}
    if len(widths) == 1 and position < min(widths):
        text = layout.source.text()[: tables.OPENING]
        in_quotes = ('"' + str(line.cells[position]).replace('"', '""') for line in reports)
        is_split = min(widths) > 1 or all(len(line.cells) == 1 for line in layout.top)
        if layout.separator in ",;" and is_split and all(cell in text for cell in in_quotes):
            return True
    header_cells = layout.top[header].cells if header >= 0 else []
    if layout.separator in "\t|":
        # A list may have one tab in each line, after its bullet or its date.
        is_grid = min(widths) > 2 and all(len(line.cells) in widths for line in layout.top)
        return is_grid or (min(widths) > 1 and len(header_cells) >= max(widths))
    # A chat is full of commas, so with those the header must also be a known one.
    is_headed = layout.separator == ";" or bool(matched([str(cell) for cell in header_cells], COLUMNS))
    return is_headed and len(header_cells) > 1 and widths == {len(header_cells)}


def _take_date_column(layout: Layout) -> None:
    """Takes an unknown column that is mostly dates. Otherwise its games would all be dated today.

    A form's timestamp is when it was sent, so it gives way to a question such as "When did you play?".
    """
    headers = [set(names.words(header[: limits.NAME])) for header in layout.headers[:MOST_HEADERS]]
    known = next((position for position, name in layout.found.items() if name == "date"), None)
    if known is not None and headers[known] != {"timestamp"}:
        return
    lines = [line for line in layout.top[layout.header + 1 :] if sum(map(bool, line.cells)) > 1]
    for position in sorted(range(len(headers)), key=lambda at: not headers[at] & PLAY_WORDS):
        if position in layout.found or (known is not None and not headers[position] & PLAY_WORDS):
            continue
        cells = [line.cells[position] for line in lines if any(line.cells[position : position + 1])]
        # Only under a header that speaks of a date is a bare number a spreadsheet's count of days.
        is_date = _may_be_a_date if headers[position] & DATE_WORDS else is_whole_date
        if 2 * sum(map(is_date, cells)) > len(cells):
            others = {at: name for at, name in layout.found.items() if at != known}
            layout.assign(others | {position: "date"})
            layout.assumed.append(f"Read {_column_called(layout, position)} as the date played.")
            return


def _may_be_a_date(cell: Cell) -> bool:
    text = str(cell)[: limits.NAME]
    is_serial = text[:5].isdecimal() and int(text[:5]) in SERIALS
    return is_serial or is_whole_date(cell) or bool(dates.YEARLESS.fullmatch(text))


def is_whole_date(cell: Cell) -> bool:
    """Whether a cell is a date with its year."""
    if not isinstance(cell, str):
        return isinstance(cell, dt.date)
    try:
        return not cell.isdigit() and bool(dates.read(cell[: limits.NAME]))
    except Refusal:
        return False


def _has_date(cell: Cell) -> bool:
    return is_whole_date(cell) or bool(dates.DATE.search(str(cell)[: limits.NAME]))


def _column_called(layout: Layout, position: int) -> str:
    header = layout.headers[position]
    return f"the column {quoted(header)}" if header else f"column {position + 1}"
