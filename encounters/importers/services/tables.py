"""Importing Masters, territories and rulings."""

import datetime as dt
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from campaign import names
from campaign.digests import digest
from campaign.models import Campaign
from campaign.roster import built_in, table_of
from campaign.services.outcome import Outcome
from campaign.services.perform import Prepared, Writer
from campaign.tabular.layout import Layout, find
from encounters.importers import masters, ready_places, territories
from encounters.importers.preview import Mends, Preview
from encounters.importers.rulings import RulingRows, plan_rulings
from encounters.importers.services.foresight import may_release_reports
from encounters.importers.undo.tracing import traced
from encounters.ledger.cast import Cast
from encounters.services.ledger_change import open_book


@dataclass(kw_only=True)
class TableOutcome(Outcome):
    """An import of rows. It is not ready while any has a problem."""

    preview: Preview

    @classmethod
    def of(cls, preview: Preview) -> "TableOutcome":
        return cls(
            preview=preview,
            done=list(preview.done),
            warnings=preview.remarks(),
            is_ready=not preview.problems,
        )

    def digest(self) -> str:
        return digest(self.preview.digest(), self.follow_ups)


def prepare_masters(campaign: Campaign, layout: Layout, mends: Mends | None = None) -> Prepared[TableOutcome]:
    """With `mends`, which come from a review, bad rows are shown in the outcome. Without, they are refused."""
    preview = masters.read_file(campaign, layout, mends)

    def finish(writer: Writer) -> TableOutcome:
        with open_book(writer) as book, traced(book, f"Imported Masters from {layout.source.name}"):
            return TableOutcome.of(masters.store_read_masters(book, preview))

    return Prepared(finish)


def import_masters(writer: Writer, layout: Layout, mends: Mends | None = None) -> TableOutcome:
    """Both halves of `prepare_masters`, all under the lock."""
    return prepare_masters(writer.campaign, layout, mends).finish(writer)


def prepare_territories(
    campaign: Campaign, layout: Layout, date: dt.date | None = None, mends: Mends | None = None
) -> Prepared[TableOutcome]:
    """`mends` are as for Masters. With them, a list that has no numbers is given some."""
    preview = territories.read_file(Cast(campaign, for_showing=False), layout, mends)

    def finish(writer: Writer) -> TableOutcome:
        with open_book(writer) as book, traced(book, f"Imported territories from {layout.source.name}"):
            return TableOutcome.of(territories.store_read_territories(book, preview, date))

    return Prepared(finish)


def import_territories(
    writer: Writer, layout: Layout, date: dt.date | None = None, mends: Mends | None = None
) -> TableOutcome:
    """Both halves of `prepare_territories`, all under the lock."""
    return prepare_territories(writer.campaign, layout, date, mends).finish(writer)


def add_from_roster(
    writer: Writer, chosen: Collection[str], players: Mapping[str, str] | None = None
) -> Outcome:
    """Adds those of the built-in Masters, by name, whom the campaign does not have yet, with their usual `players`."""
    rows = [
        row | {"played_by": (players or {}).get(row["name"], "")}
        for row in roster_on_offer(writer.campaign)
        if row["name"] in chosen
    ]
    return import_masters(writer, find(table_of(rows), masters.COLUMNS)) if rows else Outcome()


def roster_on_offer(campaign: Campaign) -> list[dict[str, str]]:
    """The built-in Masters whom the campaign lacks, under their names or their aliases."""
    taken = set(campaign.masters.values_list("key", flat=True))
    return [
        row
        for row in built_in("masters")
        if taken.isdisjoint(names.key(name) for name in (row["name"], *names.split(row["aliases"])))
    ]


def add_ready_places(writer: Writer, districts: Collection[str]) -> Outcome:
    """Adds those built-in places of the districts that the campaign lacks, numbered on from its highest."""
    existing = dict(writer.campaign.territories.values_list("number", "name"))
    places = [
        row
        for row in built_in("places")
        if row["district"] in districts and row["name"] not in existing.values()
    ]
    rows = [row | {"number": str(number)} for number, row in enumerate(places, max(existing, default=0) + 1)]
    if not rows:
        return Outcome()
    layout = ready_places.as_table(rows)
    with open_book(writer) as book, traced(book, f"Imported territories from {layout.source.name}"):
        preview = territories.store_territories(book, layout)
        ready_places.add_details(book.campaign, rows)
    return TableOutcome.of(preview)


def prepare_rulings(
    campaign: Campaign, found: RulingRows, mends: Mends | None = None
) -> Prepared[TableOutcome]:
    """`mends` are as for Masters."""
    merge = plan_rulings(campaign, found, mends)
    outcome = TableOutcome.of(merge.preview)

    def finish(writer: Writer) -> TableOutcome:
        with open_book(writer) as book, traced(book, "Imported rulings"):
            merge.save()
        return outcome

    return Prepared(finish, foreseen=None if may_release_reports(campaign) else outcome)


def import_rulings(writer: Writer, found: RulingRows, mends: Mends | None = None) -> TableOutcome:
    """Both halves of `prepare_rulings`, all under the lock."""
    return prepare_rulings(writer.campaign, found, mends).finish(writer)
