"""Importing territories, and with them the opening position."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from campaign import limits, names
from campaign.dates import spoken
from campaign.refusal import Refusal, counted, listed, quoted
from campaign.tabular.layout import Column, Layout
from campaign.tabular.row import Row
from encounters.importers import neighbour_cells, territory_rows
from encounters.importers.holders import NOBODY, GivenHolding, read_holding
from encounters.importers.long_rows import cut_to_width
from encounters.importers.preview import Mends, Preview, PreviewRow, Status
from encounters.ledger import land, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.rules.staking import Neighbours
from encounters.rules.values import Holding
from territories.maps import store
from territories.models import District, Territory
from territories.neighbours import neighbours_of
from territories.terms import DURATIONS

__all__ = [
    "COLUMNS",
    "NOBODY",
    "import_territories",
    "read_file",
    "store_read_territories",
    "store_territories",
]

COLUMNS = (
    Column("number", "no,#,id,num,nr,territory number,territory no,territory id", required=True),
    Column(
        "name",
        "territory,territory name,location,place,title,territories",
        required=True,
        surer="territory,territories,territory name",
    ),
    Column("district", "region,area,zone,quarter,group"),
    Column("buff", "bonus,effect,benefit,ability,rule,special rule,buffs,perk"),
    Column("holder", "owner,controlled by,held by,owned by,controller,master"),
    Column("salted", "salt,is salted"),
    Column("duration", "lasts"),
    Column("neighbours", "neighbors,neighbour,neighbor,borders,adjacent,adjacent to,next to"),
)
DURATION_LABELS = {str(value): label for value, label in DURATIONS.items()}


class _Listed(NamedTuple):
    """A territory as the file gives it, filled in but not saved."""

    entry: PreviewRow
    territory: Territory
    given: GivenHolding
    # Its fields before the import. None if it is new.
    old: dict[str, str] | None
    # The numbers in its `neighbours` cell. None if the file has no such column.
    neighbours: set[int] | None = None


def import_territories(book: Book, layout: Layout, date: dt.date | None = None) -> list[str]:
    """As `store_territories`, for a file that nobody reviews. Returns what to tell the organiser."""
    return store_territories(book, layout, date).sentences()


def store_territories(
    book: Book, layout: Layout, date: dt.date | None = None, mends: Mends | None = None
) -> Preview:
    """Adds territories, or updates them by number. A missing column or a blank cell leaves a field as it is.

    While any game stands, new ones open by decree on `date` or else today, and old ones keep their holders.
    """
    return store_read_territories(book, read_file(book.cast, layout, mends), date)


def store_read_territories(book: Book, preview: Preview, date: dt.date | None) -> Preview:
    """Stores the rows that `read_file` gave, and fills in their preview."""
    campaign = book.campaign
    mapped = store.district_names(campaign)
    old_districts = list(campaign.districts.values_list("pk", flat=True))
    read = _read_territories(book.cast, preview)
    preview.check("territories")
    named = {each.territory.number: each.neighbours for each in read if each.neighbours is not None}
    old_neighbours = neighbours_of(campaign) if named else {}

    opens_on = (date or campaign.today()) if state.games(campaign).exists() else None
    new = [each for each in read if each.old is None]
    kept = [each for each in read if each.old is not None]
    changed = [each.territory for each in kept if _fields(each.territory) != each.old]
    Territory.objects.bulk_update(changed, ["name", "district", "buff", "duration"], batch_size=200)
    _update_holdings(book, preview, kept, games_stand=bool(opens_on))
    if new:
        added = [(each.territory, each.given.over(Holding())) for each in new]
        land.add(book, added, opens_on, f"Added from {preview.source.name}")
        for each in new:
            _show(book.cast, each, Holding(), each.given.over(Holding()))
        if opens_on:
            preview.note(f"Games have begun, so new territories open by decree on {spoken(opens_on)}.")
    elif store.district_names(campaign) != mapped:
        store.refresh(campaign)
    if named:
        neighbour_cells.store_neighbours(campaign, named, bool(new), preview)
        book.cast.forget()
        _show_neighbours(read, old_neighbours, neighbours_of(campaign))

    preview.done.append(preview.summary(counted(len(new), "territory", "territories")))
    renamed = [
        f"#{each.territory.number} {name.old} to {name.new}"
        for each in kept
        if (name := each.entry.values["name"]).changes
    ]
    if renamed:
        which = listed(renamed, most=30)
        preview.tell(f"Renamed {which}.", beforehand=f"This will rename {which}.")
    if districts := [district.name for district in campaign.districts.exclude(pk__in=old_districts)]:
        preview.tell(f"New {'district' if len(districts) == 1 else 'districts'}: {listed(districts)}.")
    return preview


def read_file(cast: Cast, layout: Layout, mends: Mends | None) -> Preview:
    """The file's rows, each with its number and district. Only a list that is reviewed may lack numbers."""
    may_lack_numbers = [column._replace(required=column.name == "name") for column in COLUMNS]
    replace(layout, columns=COLUMNS if mends is None else may_lack_numbers).require()
    layout, long_rows = cut_to_width(layout)
    rows, notes = territory_rows.rows_of(layout)
    if layout.header < 0 and "holder" not in layout.found.values():
        rows, notes = territory_rows.with_holders_apart(rows, notes, cast)
    preview = Preview(layout.source, COLUMNS, rows, mends)
    preview.refuse_long_rows(long_rows)
    preview.note(*notes)
    territory_rows.apply_headings(preview, {master.key for master in cast.masters.values()})
    if len(preview.having(Status.UNREAD)) > limits.TERRITORIES:
        raise layout.source.refusal(
            f"a campaign can have at most {limits.TERRITORIES:,} territories.", "limit"
        )
    if preview.is_reviewed:
        territory_rows.fill_in_numbers(preview, cast.territories)
    return preview


def _read_territories(cast: Cast, preview: Preview) -> list[_Listed]:
    district_named = cache(lambda name: District.named(cast.campaign, name))
    districts = cast.campaign.districts.in_bulk()
    read: dict[int, _Listed] = {}
    staying = (entry.row for entry in (*preview.having(Status.UNREAD), *preview.having(Status.PROBLEM)))
    known = {*cast.territories, *territory_rows.numbers_in(staying)}
    for entry in preview.having(Status.UNREAD):
        row = entry.row
        try:
            number = row.whole("number", 0, limits.TERRITORY_NUMBER)
            if number in read:
                message = f"#{number} is already {read[number].territory.name}, higher up."
                raise Refusal("duplicate", message, "number")
            name, given = row.name("name", required=True), read_holding(row, cast.glossary.masters, preview)
            neighbours = (
                neighbour_cells.read_neighbours(row, number, known) if row.has("neighbours") else None
            )
            territory = cast.territories.get(number) or Territory(campaign=cast.campaign, number=number)
            territory.district = districts.get(territory.district_id)
            old = _fields(territory) if territory.pk else None
            territory.name = name
            if row.has("buff"):
                territory.buff = preview.updated(territory.buff, row.prose("buff"))
            if row.has("duration"):
                territory.duration = _duration(row, territory.duration, preview)
            if row.has("district"):
                district = preview.updated(territory.district_name, row.name("district"))
                territory.district = district_named(district)
            read[number] = _Listed(entry, territory, given, old, neighbours)
        except Refusal as refusal:
            entry.refuse(refusal)
    return list(read.values())


def _update_holdings(book: Book, preview: Preview, kept: Sequence[_Listed], games_stand: bool) -> None:
    """Sets how existing territories began, where the file may, and says where it may not."""
    cast = book.cast
    opening = state.board_before(cast, state.START).holdings
    present = state.board_before(cast, None).holdings
    corrected: dict[int, Holding] = {}
    unused: list[str] = []
    for each in kept:
        number = each.territory.number
        if games_stand or number not in opening:
            holding = present.get(number, Holding())
            _show(cast, each, holding, holding)
            if each.given.over(holding) != holding:
                each.entry.note = "The file's holder and salt are not used."
                unused.append(f"#{number}")
            continue
        old, holding = opening[number], each.given.over(opening[number])
        _show(cast, each, old, holding)
        if holding != old:
            corrected[number] = holding
        if old.holder and not holding.holder and not each.entry.row.cells["holder"]:
            preview.note("A blank holder leaves a territory unclaimed.")
    if unused and games_stand:
        preview.note(
            f"Games have begun, so the holders given for {listed(unused)} were not used. Use a decree for that."
        )
    elif unused:
        preview.note(
            f"The holders given for {listed(unused)} were not used: that land opened by decree. Amend the decree."
        )
    if corrected:
        land.set_opening(book, corrected)
        present = state.board_before(cast, None).holdings
        if decreed := [f"#{number}" for number, holding in corrected.items() if present[number] != holding]:
            preview.note(f"The file sets how {listed(decreed)} began, but later decrees still apply.")


def _show(cast: Cast, each: _Listed, old: Holding, new: Holding) -> None:
    def in_words(holding: Holding) -> dict[str, str]:
        holder = cast.names.get(holding.holder, "unclaimed")
        # Salt is shown only where there is some, or was.
        salted = "yes" if holding.salted else "no" if old.salted or new.salted else ""
        return {"holder": holder, "salted": salted}

    each.entry.show(each.old and each.old | in_words(old), _fields(each.territory) | in_words(new))


def _show_neighbours(read: Sequence[_Listed], old: Neighbours, new: Neighbours) -> None:
    for each in read:
        before, after = (
            neighbour_cells.in_words(found.get(each.territory.number, ())) for found in (old, new)
        )
        each.entry.show_too("neighbours", before, after)


def _fields(territory: Territory) -> dict[str, str]:
    return {
        "number": f"#{territory.number}",
        "name": territory.name,
        "district": territory.district_name,
        "buff": territory.buff,
        "duration": DURATION_LABELS.get(territory.duration, ""),
    }


def _duration(row: Row, old: str, preview: Preview) -> str:
    spellings = {names.key(word): value for value, label in DURATIONS.items() for word in (value, label)}
    with row.reading("duration") as cell:
        text = preview.updated(old, cell)
        if text and names.key(text) not in spellings:
            raise Refusal(
                "unreadable",
                f"{quoted(text)} is not a duration: use {listed(list(DURATIONS.values()), 'or').lower()}.",
            )
        return spellings.get(names.key(text), "")
