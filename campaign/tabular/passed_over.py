"""Knowing the rows of a table that hold none of its data, and saying which they were."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from campaign.refusal import listed, quoted
from campaign.tabular.cells import Cell, Line, fault_in
from campaign.tabular.row import UNTICKED

RULE = re.compile(r"[-=+:_| –—─-╿]+")
TOTAL = re.compile(
    r"(?:(?:grand |sub[- ]?)?totals?|sum|average|count|summe|gesamt|totaal|totale|totaux|totalt|suma|summa|razem)"
    r"(?: (?:of )?(?:games|played|vps?|points|territories|masters|held|salted|so far))*"
    r" ?[:=]?(?: ?\(?[0-9]+\)?(?: [a-z]+)?)?",
    re.IGNORECASE,
)
# These label a total, but could also be what a Master or a territory is called.
ALSO_NAMES = {"count", "sum", "average", "summe", "suma", "summa"}
# As a spreadsheet labels the total of a group: "Fenside Total".
GROUP_TOTAL = re.compile(r".+ (?:sub-?)?totals?:?", re.IGNORECASE)
FIGURE = re.compile(r"[-–+]?[0-9][-–0-9.,:/% ]*(?:[a-z]+)?|[-–—]", re.IGNORECASE)
LONGEST_LABEL = 60
MOST_RUNS_LISTED = 12
MOST_REASONS = 30


class PassedRow(NamedTuple):
    """A row that holds none of the table's data."""

    number: int
    # What it is instead, in words such as "a total".
    reason: str
    # The text of its only filled cell, if it has just one.
    heading: str = ""


def reason_to_pass(line: Line, read: Mapping[str, Cell]) -> str:
    """Why a line under the header is no data, or empty if it is. `read` are its cells by column name."""
    cells = [cell for cell in line.cells if cell]
    if all(isinstance(cell, str) and RULE.fullmatch(cell) for cell in cells):
        return "a ruled line"
    if _is_total([cell for cell in cells if not _is_unticked(cell)], read.get("name", "")):
        return "a total"
    values = [cell for cell in read.values() if cell]
    if not values:
        return f"{shown(line)}, in no column that is read"
    return "only empty tick boxes" if all(map(_is_unticked, values)) else ""


def is_total_label(text: str, is_a_name: bool = False) -> bool:
    """Whether a cell reads like "Total" or "Sum of VP". `is_a_name` says that it is in a column of names."""
    return bool(TOTAL.fullmatch(text)) and not (is_a_name and text.lower() in ALSO_NAMES)


def heading_in(line: Line) -> str:
    """The text of the line's only filled cell, or empty. An empty tick box does not count as filled."""
    only: Cell = ""
    for cell in line.cells:
        if cell and not _is_unticked(cell):
            if only:
                return ""
            only = cell
    return "" if fault_in(only) else str(only)


def shown(line: Line) -> str:
    """The start of a line, in quotes."""
    return quoted(", ".join(str(cell)[:LONGEST_LABEL] for cell in line.cells[:LONGEST_LABEL] if cell))


def in_words(rows: Iterable[PassedRow]) -> list[str]:
    """A sentence for each reason, such as "Passed over rows 5 to 9: only empty tick boxes."."""
    by_reason: dict[str, list[int]] = {}
    for row in rows:
        is_one_too_many = len(by_reason) >= MOST_REASONS and row.reason not in by_reason
        by_reason.setdefault("no data" if is_one_too_many else row.reason, []).append(row.number)
    return [f"Passed over {rows_in_words(numbers)}: {reason}." for reason, numbers in by_reason.items()]


def rows_in_words(numbers: Sequence[int]) -> str:
    """Rising row numbers, like "row 2" or "rows 2 and 5 to 9"."""
    runs: list[range] = []
    for number in numbers:
        start = runs.pop().start if runs and runs[-1].stop == number else number
        runs.append(range(start, number + 1))
    words = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed(words, most=MOST_RUNS_LISTED)}"


def _is_unticked(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lower() in UNTICKED


def _is_total(cells: Sequence[Cell], name: Cell) -> bool:
    """Whether a row's filled cells are a label such as "Total", and then only figures. `name` is its name cell."""
    if not (cells and isinstance(label := cells[0], str) and len(label) <= LONGEST_LABEL):
        return False
    # A label that is merged across columns comes once for each.
    rest = [cell for cell in cells if cell != label]
    if not (is_total_label(label, is_a_name=label == name) or (rest and GROUP_TOTAL.fullmatch(label))):
        return False
    return all(fault_in(cell) or FIGURE.fullmatch(str(cell)) for cell in rest)
