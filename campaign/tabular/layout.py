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
GUARDED = re.compile(r"'+[=+\-@]")
csv.field_size_limit(limits.FILE_BYTES)

Line = tuple[int, list[Cell]]


class Column(NamedTuple):
    name: str
    synonyms: str = ""
    required: bool = False

    def fit(self, header: str) -> int | None:
        """0 for its own name, and more for each later synonym."""
        keys = [names.key(word) for word in (self.name, *self.synonyms.split(","))]
        for spelling in (header, re.sub(r"\(.*\)", "", header)):
            if spelling.strip() and names.key(spelling) in keys:
                return keys.index(names.key(spelling))
        return None


@dataclass
class Layout:
    source: Source
    columns: Sequence[Column]
    sheet: str
    separator: str
    top: list[Line]
    # The header's index in `top`, or -1 for a table without one.
    header: int
    # The column name that each position holds.
    found: dict[int, str] = field(default_factory=dict)
    cells: list[Line] | None = None

    @property
    def headers(self) -> list[str]:
        if self.header < 0:
            return [""] * max((len(cells) for _, cells in self.top), default=0)
        return [str(cell).strip() for cell in self.top[self.header][1]]

    def assign(self, chosen: Mapping[int, str]) -> None:
        self.found = {position: name for position, name in chosen.items() if name}

    def notes(self) -> list[str]:
        ignored = [quoted(text) for at, text in enumerate(self.headers) if text and at not in self.found]
        return [f"Ignored the column{'s' * (len(ignored) > 1)} {listed(ignored)}."] if ignored else []

    def require(self, *needed: str) -> None:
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

    def _lines(self) -> Iterator[Line]:
        lines = (
            self.cells
            if self.cells is not None
            else _delimited(self.source, self.source.text(), self.separator)
        )
        return islice(lines, self.header + 1, None)

    def rows(self) -> Iterator[Row]:
        # Counted first, so that a file that is too long is refused before any work is done on it.
        if next(islice(self._lines(), limits.ROWS, None), None):
            raise self.source.too_long()
        headers = self.headers
        width = len(headers)
        labels = {name: headers[position] or name for position, name in self.found.items()}
        for number, cells in self._lines():
            if [str(cell).strip() for cell in cells] == headers:
                continue  # Two files joined end to end.
            where = f"{f'sheet {quoted(self.sheet)}, ' if self.sheet else ''}row {number}"
            if self.separator and self.header >= 0 and any(cells[width:]):
                raise Refusal(
                    "unreadable",
                    f"{self.source.name}, {where}: it has {len(cells)} cells, but the header has {width}. "
                    f"Put a text that holds {quoted(self.separator)} in double quotes.",
                )
            values = {name: cells[at] if at < len(cells) else "" for at, name in self.found.items()}
            if any(values.values()):
                yield Row(number, where, values, labels)


def find(source: Source, columns: Sequence[Column]) -> Layout:
    """The sheet or separator, and the row, whose headers match most columns. Of equals, the first."""
    layouts = []
    if workbook.is_workbook(source):
        for sheet, rows in workbook.worksheets(source):
            cells = list(_filled(enumerate(rows, 1)))
            layouts.append(_best_header(Layout(source, columns, sheet, "", cells[:PREAMBLE], 0, cells=cells)))
    else:
        text = source.text()
        # A cell may hold line breaks, so this is only a bound on the work. Rows are counted later.
        if max(text.count("\n"), text.count("\r")) > 10 * limits.ROWS:
            raise source.too_long()
        for separator in SEPARATORS:
            top = list(islice(_delimited(source, text[:OPENING], separator, strict=False), PREAMBLE))
            layouts.append(_best_header(Layout(source, columns, "", separator, top, 0)))
    layouts = [layout for layout in layouts if layout.top]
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


def _merit(layout: Layout) -> tuple[int, ...]:
    # With nothing recognised, a separator counts only if it splits every row: names can hold commas.
    narrowest = min(len(cells) for _, cells in layout.top[layout.header :]) if layout.separator else 0
    return len(layout.found), len(layout.top) > layout.header + 1, narrowest


def _best_header(layout: Layout) -> Layout:
    best = (0, 0)
    for index, (_, cells) in enumerate(layout.top):
        found = _matched([str(cell)[: limits.NAME] for cell in cells[:200]], layout.columns)
        # A title such as "Masters" can look like a header, but is narrower than the real one.
        merit = (len(found), sum(map(bool, cells)))
        if found and merit > best:
            best, layout.header, layout.found = merit, index, found
    return layout


def _matched(headers: list[str], columns: Sequence[Column]) -> dict[int, str]:
    fits = [
        (fit, position, order)
        for position, header in enumerate(headers)
        for order, column in enumerate(columns)
        if (fit := column.fit(header)) is not None
    ]
    found: dict[int, str] = {}
    for _, position, order in sorted(fits):
        if position not in found and columns[order].name not in found.values():
            found[position] = columns[order].name
    return found


def _delimited(source: Source, text: str, separator: str, strict: bool = True) -> Iterator[Line]:
    if text.count(separator) > limits.CELLS:
        raise source.refusal(f"a table can have at most {limits.CELLS:,} cells.", "limit")
    # The csv module's strict mode wants the separator straight after a closing quote.
    edge = rf"[{separator}\r\n]"
    text = re.sub(rf'(?:^|(?<={edge}))[ \xa0]*+("(?:[^"]++|"")*+")[ \xa0]*+(?={edge}|\Z)', r"\1", text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )

    def records() -> Iterator[Line]:
        start = 1
        try:
            for cells in reader:
                yield start, [cell[1:] if GUARDED.match(cell) else cell for cell in cells]
                start = reader.line_num + 1
        except csv.Error as error:
            cause = "a cell opens with a double quote and does not end with one. Is the file cut short?"
            raise Refusal("unreadable", f"{source.name}, row {start}: {cause}") from error

    return _filled(records())


def _filled(lines: Iterable[Line]) -> Iterator[Line]:
    for number, cells in lines:
        cells = [cell.strip() if isinstance(cell, str) else cell for cell in cells]
        if any(cells):
            yield number, cells
