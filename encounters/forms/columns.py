"""Saying by hand what each column of an imported table holds."""

from typing import NamedTuple

from django.http import QueryDict

from campaign.tabular.layout import Layout

MOST_COLUMNS = 40
SAMPLE_ROWS = 3


class ColumnChoice(NamedTuple):
    """One column of a file, offered for saying what it holds."""

    position: int
    header: str
    samples: list[str]
    chosen: str

    @property
    def label(self) -> str:
        return self.header or f"Column {self.position + 1}"


def assign_columns(layout: Layout, data: QueryDict) -> None:
    """Applies the columns that were chosen by hand, if any were."""
    if "assigned" not in data:
        return
    layout.header = max(layout.header, 0) if "has_header" in data else -1
    known = {column.name for column in layout.columns}
    chosen = {position: data.get(f"column-{position}", "") for position in range(len(layout.headers))}
    layout.assign({position: name for position, name in chosen.items() if name in known})


def column_choices(layout: Layout) -> list[ColumnChoice]:
    """Every column that has a header or anything under it."""
    first_rows = layout.top[layout.header + 1 :][:SAMPLE_ROWS]
    found = []
    for position, header in enumerate(layout.headers[:MOST_COLUMNS]):
        samples = [
            str(cells[position]) for _, cells in first_rows if position < len(cells) and cells[position]
        ]
        if header or samples:
            found.append(ColumnChoice(position, header, samples, layout.found.get(position, "")))
    return found
