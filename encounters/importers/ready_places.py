"""The ready-made places, whose buffs say more to the game sheet than a territories file can."""

from collections.abc import Sequence

from campaign.models import Campaign, Version
from campaign.roster import table_of
from campaign.tabular.layout import Layout, find
from encounters.importers.territories import COLUMNS
from territories.models import Territory

Place = dict[str, str]
# The columns of `facts/places.csv` that the importer of territories does not read.
DETAILS = ("then", "until", "grants", "rank")


def as_table(places: Sequence[Place]) -> Layout:
    """For the importer of territories. Call `add_details` once it has stored them."""
    rows = [{column: cell for column, cell in place.items() if column not in DETAILS} for place in places]
    return find(table_of(rows), COLUMNS)


def add_details(campaign: Campaign, places: Sequence[Place]) -> None:
    """Sets what ends each buff, and what it grants if the campaign's kit has an entry of that name."""
    kit = {entry.name: entry for entry in campaign.kit_entries.all()} if campaign.kit else {}
    by_number = {int(place["number"]): place for place in places}
    territories = list(campaign.territories.filter(number__in=by_number))
    for territory in territories:
        place = by_number[territory.number]
        territory.then, territory.until = place["then"], place["until"]
        territory.grants, territory.rank = kit.get(place["grants"]), int(place["rank"] or 1)
    Territory.objects.bulk_update(territories, DETAILS)
    Version.touch(campaign.pk)
