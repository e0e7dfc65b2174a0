"""Importing Masters, territories and rulings."""

import datetime as dt
from collections.abc import Collection

from campaign import names
from campaign.models import Campaign
from campaign.roster import built_in, table_of
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.tabular.layout import Layout, find
from encounters.importers import faq, masters, plain_lists, territories
from encounters.services.ledger_change import open_book


def import_masters(writer: Writer, layout: Layout) -> Outcome:
    with open_book(writer) as book:
        return Outcome(done=masters.import_masters(book, layout))


def import_territories(writer: Writer, layout: Layout, date: dt.date | None = None) -> Outcome:
    with open_book(writer) as book:
        return Outcome(done=territories.import_territories(book, layout, date))


def import_territory_list(writer: Writer, layout: Layout) -> Outcome:
    """As `import_territories`, but a list without numbers is given some."""
    existing = {territory.number: territory for territory in writer.campaign.territories.all()}
    return import_territories(writer, plain_lists.with_numbers(layout, existing))


def add_from_roster(writer: Writer, chosen: Collection[str]) -> Outcome:
    """Adds those of the built-in Masters, by name, whom the campaign does not have yet."""
    rows = [row for row in roster_on_offer(writer.campaign) if row["name"] in chosen]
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
    return import_territories(writer, find(table_of(rows), territories.COLUMNS)) if rows else Outcome()


def import_rulings(writer: Writer, read: faq.Faq) -> Outcome:
    with open_book(writer) as book:
        return Outcome(done=faq.add_rulings(book, read))
