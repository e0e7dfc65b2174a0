"""Importing territories, and with them the opening position."""

import datetime as dt
from functools import cache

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
NOBODY = {"", "nobody", "none", "unclaimed", "neutral", "noone", "na", "-", "–", "—"}


def import_territories(book: Book, layout: Layout, date: dt.date | None = None) -> list[str]:
    """Adds territories, or updates them by number. Once games have begun, new ones open by decree."""
    layout.require()
    campaign, cast, begun = book.campaign, book.cast, land.has_begun(book.cast)
    opening = state.board_before(cast, state.START).holdings
    was = cast.glossary.territories
    district = cache(lambda name: District.named(campaign, name))
    read: dict[int, tuple[Territory, Holding]] = {}
    problems: list[FileProblem] = []
    for count, row in enumerate(layout.rows(), 1):
        if count > limits.TERRITORIES:
            raise layout.source.refusal(
                f"a campaign can have at most {limits.TERRITORIES:,} territories.", "limit"
            )
        try:
            number = row.whole("number", 0, limits.TERRITORY_NUMBER)
            if number in read:
                raise Refusal(
                    "duplicate", f"#{number} is already {read[number][0].name}, higher up.", "number"
                )
            territory = cast.territories.get(number) or Territory(campaign=campaign, number=number)
            territory.name = row.name("name", required=True)
            if row.has("district"):
                territory.district = district(row.name("district"))
            territory.buff = row.prose("buff") if row.has("buff") else territory.buff
            territory.duration = _duration(row) if row.has("duration") else territory.duration
            read[number] = territory, _holding(cast, row, opening.get(number, Holding()))
        except Refusal as refusal:
            problems.append(row.problem(refusal))
    if problems:
        raise FileProblems(layout.source, problems)
    if not read:
        raise layout.source.refusal("it has a header, but no territories under it.")

    new = [pair for pair in read.values() if not pair[0].pk]
    old = [territory for territory, _ in read.values() if territory.pk]
    Territory.objects.bulk_update(old, ["name", "district", "buff", "duration"], batch_size=200)
    said = [
        f"Added {counted(len(new), 'territory', 'territories')}, and updated {len(old)}.",
        *layout.notes(),
    ]
    renamed = [f"#{t.number} {was[t.number]} to {t.name}" for t in old if was[t.number] != t.name]
    said += [f"Renamed {listed(renamed, most=30)}."] if renamed else []
    differing = {n: holding for n, (_, holding) in read.items() if opening.get(n, holding) != holding}
    if differing and begun:
        which = listed([f"#{number}" for number in differing])
        said.append(
            f"Games have begun, so the holders given for {which} were not used. Use a decree for that."
        )
    elif differing:
        land.set_opening(book, differing)
    if new:
        land.add(book, new, (date or campaign.today()) if begun else None, f"Added from {layout.source.name}")
    else:
        store.refresh(campaign)
    return said


def _holding(cast: Cast, row: Row, holding: Holding) -> Holding:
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
