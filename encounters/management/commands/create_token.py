from collections.abc import Iterable
from functools import partial

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.services.members import make_token
from campaign.services.perform import perform
from encounters.management.bases import CampaignCommand


class Command(CampaignCommand):
    help = "Prints a new API token with the organiser's rights. It is shown only this once."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", default="", help="what will use it; the log shows this")
        parser.add_argument("--read-only", action="store_true", help="it may not record games")

    def run(self, campaign: Campaign, /, name: str, read_only: bool, **options: object) -> Iterable[str]:
        service = partial(make_token, name=name, may_record=not read_only)
        return [perform(service, campaign, AUTHOR).outcome.secret]
