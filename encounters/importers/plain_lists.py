"""Reading a typed list of names, which has no header row, as a table."""

import re
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from campaign import names
from campaign.roster import built_in
from campaign.source import Source
from campaign.tabular import layout as tables
from campaign.tabular.layout import Layout, Line
from campaign.tabular.row import Row
from encounters.importers import masters, territories
from encounters.rules.lead_in import BULLET
from territories.models import Territory

LISTED = re.compile(r"(?:[-•*] )?(?:#?([0-9]{1,6})(?:[.):]| [-–]| ) ?)?(.*)", re.DOTALL)


class _NumberedRow(NamedTuple):
    """A row whose name may start with its number, as in "3. Old Mill"."""

    row: Row
    # Empty if it does not.
    number: str
    name: str

    @classmethod
    def of(cls, row: Row) -> "_NumberedRow":
        number, name = LISTED.findall(str(row.cells["name"]))[0]
        return cls(row, number, name)


def masters_in(source: Source) -> Layout:
    layout = tables.find(source, masters.COLUMNS)
    return layout if layout.found else _guess_columns(_split_factions(layout), "name", "faction")


def territories_in(source: Source) -> Layout:
    layout = tables.find(source, territories.COLUMNS)
    first_cell = layout.top[0].cells[0]
    leading = ["number"] if str(first_cell).lstrip("#").isdigit() else []
    return _guess_columns(layout, *leading, "name", "district", "buff")


def _split_factions(layout: Layout) -> Layout:
    """A typed list of Masters, without its bullets, and with any faction that follows a name set apart."""
    if layout.cells is not None or (len(layout.top) > 1 and len(layout.top[0].cells) > 1):
        return layout
    factions = {
        names.key(name)
        for row in built_in("factions")
        for name in (row["name"], *names.split(row["aliases"]))
    }
    lines = [(number, text.strip()) for number, text in enumerate(layout.source.lines(), 1) if text.strip()]
    if len(lines) == 1:
        lines = [(1, text.strip()) for text in re.split(r"[,;\t]", lines[0][1]) if text.strip()]
    rows: list[Line] = []
    for number, text in lines:
        name = text[bullet.end() :] if (bullet := BULLET.match(text)) else text
        split = re.fullmatch(r"(.{1,100}?)(?: [-–] |, | ?\()([^()]{1,40})\)?", name)
        if split and names.key(split[2]) in factions:
            rows.append(Line(number, list(split.groups())))
        else:
            rows.append(Line(number, [name, ""]))
    return Layout(layout.source, layout.columns, "", "", rows[:4], -1, cells=rows)


def _guess_columns(layout: Layout, *guesses: str) -> Layout:
    """A plain list has no header. Its columns are guessed, and the preview shows the guess."""
    if not layout.found:
        layout.header = -1
        layout.assign(dict(zip(range(len(layout.headers)), guesses, strict=False)))
    return layout


def with_numbers(layout: Layout, existing: Mapping[int, Territory]) -> Layout:
    """Gives a list without a column of numbers one.

    A row keeps the number that leads its name, or that of the existing territory of its name. The rest are
    numbered on from the highest.
    """
    if "number" in layout.found.values() or "name" not in layout.found.values():
        return layout
    listed = [_NumberedRow.of(row) for row in layout.rows()]
    by_name = {names.key(territory.name): number for number, territory in existing.items()}
    spare = count(max([0, *existing, *(int(each.number or 0) for each in listed)]) + 1)
    columns = ["number", *layout.found.values()]
    lines = [Line(0, list(columns))]
    for row, number, name in listed:
        cells = {
            **row.cells,
            "name": name,
            "number": str(number or by_name.get(names.key(name)) or next(spare)),
        }
        lines.append(Line(row.number, [cells[column] for column in columns]))
    return Layout(
        layout.source,
        layout.columns,
        layout.sheet,
        separator="",
        top=lines[:1],
        header=0,
        found=dict(enumerate(columns)),
        cells=lines,
    )
