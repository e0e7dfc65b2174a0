"""What a table's cells and lines hold, before anything is made of them."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campaign.refusal import quoted

# An error as a spreadsheet writes it in a CSV or a copy, in any of its languages. A row of hashes is what it
# shows for a value that is too wide for its column.
ERROR = re.compile(r"#(?:N/[ABD]|NV|[¡¿]?[A-ZÀ-Þ]{3,12}[!?]|¡?DIV/0!|#{4,99})|Err:[0-9]{3}")


@dataclass(frozen=True, slots=True)
class Fault:
    """A cell whose value is not known: an error such as #N/A, or a formula that was never worked out."""

    # The error's name, or the formula with its "=".
    text: str

    def __str__(self) -> str:
        return self.text

    @property
    def advice(self) -> str:
        if self.text.startswith("="):
            return (
                f"The formula {quoted(self.text)} was saved with no value. "
                "Open the file in a spreadsheet and save it again, or type the value."
            )
        return f"The spreadsheet has the error {self.text} here. Mend its formula, or type the value."


Cell = str | dt.date | dt.time | dt.timedelta | Fault


class Line(NamedTuple):
    """A row as the file has it, before its columns are known. Rows are numbered from 1."""

    number: int
    cells: list[Cell]


def fault_in(cell: Cell) -> Fault | None:
    """The cell's fault, be it marked as one by a workbook or only spelled like one."""
    if isinstance(cell, str):
        return Fault(cell) if ERROR.fullmatch(cell) else None
    return cell if isinstance(cell, Fault) else None


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines that are not empty, with their texts stripped."""
    for line in lines:
        cells = [cell.strip() if isinstance(cell, str) else cell for cell in line.cells]
        if any(cells):
            yield Line(line.number, cells)


def as_texts(cells: Iterable[Cell]) -> list[str]:
    return [str(cell).strip() for cell in cells]
