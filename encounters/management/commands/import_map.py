from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.source import Source
from encounters.importers.regions import import_layer
from encounters.ledger.book import commit
from encounters.management.bases import CampaignCommand
from territories.maps.matching import Matcher, read_layers


class Command(CampaignCommand):
    help = "Takes territories' shapes from a map, matching its regions to them by name or number."
    takes_file = "an SVG or GeoJSON file"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--layer",
            default="",
            help="the SVG group that holds the regions, or the GeoJSON property that names them",
        )
        parser.add_argument(
            "--create", action="store_true", help="add a territory for each region that matches none"
        )

    def run(
        self, campaign: Campaign, /, file: str, layer: str, create: bool, **options: Any
    ) -> Iterable[str]:
        # Read before the lock is taken: a large drawing takes seconds.
        chosen = read_layers(
            Source.at(file), Matcher(dict(campaign.territories.values_list("number", "name"))), layer
        )[0]
        with commit(campaign, AUTHOR) as book:
            matches = Matcher(book.cast.glossary.territories).match(chosen.regions)
            rest = [index for index in range(len(chosen.regions)) if create and index not in matches]
            return import_layer(book, chosen, matches, rest)
