"""Reading results from a table: which rows are games, their dates, and their order."""

from contextlib import suppress
from dataclasses import replace

from campaign import dates, limits
from campaign.dates import WrittenDate
from campaign.refusal import Refusal, listed, quoted
from campaign.tabular.cells import fault_in
from campaign.tabular.layout import Layout
from campaign.tabular.passed_over import PassedRow, heading_in, rows_in_words
from campaign.tabular.row import Row
from campaign.text import squeeze
from encounters.importers import day_words, result_cells, result_columns, row_order, unplayed
from encounters.importers.date_headings import DateHeadings
from encounters.importers.reading import Choices, Found, Reading
from encounters.importers.result_cells import score
from encounters.importers.result_columns import COLUMNS
from encounters.importers.result_table import is_whole_date
from encounters.ledger.cast import Cast
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in

__all__ = ["COLUMNS", "read_rows", "score"]


def read_rows(layout: Layout, cast: Cast, choices: Choices, from_the_bottom: bool = False) -> Reading:
    """Reads each row as a result, oldest first. A row that cannot be read is kept, with its problem.

    Unless `from_the_bottom` is set, the sheet itself shows which way it runs.
    """
    result_columns.settle_columns(layout)
    columns = set(layout.found.values())
    if result_columns.has_report_lines(layout):
        replace(layout, columns=()).require()
    elif "score" in columns and not columns & {"vp_a", "vp_b"}:
        layout.require()
    else:
        layout.require("vp_a", "vp_b")
    reader = _SheetReader(layout, cast, choices)
    for row in layout.every_row():
        reader.take(row)
    return reader.finish(from_the_bottom)


def _has_years(layout: Layout) -> bool:
    positions = [position for position, name in layout.found.items() if name == "date"]
    cells = (cell for line in layout.top for at in positions for cell in line.cells[at : at + 1])
    return any(map(is_whole_date, cells)) or any(is_whole_date(heading_in(line)) for line in layout.top)


class _SheetReader:
    """Takes a table's rows from the top, and gathers what it makes of them."""

    def __init__(self, layout: Layout, cast: Cast, choices: Choices) -> None:
        self.glossary, self.zone, self.choices = cast.glossary, cast.campaign.zone, choices
        self.reading = Reading(notes=layout.assumptions())
        self.has_report_lines = result_columns.has_report_lines(layout)
        self.is_winner_first = result_columns.is_winner_first(layout)
        self.has_date_column = "date" in layout.found.values()
        self.header_row = layout.top[layout.header].number if layout.header >= 0 else 0
        # Among dates that have their years, one without is a slip. Only where none has is the year assumed.
        self.today = None if _has_years(layout) else cast.campaign.today()
        self.headings = DateHeadings(self.today)
        self.dated_by_heading: list[int] = []
        self.drawn_winners: list[int] = []
        self.marked_unplayed: list[int] = []
        self.clues: list[row_order.Clue] = []

    def take(self, row: Row | PassedRow) -> None:
        if isinstance(row, PassedRow):
            is_title = row.number < self.header_row
            if not (is_title and self.has_date_column) and self._take_date_heading(row):
                return
            self.reading.pass_over(row.number, row.reason)
        elif row.number in self.choices.left_out:
            self.reading.mendable[row.number] = self._retyped(row) or self._as_written(row)
            # Its date still shows which way the sheet runs.
            with suppress(Refusal):
                self.clues.append(row_order.Clue.of(row, self._own_date(row) or self.headings.date))
        elif self._retyped(row):
            self.reading.retyped.add(row.number)
            self._take_game(row)
        elif not self._take_date_heading(row):
            if reason := self._reason_to_pass(row) or self._marked_unplayed(row):
                with suppress(Refusal):
                    self._own_date(row)
                self.reading.pass_over(row.number, reason)
            else:
                self._take_game(row)

    def finish(self, from_the_bottom: bool) -> Reading:
        reading = self.reading
        if self.is_winner_first:
            reading.notes.append(
                "The columns name a winner and a loser, so the winner is each game's first side."
            )
        if self.marked_unplayed:
            where = rows_in_words(self.marked_unplayed)
            reading.notes.append(f"Passed over {where}: marked as not played, whatever the score.")
        if self.drawn_winners:
            where = rows_in_words(self.drawn_winners)
            reading.notes.append(f"A winner is named in {where}, but level VP were read as a draw.")
        if self.dated_by_heading:
            reading.notes.append(f"Dated {rows_in_words(self.dated_by_heading)} by the heading above.")
        order = self.choices.order or dates.order_shown_by(reading.dates)
        runs = row_order.FROM_THE_BOTTOM if from_the_bottom else row_order.direction(self.clues, order)
        reading.may_be_newest_first = runs.is_in_doubt
        if runs.note:
            reading.notes.append(runs.note)
        if runs.is_newest_first:
            # The sort is stable, so several reports in one cell keep their order.
            reading.found.sort(key=lambda found: -found.line)
        return reading

    def _take_date_heading(self, row: Row | PassedRow) -> bool:
        """Takes a row that is only a date as the date of those below it. Returns whether it is one."""
        if not row.heading or self._is_report(row.heading):
            return False
        if date := self.headings.take(row.number, row.heading):
            self._noted(date)
            self.reading.pass_over(row.number, f"{quoted(row.heading)}, a heading")
        return bool(date)

    def _reason_to_pass(self, row: Row) -> str:
        """Why a row is no game, or empty if it is meant as one. A fixture is also offered for mending."""
        cells = row.cells
        if cells.get("decree") and not (cells.get("master_a") or cells.get("master_b")):
            return "a decree"
        if result_cells.is_ticked(row, "void"):
            return "a voided game"
        if self.has_report_lines:
            text = cells["report"]
            is_chatter = isinstance(text, str) and not fault_in(text) and not self._report_lines(text)
            return (squeeze(str(text)) or "no report") if is_chatter else ""
        if self._is_report(row.heading):
            return ""
        if result_cells.is_labelled_as_a_total(row):
            return "a total"
        if not result_cells.is_fixture(row):
            return ""
        if row.heading:
            return f"{quoted(row.heading)}, a heading"
        sides = [str(cells[name]) for name in ("master_a", "master_b") if cells[name]]
        if not sides:
            return "no game"
        self.reading.mendable[row.number] = self._as_written(row)
        return f"{' v '.join(sides)}, a fixture with no score"

    def _marked_unplayed(self, row: Row) -> str:
        """Why a row that reads as a game was not played, or empty. Such a row is also offered for mending."""
        mark = unplayed.mark_in(row)
        if not (mark and mark.is_sure):
            return ""
        self.reading.mendable[row.number] = self._as_written(row)
        self.marked_unplayed.append(row.number)
        sides = " v ".join(str(row.cells[name]) for name in ("master_a", "master_b") if row.cells.get(name))
        return f"{sides or 'a game'}, marked {mark}"

    def _is_report(self, text: str) -> bool:
        text = squeeze(text[: 2 * limits.LINE])
        is_struck_out = text.startswith("~") and text.endswith("~")
        return bool(text) and not is_struck_out and notation.looks_like_result(text, self.glossary)

    def _report_lines(self, text: str) -> list[str]:
        return [line for line in text.splitlines() if self._is_report(line)]

    def _as_written(self, row: Row) -> str:
        """What the preview offers for mending. It starts with any mark of an unplayed game, to be deleted."""
        mark = unplayed.mark_in(row)
        return f"{mark}: {self._as_report(row)}" if mark else self._as_report(row)

    def _as_report(self, row: Row) -> str:
        if self.has_report_lines:
            return str(row.cells["report"])
        return row.heading if self._is_report(row.heading) else result_cells.draft(row, self.is_winner_first)

    def _retyped(self, row: Row) -> str:
        """The row's mended text. One that comes back as it was offered has not been mended."""
        text = self.choices.mended.get(row.number, "")
        return text if text and squeeze(text) != squeeze(self._as_written(row)) else ""

    def _take_game(self, row: Row) -> None:
        retyped = self._retyped(row)
        try:
            games = self._read_retyped(row, retyped) if retyped else self._read(row)
        except Refusal as refusal:
            if refusal.field == "date" and not self.has_report_lines:
                refusal.message += " A retyped line may start with its date."
            games = [
                Found(row.number, row.where, retyped or self._as_written(row), problem=row.problem(refusal))
            ]
            with suppress(Refusal):
                games[0].date = self._own_date(row)
        self.reading.found += games
        self.clues.append(row_order.Clue.of(row, games[0].date))

    def _read(self, row: Row) -> list[Found]:
        if fault := fault_in(row.cells.get("void", "")):
            raise Refusal("unreadable", fault.advice, "void")
        if mark := unplayed.mark_in(row):
            raise mark.question()
        if self.has_report_lines:
            text = row.prose("report")
            return self._read_lines(row, text, self._report_lines(text))
        if self._is_report(row.heading):
            return self._read_lines(row._replace(cells={}), row.heading, self._report_lines(row.heading))
        rematch, date = row.yes("rematch"), self._date(row)
        report = result_cells.report_in_cells(row, self.glossary, self.choices, self.is_winner_first)
        if self.is_winner_first and report.a.vp == report.b.vp and not report.conceded:
            self.drawn_winners.append(row.number)
        return [Found(row.number, row.where, date=date, report=report, rematch=rematch)]

    def _read_retyped(self, row: Row, text: str) -> list[Found]:
        lines = self._report_lines(text)
        if len(lines) < 2 and not (lines and self.has_report_lines):
            text, lines = squeeze(text), [squeeze(text)]
        if self._is_report(row.heading) and not self.has_report_lines:
            row = row._replace(cells={})
        row, lost = result_cells.for_retyping(row, lines[0], self.glossary)
        if lost:
            which = listed([quoted(label) for label in lost])
            self.reading.notes.append(f"Mended {row.where} without what it has under {which}.")
        return self._read_lines(row, text, lines)

    def _read_lines(self, row: Row, text: str, lines: list[str]) -> list[Found]:
        """A game for each of the report lines in a text. Its other lines are passed over."""
        games = []
        for count, line in enumerate(lines, 1):
            date = self._date_of_line(row, squeeze(line[: 2 * limits.LINE]))
            report = result_cells.report_in_line(line, row, self.glossary, self.choices)
            place = f"{row.where}, report {count}" if len(lines) > 1 else row.where
            games.append(Found(row.number, place, text, date, report, rematch=row.yes("rematch")))
        reports = set(lines)
        for line in text.splitlines():
            if line not in reports and line.strip():
                self.reading.pass_over(row.number, squeeze(line))
        return games

    def _date_of_line(self, row: Row, line: str) -> WrittenDate | None:
        """The date that starts a report line, or else its row's, unless the line speaks of another day."""
        if written := split_lead_in(line).date:
            return self._noted(dates.read(written, self.zone, self.today))
        date = self._date(row)
        if not date and self.choices.date:
            return None
        return day_words.dated_by_label(day_words.label_of(line), date, is_a_stamp=False)

    def _date(self, row: Row) -> WrittenDate | None:
        """The row's own date, or else that of the heading above it."""
        if own := self._own_date(row):
            self.headings.end()
            return own
        if not self.choices.date:
            self.headings.refuse_if_in_doubt()
        if self.headings.date and row.number not in self.dated_by_heading[-1:]:
            self.dated_by_heading.append(row.number)
        return self.headings.date

    def _own_date(self, row: Row) -> WrittenDate | None:
        date = row.date("date", self.zone, self.today)
        return self._noted(date) if date else None

    def _noted(self, date: WrittenDate) -> WrittenDate:
        """Any date in the file may show whether the day or the month comes first."""
        self.reading.dates.append(date)
        return date
