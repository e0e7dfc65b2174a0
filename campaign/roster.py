"""Finding factions, players and built-in Masters by name.

The built-in factions and Masters are compiled from fan data sets, and are not official.
"""

import csv
from collections.abc import Collection
from functools import cache
from pathlib import Path

from campaign import names
from campaign.colours import read_colour
from campaign.models import Campaign, Faction, Player
from campaign.source import Source
from campaign.tabular.write import as_csv
from campaign.text import clean_name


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


def built_in_master(name: str) -> dict[str, str] | None:
    """The row of the built-in Master who has this name or alias."""
    for row in built_in("masters"):
        if names.key(name) in map(names.key, (row["name"], *names.split(row["aliases"]))):
            return row
    return None


def players_by_key(players: Collection[Player]) -> dict[str, Player]:
    """By the key of each name and alias. One player's name beats another's alias."""
    aliases = {names.key(alias): player for player in players for alias in names.split(player.aliases)}
    return aliases | {player.key: player for player in players}


def player_called(campaign: Campaign, name: str) -> Player | None:
    """The campaign's player of that name or alias, added if they are new. None for an empty name."""
    name = clean_name(name, "A player's name")
    if not name:
        return None
    return players_by_key(list(campaign.players.all())).get(names.key(name)) or campaign.players.create(
        name=name
    )


def table_of(rows: list[dict[str, str]]) -> Source:
    """Built-in rows as a CSV file, for an importer to read like any other."""
    header, body = list(rows[0]), [list(row.values()) for row in rows]
    return Source("the built-in list", as_csv([header, *body]).encode())
