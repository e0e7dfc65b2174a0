from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandParser

from campaign.models import Campaign, Token
from campaign.text import clean_name
from encounters.management.bases import CampaignCommand


class Command(CampaignCommand):
    help = "Prints a new API token with the organiser's rights. It is shown only this once."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", default="", help="what will use it; the log shows this")
        parser.add_argument("--read-only", action="store_true", help="it may not record games")

    def run(self, campaign: Campaign, /, name: str, read_only: bool, **options: Any) -> Iterable[str]:
        return [Token.make(campaign, name=clean_name(name) or "API", may_record=not read_only)]
