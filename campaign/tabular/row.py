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
from campaign.tabular.cells import Cell, fault_in
from campaign.text import clean_name, clean_text, squeeze

# A tick box, as spreadsheets in several languages and Markdown write it.
TICKED = {"true", "wahr", "vrai", "verdadero", "vero", "waar", "prawda", "☑", "☒", "✅", "[x]"}
UNTICKED = {"false", "falsch", "faux", "falso", "onwaar", "fałsz", "☐", "⬜", "[ ]"}
YES = {"yes", "y", "x", "t", "1", "1.0", "✓", "✔", "salted", *TICKED}
NO = {"", "no", "n", "f", "0", "0.0", "-", "–", "—", "unsalted", *UNTICKED}
# These follow a sign such as ✔ to say whether it is drawn as text or as an emoji.
VARIATION_SELECTORS = "\ufe0e\ufe0f"
WHOLE_NUMBER = r"'?[#+]? ?([0-9]{1,12})(?:[.,]0{1,2})?"
SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
# 1970 to 2079, as a spreadsheet counts days.
SERIALS = range(25_569, 65_000)


class UnreadCell(NamedTuple):
    """A filled cell in a column that the importer does not know."""

    header: str
    cell: Cell


class Row(NamedTuple):
    """A row's cells by column name. Each method that reads one refuses a cell of the wrong kind."""

    number: int
    # Its place in words, like "row 7".
    where: str
    cells: Mapping[str, Cell]
    # Each column's header, as the file spells it.
    labels: Mapping[str, str]
    # The text of the row's only filled cell, if it has just one. Such a row may be a heading for those below.
    heading: str = ""
    unread: tuple[UnreadCell, ...] = ()

    def has(self, column: str) -> bool:
        return column in self.cells

    @contextmanager
    def reading(self, column: str) -> Iterator[str]:
        """The cell as text. A refusal raised in the block is blamed on this column."""
        cell = self.cells.get(column, "")
        try:
            if fault := fault_in(cell):
                raise Refusal("unreadable", fault.advice)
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
        """The refusal, placed at this row and at the column that it blames."""
        label = self.labels.get(refusal.field)
        place = f"{self.where}, column {quoted(label)}" if label else self.where
        # A file may have thousands of problems, and each traceback would keep its frames in memory.
        return FileProblem(self.number, place, refusal.with_traceback(None))

    def name(self, column: str, required: bool = False) -> str:
        with self.reading(column) as text:
            if required and not squeeze(text):
                raise Refusal("unreadable", "It is empty. Fill it in.")
            return clean_name(text)

    def prose(self, column: str) -> str:
        with self.reading(column) as text:
            return clean_text(text)

    def whole(self, column: str, least: int, most: int, unit: str = "") -> int:
        """The cell as a whole number, like `9`, `#9` or `9.0`. `unit` is a pattern that may follow it."""
        with self.reading(column) as text:
            text = squeeze(unicodedata.normalize("NFKC", text[:100]))
            if not text:
                raise Refusal("unreadable", "It is empty. Fill it in.")
            found = re.fullmatch(rf"{WHOLE_NUMBER} ?(?:{unit})?", text, re.IGNORECASE)
            if not found:
                raise Refusal("unreadable", f"{quoted(text)} is not a whole number.")
            number = int(found[1])
            if not least <= number <= most:
                raise Refusal("limit", f"It must be from {least} to {most:,}, not {number:,}.")
            return number

    def yes(self, column: str) -> bool:
        with self.reading(column) as text:
            word = squeeze(text).lower().rstrip(VARIATION_SELECTORS)
            if word not in YES and word not in NO:
                raise Refusal("unreadable", f"{quoted(text)} is neither yes nor no.")
            return word in YES

    def date(self, column: str, zone: dt.tzinfo, today: dt.date | None = None) -> dates.WrittenDate | None:
        """The cell as a date, be it a spreadsheet's own, its count of days, or text. None if it is empty.

        A date with no year is read only if `today` is given.
        """
        cell = self.cells.get(column, "")
        if isinstance(cell, dt.date):
            return dates.exactly(dt.date(cell.year, cell.month, cell.day))
        with self.reading(column) as text:
            serial = re.fullmatch(r"([0-9]{5})(?:[.,][0-9]+)?", text)
            if serial and int(serial[1]) in SERIALS:
                return dates.exactly(SPREADSHEET_EPOCH + dt.timedelta(int(serial[1])))
            return dates.read(squeeze(text)[:100], zone, today) if text else None
