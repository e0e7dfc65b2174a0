from collections.abc import Iterable
from typing import Any

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.source import Source
from encounters.importers.faq import add_rulings, read_faq
from encounters.ledger.book import commit
from encounters.management.bases import CampaignCommand


class Command(CampaignCommand):
    help = "Adds rulings. Those that the campaign already has are skipped."
    takes_file = "a Q. and A. text, or a table with question and answer columns"

    def run(self, campaign: Campaign, /, file: str, **options: Any) -> Iterable[str]:
        faq = read_faq(Source.at(file))
        with commit(campaign, AUTHOR) as book:
            return add_rulings(book, faq)
