"""One row of a table, and its cells read as what they should be."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from campaign import dates
from campaign.refusal import Refusal, quoted
from campaign.source import FileProblem
from campaign.tabular.workbook import Cell
from campaign.text import clean_name, clean_text, squeeze

YES = {"yes", "y", "x", "true", "t", "1", "1.0", "✓", "✔", "salted"}
NO = {"", "no", "n", "false", "f", "0", "0.0", "-", "–", "unsalted"}
SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
# 1970 to 2079, as a spreadsheet counts days.
SERIALS = range(25_569, 65_000)


class Row(NamedTuple):
    number: int
    where: str
    cells: Mapping[str, Cell]
    # Each column's header, as the file spells it.
    labels: Mapping[str, str]

    def has(self, column: str) -> bool:
        return column in self.cells

    @contextmanager
    def reading(self, column: str) -> Iterator[str]:
        """The cell as text. A refusal raised in the block is blamed on this column."""
        cell = self.cells.get(column, "")
        try:
            if not isinstance(cell, str):
                raise Refusal(
                    "unreadable",
                    f"The spreadsheet has turned this into a date or time ({cell}). Retype it in a cell formatted as text.",
                )
            yield cell
        except Refusal as refusal:
            refusal.field = column
            raise

    def problem(self, refusal: Refusal) -> FileProblem:
        label = self.labels.get(refusal.field)
        return FileProblem(
            self.number,
            f"{self.where}, column {quoted(label)}" if label else self.where,
            refusal.with_traceback(None),
        )

    def name(self, column: str, required: bool = False) -> str:
        with self.reading(column) as text:
            if required and not squeeze(text):
                raise Refusal("unreadable", "It is empty. Fill it in.")
            return clean_name(text)

    def prose(self, column: str) -> str:
        with self.reading(column) as text:
            return clean_text(text)

    def whole(self, column: str, least: int, most: int, unit: str = "") -> int:
        with self.reading(column) as text:
            text = squeeze(unicodedata.normalize("NFKC", text[:100]))
            found = re.fullmatch(
                rf"'?[#+]? ?([0-9]{{1,12}})(?:[.,]0{{1,2}})? ?(?:{unit})?", text, re.IGNORECASE
            )
            if not found:
                raise Refusal(
                    "unreadable",
                    f"{quoted(text)} is not a whole number." if text else "It is empty. Fill it in.",
                )
            if not least <= int(found[1]) <= most:
                raise Refusal("limit", f"It must be from {least} to {most:,}, not {int(found[1]):,}.")
            return int(found[1])

    def yes(self, column: str) -> bool:
        with self.reading(column) as text:
            word = squeeze(text).lower()
            if word not in YES | NO:
                raise Refusal("unreadable", f"{quoted(text)} is neither yes nor no.")
            return word in YES

    def date(self, column: str, zone: dt.tzinfo) -> dates.WrittenDate | None:
        cell = self.cells.get(column, "")
        if isinstance(cell, dt.date):
            return dates.exactly(dt.date(cell.year, cell.month, cell.day))
        with self.reading(column) as text:
            if (serial := re.fullmatch(r"([0-9]{5})(?:[.,][0-9]+)?", text)) and int(serial[1]) in SERIALS:
                return dates.exactly(SPREADSHEET_EPOCH + dt.timedelta(int(serial[1])))
            return dates.read(squeeze(text)[:100], zone) if text else None
