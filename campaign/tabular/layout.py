"""Finding the table in a file: its sheet or separator, its header row, and what each column holds."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from campaign import limits, names
from campaign.refusal import Refusal, listed, quoted
from campaign.source import Source
from campaign.tabular import passed_over, workbook
from campaign.tabular.cells import Line, as_texts, filled
from campaign.tabular.columns import MOST_HEADERS, Column, matched
from campaign.tabular.passed_over import PassedRow
from campaign.tabular.refusals import RivalSheets, WrongHeader
from campaign.tabular.row import NO, YES, Row, UnreadCell
from campaign.tabular.separated import split

__all__ = ["Column", "Layout", "Line", "best_of", "candidates", "find"]

SEPARATORS = "\t,;|"
# How many filled rows may stand above the header.
PREAMBLE = 30
# The header is looked for in this many characters.
OPENING = 200_000
# A number or a code, such as "9", "#9" or "T9".
CODE = re.compile(r"(?:[a-z]{1,2}|no\.|#)?[- ]?[0-9]+[.)]?0?", re.IGNORECASE)


@dataclass
class Layout:
    """Where a file's table is, and which column is which."""

    source: Source
    columns: Sequence[Column]
    # A workbook has a worksheet's name, and a text file has a separator. The other is empty.
    sheet: str
    separator: str
    # The first rows that are not empty.
    top: list[Line]
    # The header's index in `top`, or -1 for a table without one.
    header: int
    # The column name that each position holds.
    found: dict[int, str] = field(default_factory=dict)
    # Every row, if they are already in memory. Otherwise they are read from the source when wanted.
    cells: list[Line] | None = None
    # Sentences that say what was assumed in finding the table, such as which sheets were passed over.
    assumed: list[str] = field(default_factory=list)

    @property
    def headers(self) -> list[str]:
        if self.header < 0:
            return [""] * max((len(cells) for _, cells in self.top), default=0)
        _, cells = self.top[self.header]
        return as_texts(cells)

    def assign(self, chosen: Mapping[int, str]) -> None:
        """Takes a person's choice of column for each position. An empty name means to ignore it."""
        self.found = {position: name for position, name in chosen.items() if name}

    def notes(self) -> list[str]:
        """All that the organiser should be told: what was assumed, and which rows were passed over."""
        return [*self.assumptions(), *passed_over.in_words(self.passed_over())]

    def assumptions(self) -> list[str]:
        """What was assumed about sheets and columns, in sentences."""
        headers, columns = self.headers, {column.name: column for column in self.columns}
        notes = [*self.assumed]
        for position, name in sorted(self.found.items()):
            if name in columns and columns[name].is_qualified_in(headers[position]):
                notes.append(f"Read the column {quoted(headers[position])} as {self._in_words(name)}.")
            elif name in columns and columns[name].is_surely(headers[position]):
                rivals = (text for at, text in enumerate(headers) if at not in self.found)
                if rival := next((text for text in rivals if columns[name].fit(text) == 0), ""):
                    notes.append(
                        f"Took each {name} from the column {quoted(headers[position])}, not from {quoted(rival)}."
                    )
        if ignored := [quoted(text) for at, text in enumerate(headers) if text and at not in self.found]:
            notes.append(f"Ignored the {'column' if len(ignored) == 1 else 'columns'} {listed(ignored)}.")
        return notes

    def require(self, *needed: str) -> None:
        """Refuses a table that lacks a required or `needed` column, or has one of its columns twice."""
        have = list(self.found.values())
        headers = [names.key(text[: limits.NAME].replace("#", " number ")) for text in self.headers]
        for position, name in self.found.items():
            twins = [at for at, text in enumerate(headers) if text and text == headers[position]]
            if have.count(name) > 1 or any(twin not in self.found for twin in twins):
                raise WrongHeader(
                    self.source,
                    f"two columns could be {name}. Remove or rename one.",
                    f"Two columns could be the {self._in_words(name)}. Choose one, or rename the other in the file.",
                )
        needed = (*(column.name for column in self.columns if column.required), *needed)
        if missing := [name for name in needed if name not in have]:
            seen = listed([quoted(text) for text in self.headers if text], most=14) or "nothing"
            wanted = listed([f"the {self._in_words(name)}" for name in missing], "or")
            raise WrongHeader(
                self.source,
                f"no column is headed {listed(missing, 'or')}. The header has {seen}.",
                f"No column was found for {wanted}. The header has {seen}. Say below what each column holds.",
            )

    def _in_words(self, name: str) -> str:
        return next((column.in_words for column in self.columns if column.name == name), name)

    def rows(self) -> Iterator[Row]:
        """The rows that hold data. `passed_over` gives all the others."""
        return (row for row in self.every_row() if isinstance(row, Row))

    def passed_over(self) -> list[PassedRow]:
        """The rows that hold no data: titles, ruled lines, totals, empty tick boxes and the like."""
        return [row for row in self.every_row() if isinstance(row, PassedRow)]

    def every_row(self) -> Iterator[Row | PassedRow]:
        """Every row that is not empty, in order, apart from the header."""
        # Count them first, so that a file that is too long is refused before any work is done on it.
        if next(islice(self._body(), limits.ROWS, None), None):
            raise self.source.too_long()
        for line in self.top[: max(self.header, 0)]:
            reason = f"{passed_over.shown(line)}, above the header"
            yield PassedRow(line.number, reason, passed_over.heading_in(line))
        headers = self.headers
        labels = {name: headers[position] or name for position, name in self.found.items()}
        for line in self._body():
            number, cells = line
            values = {name: cells[at] if at < len(cells) else "" for at, name in self.found.items()}
            heading = passed_over.heading_in(line)
            if as_texts(cells) == headers:
                yield PassedRow(number, "the header again")
                continue
            where = f"sheet {quoted(self.sheet)}, row {number}" if self.sheet else f"row {number}"
            if self.separator and self.header >= 0 and any(cells[len(headers) :]):
                raise Refusal(
                    "unreadable",
                    f"{self.source.name}, {where}: it has {len(cells)} cells, but the header has {len(headers)}. "
                    f"Put a text that holds {quoted(self.separator)} in double quotes.",
                )
            if reason := passed_over.reason_to_pass(line, values):
                yield PassedRow(number, reason, heading)
            else:
                unread = tuple(
                    UnreadCell(headers[at] if at < len(headers) else "", cell)
                    for at, cell in enumerate(cells[:MOST_HEADERS])
                    if cell and at not in self.found
                )
                yield Row(number, where, values, labels, heading, unread)

    def opening(self) -> Iterator[Line]:
        """The lines from the very first, for judging columns by their contents. A long text gives only its start."""
        if self.cells is not None:
            return iter(self.cells)
        return split(self.source, self.source.text()[:OPENING], self.separator, strict=False)

    def _body(self) -> Iterator[Line]:
        """The lines after the header."""
        lines: Iterable[Line] | None = self.cells
        if lines is None:
            lines = split(self.source, self.source.text(), self.separator)
        return islice(lines, self.header + 1, None)


class Merit(NamedTuple):
    """How much a layout looks like the table. Earlier fields count for more."""

    columns_found: int
    has_rows: bool
    # With no column found, this picks a separator that splits every row, and not a comma in one name.
    narrowest_row: int


def find(source: Source, columns: Sequence[Column]) -> Layout:
    """The sheet or separator, and the row, whose headers match most columns. Of equals, the first."""
    return best_of(candidates(source, columns))


def candidates(source: Source, columns: Sequence[Column]) -> list[Layout]:
    """A layout for each visible sheet, or for each separator. Refuses a file that is empty."""
    read = _worksheet_layouts if workbook.is_workbook(source) else _separator_layouts
    layouts = [_with_best_header(layout) for layout in read(source, columns) if layout.top]
    if not layouts:
        raise source.refusal("it is empty.")
    return layouts


def best_of(layouts: Sequence[Layout]) -> Layout:
    """The layout that is most like the table. Refuses to choose between sheets that are equally so."""
    best = max(layouts, key=_merit)
    rivals = [
        layout.sheet for layout in layouts if layout.sheet and layout.found and _merit(layout) == _merit(best)
    ]
    if len(rivals) > 1:
        raise RivalSheets(best.source, rivals)
    return best


def _worksheet_layouts(source: Source, columns: Sequence[Column]) -> Iterator[Layout]:
    read = workbook.read_workbook(source)
    hidden = [quoted(name) for name in read.hidden]
    sheets = [sheet for sheet in read.visible if any(map(any, sheet.rows))]
    if hidden and not sheets:
        raise source.refusal(f"it is empty, apart from the hidden {_sheets(hidden)}. Unhide the one to read.")
    shown = [quoted(sheet.name) for sheet in sheets]
    for index, sheet in enumerate(sheets):
        if source.sheet and sheet.name != source.sheet:
            continue
        assumed = [f"Passed over the hidden {_sheets(hidden)}."] if hidden else []
        if others := shown[:index] + shown[index + 1 :]:
            assumed.append(f"Read the sheet {shown[index]}, and passed over the {_sheets(others)}.")
        if sheet.has_hidden_rows:
            assumed.append("Some rows are hidden or filtered out in the sheet. They were read with the rest.")
        lines = list(filled(Line(number, cells) for number, cells in enumerate(sheet.rows, 1)))
        yield Layout(
            source, columns, sheet.name, "", lines[:PREAMBLE], header=0, cells=lines, assumed=assumed
        )


def _sheets(quoted_names: Sequence[str]) -> str:
    return f"{'sheet' if len(quoted_names) == 1 else 'sheets'} {listed(quoted_names)}"


def _separator_layouts(source: Source, columns: Sequence[Column]) -> Iterator[Layout]:
    text = source.text()
    # A cell may hold line breaks, so this is only a bound on the work. Rows are counted later.
    if max(text.count("\n"), text.count("\r")) > 10 * limits.ROWS:
        raise source.too_long()
    for separator in SEPARATORS:
        top = list(islice(split(source, text[:OPENING], separator, strict=False), PREAMBLE))
        yield Layout(source, columns, sheet="", separator=separator, top=top, header=0)


def _merit(layout: Layout) -> Merit:
    table = layout.top[max(layout.header, 0) :]
    return Merit(
        columns_found=len(layout.found),
        has_rows=len(table) > 1,
        narrowest_row=min(len(line.cells) for line in table) if layout.separator else 0,
    )


def _with_best_header(layout: Layout) -> Layout:
    """Makes the header whichever of the top rows names most columns."""
    best = (0, 0)
    for index, line in enumerate(layout.top):
        found = matched(as_texts(line.cells[:MOST_HEADERS]), layout.columns)
        # A title such as "Masters" can look like a header, but has fewer cells than the real one.
        score = (len(found), sum(1 for cell in line.cells if cell))
        if found and score > best:
            best = score
            layout.header, layout.found = index, found
    for column in layout.columns:
        _take_surer_header(layout, column)
    return layout


def _take_surer_header(layout: Layout, column: Column) -> None:
    """Beside "Master", a bare "Name" is the player's. But beside a "Territory" of numbers, it is the name."""
    taken = next((at for at, name in layout.found.items() if name == column.name), None)
    if not column.surer or taken is None or column.is_surely(layout.headers[taken]):
        return
    for position, header in enumerate(layout.headers[:MOST_HEADERS]):
        if position not in layout.found and column.is_surely(header) and _holds_words(layout, position):
            layout.found[position] = layout.found.pop(taken)
            return


def _holds_words(layout: Layout, position: int) -> bool:
    """Whether most of a column's first cells are more than a number, a code, or yes or no."""
    cells = (cell for line in layout.top[layout.header + 1 :] for cell in line.cells[position : position + 1])
    texts = [str(cell)[: limits.NAME].lower() for cell in cells if cell]
    return 2 * sum(not (CODE.fullmatch(text) or text in YES or text in NO) for text in texts) > len(texts)
