from collections.abc import Iterable
from functools import partial

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.services.perform import TwoStep, perform
from campaign.source import Source
from encounters.importers import faq
from encounters.importers.services import tables as services
from encounters.management.bases import CampaignCommand


class Command(CampaignCommand):
    help = "Adds rulings. Those that the campaign already has, or has since edited, are skipped."
    takes_file = "a Q. and A. text, or a table with question and answer columns"

    def run(self, campaign: Campaign, /, file: str, **options: object) -> Iterable[str]:
        source = Source.at(file)
        prepare = partial(services.prepare_rulings, found=faq.rulings_in(source, faq.table_in(source)))
        return perform(TwoStep(prepare), campaign, AUTHOR).outcome.sentences()
