"""Making a territory of each row of a list: finding its number, and the heading that it stands under."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from campaign import limits, names
from campaign.refusal import Refusal, listed, quoted
from campaign.tabular.layout import Layout
from campaign.tabular.passed_over import PassedRow
from campaign.tabular.row import Row
from encounters.importers.headings import filled_cells, marked_heading, only_text
from encounters.importers.preview import Preview, PreviewRow, Status, layout_notes
from encounters.ledger.cast import Cast
from territories.models import Territory

BULLET = re.compile(r"^[-–•*·] +")
# "#3 Old Mill", "3. Old Mill", "3) Old Mill" or "3 - Old Mill", but not "1.5 Mile Post" or "1,000 Cuts".
MARKED_NUMBER = re.compile(
    r"(?:# ?(?=[0-9]{1,6}\b)|\(?(?=[0-9]{1,6}(?:[.):,](?![0-9])| [-–—] )))"
    r"(?P<number>[0-9]+)(?:[.):,]| [-–—] )? *(?P<name>\S.*)",
    re.DOTALL,
)
# "3 Old Mill", which is also the shape of "13 Steps".
BARE_NUMBER = re.compile(r"(?P<number>[0-9]{1,6}) +(?P<name>\S.*)", re.DOTALL)
# A name, and then what may be its holder: "Old Mill - Ramos", "Old Mill: Ramos" or "Docks (held by Lilith)".
WITH_HOLDER = re.compile(
    r"(?P<name>.*\S)(?: [-–—] |[–—]|[:,] | ?[(\[])(?:(?:held|owned) by )?(?P<holder>[^()\[\]]+)[)\]]?",
    re.IGNORECASE,
)
STARTS_WITH_NUMBER = re.compile(r"['#(+-]? ?[0-9]")
# With this many lines that all start with a number, those are the list's numbers even if they have gaps.
CONVINCING = 3
# Two of the reasons that the table reader gives for passing over a row.
TOTAL, HEADER_AGAIN = "a total", "the header again"


class TerritoryRows(NamedTuple):
    rows: list[Row]
    # What was assumed or passed over in finding them.
    notes: list[str]


def rows_of(layout: Layout) -> TerritoryRows:
    """The table's rows, with its headings. A number that leads a name becomes a cell, unless numbers have a column."""
    every = list(layout.every_row())
    outlying = _outlying_headings(layout, every)
    notes = layout_notes(
        layout, [row for row in every if isinstance(row, PassedRow) and row.number not in outlying]
    )
    rows = [row for row in every if isinstance(row, Row)]
    if "number" in layout.found.values():
        rows = [_without_stop(row) for row in rows]
    else:
        texts = [BULLET.sub("", name) if isinstance(name := row.cells["name"], str) else "" for row in rows]
        is_bare = _are_numbered_barely([text for text in texts if not marked_heading(text)])
        if is_bare:
            notes.append("Every line starts with a number, so those are read as the territories' numbers.")
        rows = [_with_number_apart(row, text, is_bare) for row, text in zip(rows, texts, strict=True)]
    rows += (Row(number, f"row {number}", {"district": text}, {}) for number, text in outlying.items())
    return TerritoryRows(sorted(rows, key=lambda row: row.number), notes)


def with_holders_apart(rows: Iterable[Row], notes: Sequence[str], cast: Cast) -> TerritoryRows:
    """A Master who follows a name in a plain list becomes its holder, unless a territory has that whole name."""
    taken = {names.key(territory.name) for territory in cast.territories.values()}
    parted = TerritoryRows([], [*notes])
    for row in rows:
        text = str(row.cells.get("name", ""))
        found = WITH_HOLDER.fullmatch(text) if len(text) <= 2 * limits.NAME else None
        if (
            found
            and names.key(text) not in taken
            and len(cast.glossary.masters.candidates(found["holder"])) == 1
        ):
            name, holder = found["name"], found["holder"].strip()
            parted.rows.append(row._replace(cells={**row.cells, "name": name, "holder": holder}))
            parted.notes.append(f"Read {quoted(text)} as {name}, held by {holder}.")
        else:
            parted.rows.append(row)
    return parted


def _outlying_headings(layout: Layout, every: Sequence[Row | PassedRow]) -> dict[int, str]:
    """By row number, the headings that lie outside the table: to the left of it, or just above its header."""
    if layout.header < 0:
        return {}
    margin, header = min(layout.found), layout.top[layout.header].number
    in_margin = {
        line.number for line in layout.opening() if line.number > header and any(line.cells[:margin])
    }
    passed = [row for row in every if isinstance(row, PassedRow) and row.heading]
    found = {row.number: row.heading for row in passed if row.number in in_margin and row.reason != TOTAL}
    # What stands above the header is a title, unless the header comes again under each district's name.
    above = [row for row in passed if row.number < header]
    if above and any(
        row.heading and isinstance(below, PassedRow) and below.reason == HEADER_AGAIN
        for row, below in pairwise(every)
    ):
        found[above[-1].number] = above[-1].heading
    return found


def _without_stop(row: Row) -> Row:
    """A word processor numbers its lists "1." or "1)"."""
    found = re.fullmatch(r"([0-9]{1,6})[.)]", str(row.cells["number"]))
    return row._replace(cells={**row.cells, "number": found[1]}) if found else row


def _with_number_apart(row: Row, text: str, is_bare: bool) -> Row:
    found = MARKED_NUMBER.fullmatch(text) or (BARE_NUMBER.fullmatch(text) if is_bare else None)
    cells = found.groupdict() if found else {"name": text or row.cells["name"]}
    return row._replace(cells={"number": "", **row.cells, **cells})


def _are_numbered_barely(texts: Sequence[str]) -> bool:
    found = [MARKED_NUMBER.fullmatch(text) or BARE_NUMBER.fullmatch(text) for text in texts]
    numbers = [int(each["number"]) for each in found if each]
    bare = sum(not MARKED_NUMBER.fullmatch(text) for text in texts)
    if not bare or len(texts) < 2 or len(set(numbers)) < len(texts):
        return False
    return all(b == a + 1 for a, b in pairwise(numbers)) or bare == len(texts) >= CONVINCING


def apply_headings(preview: Preview, master_keys: Collection[str]) -> None:
    """A heading gives its district to the rows under it that have none. One that names a Master gives their holder."""
    headings = _headings(preview.rows)
    inherited: dict[str, str] = {}
    for index, entry in enumerate(preview.rows):
        if not (heading := headings.get(index)):
            for column in inherited.keys() - filled_cells(entry.row).keys():
                entry.fill(column, inherited[column])
        elif entry.status == Status.LEFT_OUT:
            inherited = {}
        elif index + 1 in headings or entry is preview.rows[-1]:
            entry.pass_over(f"{quoted(heading)} has no number, and no territory under it.")
        else:
            column = "holder" if names.key(heading) in {*master_keys, "unclaimed"} else "district"
            inherited = {column: heading}
            entry.pass_over(
                f"{quoted(heading)} is a heading, and gives the {column} of the territories under it."
            )


def _headings(entries: Sequence[PreviewRow]) -> dict[int, str]:
    """The words of each row that is a heading, by its index."""
    headings: dict[int, str] = {}
    lone_names: dict[int, str] = {}
    for index, entry in enumerate(entries):
        cells = filled_cells(entry.row)
        text = only_text(entry.row)
        if not text or entry.problem or STARTS_WITH_NUMBER.match(cells.get("number", "")):
            continue
        if "number" in cells or cells.keys() == {"district"} or len(cells) > 2:
            headings[index] = marked_heading(text) or text
        elif cells.keys() == {"name"} and (marked := marked_heading(text)):
            headings[index] = marked
        elif cells.keys() == {"name"}:
            lone_names[index] = text
    # A name alone may be a territory whose number was forgotten. It is a heading only where the whole list is
    # in groups: it starts with such a name, and each of them has a numbered row under it.
    numbered = {index for index, entry in enumerate(entries) if entry.original.cells.get("number")}
    is_grouped = 0 in lone_names and len(lone_names) > 1 and all(at + 1 in numbered for at in lone_names)
    return headings | lone_names if is_grouped else headings


def fill_in_numbers(preview: Preview, existing: Mapping[int, Territory]) -> None:
    """Numbers a list that has none. In a list that has some, a row without one is a problem.

    Either way a row is offered the number of the existing territory of its name, or else the next free one.
    """
    entries = preview.having(Status.UNREAD)
    listed_rows = [*entries, *preview.having(Status.PROBLEM), *preview.having(Status.LEFT_OUT)]
    has_numbers = any(
        STARTS_WITH_NUMBER.match(str(entry.original.cells.get("number"))) for entry in listed_rows
    )
    taken = set(numbers_in(entry.row for entry in listed_rows))
    by_name: dict[str, list[int]] = {}
    for number in sorted(existing.keys() - taken, reverse=True):
        by_name.setdefault(names.key(existing[number].name), []).append(number)
    free = count(max([0, *existing, *taken]) + 1)
    invented: list[int] = []
    matched: list[int] = []
    for entry in entries:
        if entry.row.cells.get("number"):
            continue
        namesakes = by_name.get(names.key(str(entry.row.cells.get("name", ""))))
        number = namesakes.pop() if namesakes else next(free)
        if has_numbers:
            entry.suggested = {"number": str(number)}
            message = (
                f"It has no number, though other rows do. Take #{number} or give another. "
                "If it heads a district, clear the number and end the name with a colon."
            )
            entry.refuse(Refusal("unreadable", message))
        else:
            entry.fill("number", str(number))
            (matched if number in existing else invented).append(number)
    if matched:
        which = listed([f"#{number}" for number in matched])
        preview.note(f"The list has no numbers, so these were matched by name: {which}.")
    if invented:
        span = f"#{invented[0]}" + (f" to #{invented[-1]}" if len(invented) > 1 else "")
        preview.note(f"The list has no numbers, so its new territories are numbered in order: {span}.")


def numbers_in(rows: Iterable[Row]) -> Iterable[int]:
    """The territories' numbers, of those rows that have a good one."""
    for row in rows:
        try:
            yield row.whole("number", 0, limits.TERRITORY_NUMBER)
        except Refusal:
            continue  # It is refused when the row is read.
