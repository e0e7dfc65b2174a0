"""The review of an import of Masters, territories or rulings: a table of what will be stored, to mend and confirm.

Only the rows that are open for mending have boxes. Boxes for every cell of 2,000 rows would be more fields than
a request may send.
"""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple, Protocol

from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict

from campaign import limits
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.refusal import counted
from campaign.requests import CampaignRequest
from campaign.services.perform import Attempt, Prepared, TwoStep
from campaign.submitting import go_on, submit
from encounters.forms.mends import as_fields, posted_mends
from encounters.importers.preview import Mends, PreviewRow, Status, Value
from encounters.importers.services.tables import TableOutcome
from encounters.views.common.import_page import MOST_PROBLEMS_SHOWN, Review, is_trial_run

ROWS_A_PAGE = limits.TERRITORIES
# Further notes are folded away, and past the second limit only counted.
NOTES_IN_VIEW = 8
MOST_NOTES = 1_000
PROSE_COLUMNS = {"buff", "question", "answer"}


class PrepareTable(Protocol):
    def __call__(self, campaign: Campaign, *, mends: Mends) -> Prepared[TableOutcome]: ...


class Box(NamedTuple):
    """Where one cell is retyped."""

    column: str
    text: str
    in_file: str
    is_at_fault: bool

    @property
    def is_long(self) -> bool:
        """A one-line box would drop a cell's line breaks."""
        return self.column in PROSE_COLUMNS or any(mark in self.text for mark in "\r\n")


class Cell(NamedTuple):
    column: str
    value: Value


class ShownRow(NamedTuple):
    number: int
    entry: PreviewRow
    # Empty for a row that stores nothing, which shows its `text` instead.
    cells: list[Cell]
    # Empty unless the row is open for mending.
    boxes: list[Box]

    @property
    def text(self) -> str:
        return " · ".join(str(cell) for cell in self.entry.row.cells.values() if cell)

    @property
    def is_left_out(self) -> bool:
        return self.entry.status == Status.LEFT_OUT


class TableReview:
    def __init__(self, attempt: Attempt[TableOutcome], data: QueryDict) -> None:
        self.outcome, self.seen = attempt.outcome, attempt.digest
        self.preview = attempt.outcome.preview
        self.opened = posted_id(data.get("mend", ""))
        self.faulty = self.preview.having(Status.PROBLEM)
        others = [entry for entry in self.preview.rows if entry.status != Status.PROBLEM]
        self.page = Paginator(others, ROWS_A_PAGE).get_page(data.get("turn_to") or data.get("page"))
        # Import was pressed on a table that is no longer what would be stored.
        self.was_stale = "save" in data and not self.faulty

    @property
    def summary(self) -> str:
        """The rows, counted by what becomes of them."""
        words = {
            Status.NEW: "new",
            Status.CHANGED: "changed",
            Status.SAME: "unchanged",
            Status.PASSED_OVER: "passed over",
            Status.LEFT_OUT: "left out",
            Status.PROBLEM: "to mend or leave out",
        }
        counts = {word: len(self.preview.having(status)) for status, word in words.items()}
        parts = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
        return f"{counted(len(self.preview.rows), 'row')}: {parts}."

    @cached_property
    def notes(self) -> list[str]:
        notes = [*self.preview.planned, *self.preview.notes, *self.outcome.follow_ups]
        more = len(notes) - MOST_NOTES
        return [*notes[:MOST_NOTES], f"…and {more:,} more."] if more > 0 else notes

    @property
    def first_notes(self) -> list[str]:
        return self.notes[:NOTES_IN_VIEW]

    @property
    def further_notes(self) -> list[str]:
        return self.notes[NOTES_IN_VIEW:]

    @cached_property
    def columns(self) -> list[str]:
        """Those in which some row has, or had, a value."""
        used = {name for entry in self.page for name, value in entry.values.items() if value.old or value.new}
        return [column for column in self.preview.columns if column in used] or self.preview.columns[:1]

    @cached_property
    def problems(self) -> list[ShownRow]:
        return [self._shown(entry, is_open=True) for entry in self.faulty[:MOST_PROBLEMS_SHOWN]]

    @cached_property
    def rows(self) -> list[ShownRow]:
        return [self._shown(entry, is_open=entry.row.number == self.opened) for entry in self.page]

    def carried(self) -> dict[str, str]:
        """Hidden fields for the mends and omissions that have no box or tick on this page."""
        shown = {row.number: row for row in (*self.problems, *self.rows)}
        cells, left_out = self.preview.mends
        closed = {
            number: typed for number, typed in cells.items() if not (number in shown and shown[number].boxes)
        }
        return as_fields(Mends(closed, [number for number in left_out if number not in shown]))

    def _shown(self, entry: PreviewRow, is_open: bool) -> ShownRow:
        cells = [Cell(column, entry.values[column]) for column in self.columns] if entry.values else []
        boxes = sorted(self._boxes(entry), key=lambda box: box.is_long) if is_open else []
        return ShownRow(entry.row.number, entry, cells, boxes)

    def _boxes(self, entry: PreviewRow) -> Iterator[Box]:
        typed = {**self.preview.mends.cells.get(entry.row.number, {}), **entry.suggested}
        blamed = entry.problem.refusal.field if entry.problem else ""
        for column in self.preview.columns:
            in_file = str(entry.original.cells.get(column, ""))
            yield Box(column, typed.get(column, in_file), in_file, column == blamed)


def review_rows(
    request: CampaignRequest, review: Review, prepare: PrepareTable, then: str
) -> HttpResponse | None:
    """Stores the rows and says where to go, or else puts their table in the review."""
    # A script may post a file straight to Import. The page offers that button only with a table and its `seen`.
    was_shown = "seen" in request.POST
    mends = posted_mends(request.POST)
    # If the file is refused whole, as for a wrong choice of columns, the mends wait for the next try.
    review.has_begun, review.carried = True, as_fields(mends)
    attempt = submit(
        request,
        request.campaign,
        TwoStep(partial(prepare, mends=mends)),
        then,
        asks_first=lambda outcome: was_shown,
        dry_run=is_trial_run(request),
    )
    if attempt.kept:
        return go_on(request, attempt.outcome, previewed=was_shown)
    review.details = table = TableReview(attempt, request.POST)
    review.carried = table.carried()
    return None
