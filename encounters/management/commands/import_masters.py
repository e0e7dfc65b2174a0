from collections.abc import Iterable
from typing import Any

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.source import Source
from campaign.tabular import layout
from encounters.importers.masters import COLUMNS, import_masters
from encounters.ledger.book import commit
from encounters.management.bases import CampaignCommand


class Command(CampaignCommand):
    help = "Adds Masters, or updates them by name."
    takes_file = "a table with name, and optionally faction, aliases, titles and colour"

    def run(self, campaign: Campaign, /, file: str, **options: Any) -> Iterable[str]:
        table = layout.find(Source.at(file), COLUMNS)
        with commit(campaign, AUTHOR) as book:
            return import_masters(book, table)
