"""Finding the table in a file: its sheet or separator, its header row, and what each column holds."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from campaign import limits, names
from campaign.refusal import Refusal, listed, quoted
from campaign.source import Source
from campaign.tabular import workbook
from campaign.tabular.row import Row
from campaign.tabular.workbook import Cell

SEPARATORS = "\t,;|"
# How many filled rows may stand above the header.
PREAMBLE = 30
# The header is looked for in this many characters.
OPENING = 200_000
# A header is looked for in this many of a row's cells.
MOST_HEADERS = 200
# Text that `write` has put an apostrophe before, so that no spreadsheet takes it for a formula.
GUARDED = re.compile(r"'+[=+\-@]")
csv.field_size_limit(limits.FILE_BYTES)


class Line(NamedTuple):
    """A row as the file has it, before its columns are known. Rows are numbered from 1."""

    number: int
    cells: list[Cell]


class Column(NamedTuple):
    """A column that an importer reads. `synonyms` are other headers for it, separated by commas."""

    name: str
    synonyms: str = ""
    required: bool = False

    def fit(self, header: str) -> int | None:
        """How well a header names this column: 0 for its own name, more for each later synonym, or None."""
        keys = [names.key(word) for word in (self.name, *self.synonyms.split(","))]
        for spelling in (header, re.sub(r"\(.*\)", "", header)):
            if spelling.strip() and names.key(spelling) in keys:
                return keys.index(names.key(spelling))
        return None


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

    @property
    def headers(self) -> list[str]:
        if self.header < 0:
            return [""] * max((len(cells) for _, cells in self.top), default=0)
        _, cells = self.top[self.header]
        return _as_texts(cells)

    def assign(self, chosen: Mapping[int, str]) -> None:
        """Takes a person's choice of column for each position. An empty name means to ignore it."""
        self.found = {position: name for position, name in chosen.items() if name}

    def notes(self) -> list[str]:
        ignored = [quoted(text) for at, text in enumerate(self.headers) if text and at not in self.found]
        if not ignored:
            return []
        noun = "column" if len(ignored) == 1 else "columns"
        return [f"Ignored the {noun} {listed(ignored)}."]

    def require(self, *needed: str) -> None:
        """Refuses a table that lacks a required or `needed` column, or has one of its columns twice."""
        have = list(self.found.values())
        headers = [names.key(text) for text in self.headers]
        for position, name in self.found.items():
            twins = [at for at, text in enumerate(headers) if text and text == headers[position]]
            if have.count(name) > 1 or any(twin not in self.found for twin in twins):
                raise self.source.refusal(f"two columns could be {name}. Remove or rename one.")
        needed = (*(column.name for column in self.columns if column.required), *needed)
        if missing := [name for name in needed if name not in have]:
            seen = listed([quoted(text) for text in self.headers if text], most=14) or "nothing"
            raise self.source.refusal(f"no column is headed {listed(missing, 'or')}. The header has {seen}.")

    def rows(self) -> Iterator[Row]:
        """The rows under the header that have something in a known column."""
        # Count them first, so that a file that is too long is refused before any work is done on it.
        if next(islice(self._body(), limits.ROWS, None), None):
            raise self.source.too_long()
        headers = self.headers
        labels = {name: headers[position] or name for position, name in self.found.items()}
        for number, cells in self._body():
            if _as_texts(cells) == headers:
                continue  # The header comes again where two files were joined end to end.
            where = f"sheet {quoted(self.sheet)}, row {number}" if self.sheet else f"row {number}"
            if self.separator and self.header >= 0 and any(cells[len(headers) :]):
                raise Refusal(
                    "unreadable",
                    f"{self.source.name}, {where}: it has {len(cells)} cells, but the header has {len(headers)}. "
                    f"Put a text that holds {quoted(self.separator)} in double quotes.",
                )
            values = {name: cells[at] if at < len(cells) else "" for at, name in self.found.items()}
            if any(values.values()):
                yield Row(number, where, values, labels)

    def _body(self) -> Iterator[Line]:
        """The lines after the header."""
        lines: Iterable[Line] | None = self.cells
        if lines is None:
            lines = _split(self.source, self.source.text(), self.separator)
        return islice(lines, self.header + 1, None)


class Merit(NamedTuple):
    """How much a layout looks like the table. Earlier fields count for more."""

    columns_found: int
    has_rows: bool
    # With no column found, this picks a separator that splits every row, and not a comma in one name.
    narrowest_row: int


class Match(NamedTuple):
    """A header that could be a column's. The best match sorts first."""

    fit: int
    position: int
    column_index: int


def find(source: Source, columns: Sequence[Column]) -> Layout:
    """The sheet or separator, and the row, whose headers match most columns. Of equals, the first."""
    read = _worksheet_layouts if workbook.is_workbook(source) else _separator_layouts
    layouts = [_with_best_header(layout) for layout in read(source, columns) if layout.top]
    if not layouts:
        raise source.refusal("it is empty.")
    best = max(layouts, key=_merit)
    rivals = [
        quoted(layout.sheet)
        for layout in layouts
        if layout.sheet and layout.found and _merit(layout) == _merit(best)
    ]
    if len(rivals) > 1:
        raise source.refusal(
            f"the sheets {listed(rivals)} could each be the table. Keep one, or paste its cells."
        )
    return best


def _worksheet_layouts(source: Source, columns: Sequence[Column]) -> Iterator[Layout]:
    for name, rows in workbook.worksheets(source):
        lines = list(_filled(Line(number, cells) for number, cells in enumerate(rows, 1)))
        yield Layout(source, columns, sheet=name, separator="", top=lines[:PREAMBLE], header=0, cells=lines)


def _separator_layouts(source: Source, columns: Sequence[Column]) -> Iterator[Layout]:
    text = source.text()
    # A cell may hold line breaks, so this is only a bound on the work. Rows are counted later.
    if max(text.count("\n"), text.count("\r")) > 10 * limits.ROWS:
        raise source.too_long()
    for separator in SEPARATORS:
        top = list(islice(_split(source, text[:OPENING], separator, strict=False), PREAMBLE))
        yield Layout(source, columns, sheet="", separator=separator, top=top, header=0)


def _merit(layout: Layout) -> Merit:
    table = layout.top[layout.header :]
    return Merit(
        columns_found=len(layout.found),
        has_rows=len(table) > 1,
        narrowest_row=min(len(line.cells) for line in table) if layout.separator else 0,
    )


def _with_best_header(layout: Layout) -> Layout:
    """Makes the header whichever of the top rows names most columns."""
    best = (0, 0)
    for index, line in enumerate(layout.top):
        found = _matched([str(cell)[: limits.NAME] for cell in line.cells[:MOST_HEADERS]], layout.columns)
        # A title such as "Masters" can look like a header, but has fewer cells than the real one.
        score = (len(found), sum(1 for cell in line.cells if cell))
        if found and score > best:
            best = score
            layout.header, layout.found = index, found
    return layout


def _matched(headers: list[str], columns: Sequence[Column]) -> dict[int, str]:
    """The column name that each position holds. The best matches are taken first, and no column twice."""
    matches = [
        Match(fit, position, column_index)
        for position, header in enumerate(headers)
        for column_index, column in enumerate(columns)
        if (fit := column.fit(header)) is not None
    ]
    found: dict[int, str] = {}
    for match in sorted(matches):
        name = columns[match.column_index].name
        if match.position not in found and name not in found.values():
            found[match.position] = name
    return found


def _split(source: Source, text: str, separator: str, strict: bool = True) -> Iterator[Line]:
    """The filled lines of separated text. If `strict`, a quote that never closes is refused."""
    if text.count(separator) > limits.CELLS:
        raise source.refusal(f"a table can have at most {limits.CELLS:,} cells.", "limit")
    file = io.StringIO(_without_padded_quotes(text, separator), newline="")
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)

    def lines() -> Iterator[Line]:
        number = 1
        try:
            for cells in reader:
                yield Line(number, [cell[1:] if GUARDED.match(cell) else cell for cell in cells])
                number = reader.line_num + 1
        except csv.Error as error:
            cause = "a cell opens with a double quote and does not end with one. Is the file cut short?"
            raise Refusal("unreadable", f"{source.name}, row {number}: {cause}") from error

    return _filled(lines())


def _without_padded_quotes(text: str, separator: str) -> str:
    """The text without spaces around its quoted cells, which the csv module's strict mode refuses."""
    boundary = rf"[{separator}\r\n]"
    spaces = r"[ \xa0]*+"
    quoted_cell = r'"(?:[^"]++|"")*+"'
    return re.sub(rf"(?:^|(?<={boundary})){spaces}({quoted_cell}){spaces}(?={boundary}|\Z)", r"\1", text)


def _filled(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines that are not empty, with their texts stripped."""
    for line in lines:
        cells = [cell.strip() if isinstance(cell, str) else cell for cell in line.cells]
        if any(cells):
            yield Line(line.number, cells)


def _as_texts(cells: Iterable[Cell]) -> list[str]:
    return [str(cell).strip() for cell in cells]
