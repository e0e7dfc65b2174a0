"""Reading a typed list of names, which has no header row, as a table."""

import re
from collections.abc import Sequence
from dataclasses import replace

from campaign import limits, names
from campaign.models import Campaign
from campaign.source import Source
from campaign.tabular import layout as tables
from campaign.tabular.cells import Cell
from campaign.tabular.layout import Column, Layout, Line
from campaign.tabular.separated import split
from encounters.importers import masters, territories
from encounters.importers.headings import marked_heading
from encounters.importers.holders import NOBODY

# "- ", "3. " or "3) ", but not the number in "13 Steps".
LIST_MARK = re.compile(r"^(?:[-–•*·] +|•|#[0-9]{1,4}[.):]? +|\(?[0-9]{1,4}(?:[.):](?![0-9])| [-–] ) *)")
# A name, and then what may be its faction: "Ramos, Arcanists", "Ramos - Arcanists" or "Ramos (Arcanists)".
WITH_FACTION = re.compile(r"(.{1,100}?)(?: [-–—] |[,:;] ?|\t| ?[(\[])([^()\[\]]{1,40})[)\]]?")
NUMBER = re.compile(r"#?[0-9]{1,6}[.)]?")
# A header of one word may stand under a title of this many lines. Any lower, it is a name in the list.
MOST_TITLE_LINES = 2


def masters_in(source: Source, campaign: Campaign) -> Layout:
    layout = _table_or_list(source, masters.COLUMNS)
    if layout.header >= 0:
        return layout
    if layout.sheet or (len(layout.top) > 1 and all(len(line.cells) > 1 for line in layout.top)):
        return _with_guessed_columns(_without_list_marks(layout), "name", "faction")
    return _typed_masters(layout, masters.faction_keys(campaign))


def territories_in(source: Source, campaign: Campaign) -> Layout:
    layout = _table_or_list(source, territories.COLUMNS)
    columns = _columns_of(layout)
    first = min(columns, default=0)
    is_unknown = first not in layout.found and "number" not in layout.found.values()
    if is_unknown and len(columns) > 1 and _are_numbers(columns[first]):
        layout.found[first] = "number"
    if layout.header >= 0:
        return layout
    index = names.MasterIndex(master.known() for master in campaign.masters.all())
    after_the_name = [position for position in columns if position not in layout.found][1:]
    if holders := [position for position in after_the_name if _are_holders(columns[position], index)]:
        layout.found[holders[0]] = "holder"
    return _with_guessed_columns(layout, "name", "district", "buff")


def _table_or_list(source: Source, columns: Sequence[Column]) -> Layout:
    """The source's table, or else its lines with no header and no column assigned."""
    layout = tables.find(source, columns)
    if _has_header(layout):
        return layout
    if layout.found and not layout.sheet:
        layout = tables.find(source, ())  # The false header may have chosen the wrong separator.
    return replace(layout, columns=columns, header=-1, found={})


def _has_header(layout: Layout) -> bool:
    """One word that could head a column, such as "The Quarter", may just as well be a name in a list."""
    if len(layout.found) != 1:
        return bool(layout.found)
    if sum(map(bool, layout.headers)) > 1 and layout.header == 0:
        return True
    required = {column.name for column in layout.columns if column.required}
    return required.issuperset(layout.found.values()) and layout.header <= MOST_TITLE_LINES


def _columns_of(layout: Layout) -> dict[int, list[str]]:
    """The filled cells of the first rows, by position. A heading among wider rows is left out."""
    lines = layout.top[layout.header + 1 :]
    wide = [line for line in lines if sum(map(bool, line.cells)) > 1]
    columns: dict[int, list[str]] = {}
    for line in wide or lines:
        for position, cell in enumerate(line.cells):
            if cell:
                columns.setdefault(position, []).append(str(cell)[: limits.NAME])
    return dict(sorted(columns.items()))


def _are_numbers(cells: Sequence[str]) -> bool:
    """Whether most are, so that one slip does not turn a column of numbers into names."""
    return 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > len(cells)


def _are_holders(cells: Sequence[str], index: names.MasterIndex) -> bool:
    named = [cell for cell in cells if names.key(cell) not in NOBODY]
    return 2 * sum(bool(index.candidates(cell)) for cell in named) > len(named)


def _with_guessed_columns(layout: Layout, *guesses: str) -> Layout:
    """Gives the guesses, in order, to the columns that are not yet known. The preview says what was guessed."""
    unknown = [position for position in _columns_of(layout) if position not in layout.found]
    layout.assign(layout.found | dict(zip(unknown, guesses, strict=False)))
    return layout


def _without_list_marks(layout: Layout) -> Layout:
    """Masters have no numbers, so a list's numbering is dropped, be it a column or the start of each name."""

    def unmarked(cells: list[Cell]) -> list[Cell]:
        first, *rest = cells
        if not isinstance(first, str):
            return cells
        return ["" if NUMBER.fullmatch(first) and any(rest) else LIST_MARK.sub("", first), *rest]

    source = layout.source
    every_line = layout.cells or split(source, source.text(), layout.separator)
    lines = [Line(number, unmarked(cells)) for number, cells in every_line]
    return replace(layout, top=lines[: tables.PREAMBLE], cells=lines)


def _typed_masters(layout: Layout, factions: set[str]) -> Layout:
    """A typed list of Masters, without its bullets, and with any faction that follows a name set apart."""
    texts = [(number, text.strip()) for number, text in enumerate(layout.source.lines(), 1) if text.strip()]
    assumed = []
    if len(texts) == 1:
        texts = list(enumerate(_names_on_one_line(texts[0][1], factions), 1))
        if len(texts) > 1:
            assumed.append(f"The one line is read as a list of {len(texts):,} names.")
    lines: list[Line] = []
    for number, text in texts:
        name = LIST_MARK.sub("", text)
        parts = WITH_FACTION.fullmatch(name)
        if parts and names.key(parts[2]) in factions and not marked_heading(name):
            lines.append(Line(number, [parts[1].strip(), parts[2].strip()]))
        else:
            lines.append(Line(number, [name]))
    if not lines:
        raise layout.source.refusal("it is empty.")
    found = {0: "name", 1: "faction"} if any(len(line.cells) > 1 for line in lines) else {0: "name"}
    lines = [Line(number, [*cells, ""][: len(found)]) for number, cells in lines]
    return Layout(layout.source, layout.columns, "", "", lines[: tables.PREAMBLE], -1, found, lines, assumed)


def _names_on_one_line(text: str, factions: set[str]) -> list[str]:
    """The Masters in "Ramos, Perdita Ortega, Guild". A faction stays with the name before it."""
    found: list[str] = []
    may_take_faction = False
    for part in filter(None, map(str.strip, re.split(r"[,;\t]", text, maxsplit=limits.ROWS))):
        if may_take_faction and names.key(part) in factions:
            found[-1] += f", {part}"
            may_take_faction = False
        else:
            found.append(part)
            may_take_faction = True
    return found
