"""Importing territories, and with them the opening position."""

import datetime as dt
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from campaign import limits, names
from campaign.refusal import Refusal, counted, listed, quoted
from campaign.source import FileProblem, FileProblems
from campaign.tabular.layout import Column, Layout
from campaign.tabular.row import Row
from encounters.ledger import land, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.rules.values import Holding
from territories.maps import store
from territories.models import District, Territory
from territories.terms import DURATIONS

COLUMNS = (
    Column("number", "no,#,id,num,nr,territory number,territory no,territory id", required=True),
    Column("name", "territory,territory name,location,place,title", required=True),
    Column("district", "region,area,zone,quarter,group"),
    Column("buff", "bonus,effect,benefit,ability,rule,special rule,buffs,perk"),
    Column("holder", "owner,controlled by,held by,owned by,controller,master"),
    Column("salted", "salt,is salted"),
    Column("duration", "lasts"),
)
# Ways of writing that a territory has no holder.
NOBODY = {"", "nobody", "none", "unclaimed", "neutral", "noone", "na", "-", "–", "—"}


class _Listed(NamedTuple):
    """A territory as the file gives it, filled in but not saved, and how it starts."""

    territory: Territory
    holding: Holding


def import_territories(book: Book, layout: Layout, date: dt.date | None = None) -> list[str]:
    """Adds territories, or updates them by number. Returns what to tell the organiser.

    Once games have begun, new ones open by decree on `date` or else today, and old ones keep their holders.
    """
    layout.require()
    opens_on = land.opens_on(book.cast, date)
    opening = state.board_before(book.cast, state.START).holdings
    old_names = book.cast.glossary.territories
    read = _read_territories(book.cast, layout, opening)

    new = [row for row in read.values() if not row.territory.pk]
    updated = [row.territory for row in read.values() if row.territory.pk]
    Territory.objects.bulk_update(updated, ["name", "district", "buff", "duration"], batch_size=200)
    said = [
        f"Added {counted(len(new), 'territory', 'territories')}, and updated {len(updated)}.",
        *layout.notes(),
    ]
    renamed = [
        f"#{territory.number} {old_names[territory.number]} to {territory.name}"
        for territory in updated
        if territory.name != old_names[territory.number]
    ]
    if renamed:
        said.append(f"Renamed {listed(renamed, most=30)}.")

    differing = {
        number: row.holding
        for number, row in read.items()
        if number in opening and opening[number] != row.holding
    }
    if differing and opens_on:
        which = listed([f"#{number}" for number in differing])
        said.append(
            f"Games have begun, so the holders given for {which} were not used. Use a decree for that."
        )
    elif differing:
        land.set_opening(book, differing)

    if new:
        land.add(book, new, opens_on, f"Added from {layout.source.name}")
    else:
        store.refresh(book.campaign)
    return said


def _read_territories(cast: Cast, layout: Layout, opening: Mapping[int, Holding]) -> dict[int, _Listed]:
    """The file's territories by number. A column that the file lacks is left as it is."""
    district_named = cache(lambda name: District.named(cast.campaign, name))
    read: dict[int, _Listed] = {}
    problems: list[FileProblem] = []
    for count, row in enumerate(layout.rows(), 1):
        if count > limits.TERRITORIES:
            raise layout.source.refusal(
                f"a campaign can have at most {limits.TERRITORIES:,} territories.", "limit"
            )
        try:
            number = row.whole("number", 0, limits.TERRITORY_NUMBER)
            if number in read:
                message = f"#{number} is already {read[number].territory.name}, higher up."
                raise Refusal("duplicate", message, "number")
            territory = cast.territories.get(number) or Territory(campaign=cast.campaign, number=number)
            territory.name = row.name("name", required=True)
            if row.has("district"):
                territory.district = district_named(row.name("district"))
            if row.has("buff"):
                territory.buff = row.prose("buff")
            if row.has("duration"):
                territory.duration = _duration(row)
            read[number] = _Listed(territory, _holding(cast, row, opening.get(number, Holding())))
        except Refusal as refusal:
            problems.append(row.problem(refusal))
    if problems:
        raise FileProblems(layout.source, problems)
    if not read:
        raise layout.source.refusal("it has a header, but no territories under it.")
    return read


def _holding(cast: Cast, row: Row, holding: Holding) -> Holding:
    """`holding`, changed by whichever of the holder and salted columns the file has."""
    if row.has("holder"):
        with row.reading("holder") as name:
            index = cast.glossary.masters
            nobody = names.key(name) in NOBODY and not index.candidates(name)
            holding = holding._replace(holder=None if nobody else index.find(row.name("holder")))
    return holding._replace(salted=row.yes("salted")) if row.has("salted") else holding


def _duration(row: Row) -> str:
    spellings = {names.key(word): value for value, label in DURATIONS.items() for word in (value, label)}
    with row.reading("duration") as text:
        if text and names.key(text) not in spellings:
            raise Refusal(
                "unreadable",
                f"{quoted(text)} is not a duration: use {listed(list(DURATIONS.values()), 'or').lower()}.",
            )
        return spellings.get(names.key(text), "")
