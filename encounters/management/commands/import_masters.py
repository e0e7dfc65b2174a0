from collections.abc import Iterable
from functools import partial

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.services.perform import TwoStep, perform
from campaign.source import Source
from campaign.tabular import layout
from encounters.importers.masters import COLUMNS
from encounters.importers.services import tables as services
from encounters.management.bases import CampaignCommand


class Command(CampaignCommand):
    help = "Adds Masters, or updates them by name."
    takes_file = "a table with name, and optionally faction, aliases, titles, colour, played_by and crew_of"

    def run(self, campaign: Campaign, /, file: str, **options: object) -> Iterable[str]:
        prepare = partial(services.prepare_masters, layout=layout.find(Source.at(file), COLUMNS))
        return perform(TwoStep(prepare), campaign, AUTHOR).outcome.sentences()
