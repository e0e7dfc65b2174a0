"""What an import of Masters, territories or rulings stores, row by row, and what it assumed on the way."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from campaign.digests import digest
from campaign.refusal import Refusal, listed, quoted
from campaign.source import FileProblem, FileProblems, Source
from campaign.tabular.layout import Column, Layout
from campaign.tabular.passed_over import PassedRow, in_words
from campaign.tabular.row import Row
from encounters.importers.long_rows import LongRow

# A cell that holds only one of these erases what is stored.
DASHES = {"-", "–", "—"}


class Mends(NamedTuple):
    """What the organiser changed while reviewing a file. Rows are known by their numbers in it."""

    # For each row, the new text of the columns that were retyped.
    cells: Mapping[int, Mapping[str, str]] = {}
    left_out: Collection[int] = ()


class Status(StrEnum):
    UNREAD = ""
    NEW = "New"
    CHANGED = "Changed"
    SAME = "No change"
    PROBLEM = "Problem"
    LEFT_OUT = "Left out"
    PASSED_OVER = "Passed over"


class Value(NamedTuple):
    """One field as it will be stored, and as it was. `old` is None for something new."""

    old: str | None
    new: str

    @property
    def changes(self) -> bool:
        return self.old is not None and self.old != self.new


@dataclass
class PreviewRow:
    """One row of the file, and what becomes of it."""

    original: Row
    # As it is read: mended, and with whatever the importer has filled in.
    row: Row
    status: Status = Status.UNREAD
    values: dict[str, Value] = field(default_factory=dict)
    # Why it is passed over, or why some of it is not used.
    note: str = ""
    problem: FileProblem | None = None
    # Cells that would mend the problem, for the organiser to accept.
    suggested: dict[str, str] = field(default_factory=dict)

    def fill(self, column: str, text: str) -> None:
        self.row = self.row._replace(cells={**self.row.cells, column: text})

    def show(self, old: Mapping[str, str] | None, new: Mapping[str, str]) -> None:
        """Records the fields as they were, unless the thing is new, and as they are now stored."""
        self.values = {column: Value(old[column] if old else None, text) for column, text in new.items()}
        self.status = Status.NEW if old is None else Status.SAME if old == new else Status.CHANGED

    def show_too(self, column: str, old: str, new: str) -> None:
        """After `show`, for a field that is known only once every row is stored."""
        self.values[column] = Value(None if self.status == Status.NEW else old, new)
        if self.values[column].changes:
            self.status = Status.CHANGED

    def refuse(self, refusal: Refusal) -> None:
        self.status, self.problem = Status.PROBLEM, self.row.problem(refusal)

    def pass_over(self, why: str) -> None:
        self.status, self.note = Status.PASSED_OVER, why


class Preview:
    """An importer fills it in as it goes. `mends` is None where nobody reviews the file, as in a command."""

    def __init__(
        self, source: Source, columns: Sequence[Column], rows: Iterable[Row], mends: Mends | None
    ) -> None:
        self.source = source
        self.columns = [column.name for column in columns]
        self.is_reviewed = mends is not None
        self.mends = mends or Mends()
        self.rows = [self._mended(row) for row in rows]
        # What was done, in sentences.
        self.done: list[str] = []
        # The same, apart from the count of rows, as it is said before anything is stored.
        self.planned: list[str] = []
        self._notes: dict[str, None] = {}

    def _mended(self, row: Row) -> PreviewRow:
        entry = PreviewRow(row, row, Status.LEFT_OUT if row.number in self.mends.left_out else Status.UNREAD)
        for column, text in self.mends.cells.get(row.number, {}).items():
            if column in self.columns:
                entry.fill(column, text)
        return entry

    def refuse_long_rows(self, long_rows: Mapping[int, LongRow]) -> None:
        """Each is a problem until it is retyped or left out, since its cells may be under the wrong headers."""
        for entry in self.having(Status.UNREAD):
            if (long_row := long_rows.get(entry.row.number)) and entry.row.number not in self.mends.cells:
                entry.refuse(long_row.refusal)
                entry.suggested = long_row.rejoined

    def having(self, status: Status) -> list[PreviewRow]:
        return [entry for entry in self.rows if entry.status == status]

    def tell(self, done: str, beforehand: str = "") -> None:
        """Says what was done. `beforehand` is the review's wording, for a sentence in the past tense."""
        self.done.append(done)
        self.planned.append(beforehand or done)

    def note(self, *sentences: str) -> None:
        """Says what was assumed, or not used. Each sentence is said once."""
        self._notes.update(dict.fromkeys(sentences))

    def updated(self, old: str, cell: str) -> str:
        """What a cell makes of a stored text: a blank one keeps it, and a dash erases it."""
        if old and not cell:
            self.note("A blank cell keeps what is stored. To erase that, put - in the cell.")
        return "" if cell in DASHES else cell or old

    @property
    def notes(self) -> list[str]:
        return list(self._notes)

    @property
    def problems(self) -> list[FileProblem]:
        return [entry.problem for entry in self.rows if entry.problem]

    def check(self, things: str) -> None:
        """Refuses a file with no `things` in it, or with problems that nobody is there to mend."""
        if self.problems and not self.is_reviewed:
            raise FileProblems(self.source, self.problems)
        if not self.rows or not (self.is_reviewed or self.having(Status.UNREAD)):
            raise self.source.refusal(f"it has a header, but no {things} under it.")

    def summary(self, added: str) -> str:
        """What was stored, in a sentence. `added` counts the new things."""
        same = len(self.having(Status.SAME))
        unchanged = f" {same:,} {'was' if same == 1 else 'were'} unchanged." if same else ""
        return f"Added {added}, and updated {len(self.having(Status.CHANGED)):,}.{unchanged}"

    def remarks(self) -> list[str]:
        """The notes, and the rows that were passed over, for a reader who does not see the table."""
        passed_over = self.having(Status.PASSED_OVER)
        return [*self.notes, *(f"Passed over {entry.row.where}: {entry.note}" for entry in passed_over)]

    def sentences(self) -> list[str]:
        return [*self.done, *self.remarks()]

    def digest(self) -> str:
        shown = [(entry.row.number, entry.status, entry.values, entry.note) for entry in self.rows]
        return digest(shown, self.done, self.notes)


def layout_notes(layout: Layout, passed_over: Iterable[PassedRow] | None = None) -> list[str]:
    """What was assumed and passed over in finding the table, columns without a fitting header included.

    `passed_over` replaces the layout's own rows that hold no data, for an importer that reads some of them.
    """
    notes = [*layout.assumptions(), *in_words(layout.passed_over() if passed_over is None else passed_over)]
    columns = {column.name: column for column in layout.columns}
    headers = dict(enumerate(layout.headers))
    guessed = [
        f"column {quoted(headers[at]) if headers[at] else at + 1} as {columns[name].in_words}"
        for at, name in sorted(layout.found.items())
        if columns[name].fit(headers[at]) is None
    ]
    if layout.header < 0 and len(headers) == 1:
        notes.append("There is no header row, so each line is read as a name.")
    elif guessed:
        notes.append(f"{'There is no header row. ' if layout.header < 0 else ''}Read {listed(guessed)}.")
    body = islice(layout.opening(), layout.header + 1, None)
    filled = {at for line in body for at, cell in enumerate(line.cells) if cell}
    if unheaded := [str(at + 1) for at in sorted(filled - layout.found.keys()) if not headers.get(at)]:
        notes.append(
            f"Ignored {'column' if len(unheaded) == 1 else 'columns'} {listed(unheaded)}, with no header."
        )
    return notes
