import datetime as dt
from collections.abc import Iterable
from functools import partial

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR, iso_date
from campaign.models import Campaign
from campaign.services.perform import TwoStep, perform
from campaign.source import Source
from campaign.tabular import layout
from encounters.importers.services import tables as services
from encounters.importers.territories import COLUMNS
from encounters.management.bases import CampaignCommand


class Command(CampaignCommand):
    help = (
        "Adds territories, or updates them by number. While no game stands, holders set the opening position."
    )
    takes_file = "a table with number and name, and optionally district, buff, holder and salted"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--date", type=iso_date, help="when new territories open, once games have begun")

    def run(self, campaign: Campaign, /, file: str, date: dt.date | None, **options: object) -> Iterable[str]:
        prepare = partial(
            services.prepare_territories, layout=layout.find(Source.at(file), COLUMNS), date=date
        )
        return perform(TwoStep(prepare), campaign, AUTHOR).outcome.sentences()
