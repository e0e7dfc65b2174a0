"""The built-in factions and Masters. They are compiled from fan data sets, and are not official."""

import csv
from functools import cache
from pathlib import Path

from campaign import names
from campaign.colours import read_colour
from campaign.models import Campaign, Faction
from campaign.source import Source
from campaign.tabular.write import as_csv


@cache
def built_in(table: str) -> list[dict[str, str]]:
    """The rows of one of the tables in `facts/`."""
    with (Path(__file__).parent / "facts" / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def faction_named(campaign: Campaign, name: str) -> Faction | None:
    """The campaign's faction of that name, added if it is new. A built-in one gets its customary colour."""
    if not name:
        return None
    spellings, colour = {names.key(name)}, ""
    for row in built_in("factions"):
        known = {names.key(spelling) for spelling in (row["name"], *names.split(row["aliases"]))}
        if spellings & known:
            spellings, colour = known, read_colour(row["colour"])
    factions = campaign.factions.filter(key__in=spellings)
    # A campaign may have both a faction and one of its aliases: prefer the spelling that was given.
    found = min(factions, key=lambda faction: faction.key != names.key(name), default=None)
    return found or campaign.factions.create(name=name, colour=colour)


def table_of(rows: list[dict[str, str]]) -> Source:
    """Built-in rows as a CSV file, for an importer to read like any other."""
    header, body = list(rows[0]), [list(row.values()) for row in rows]
    return Source("the built-in list", as_csv([header, *body]).encode())
