from collections.abc import Iterable
from functools import partial

from django.core.management.base import CommandParser

from campaign.management.files import written
from campaign.models import Campaign
from encounters.management.bases import CampaignCommand, progress
from encounters.publishing.writing.zipped import write_zip


class Command(CampaignCommand):
    help = "Writes the campaign's static website as one zip, as Share gives it."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", help="the zip to write; - is standard output")

    def run(self, campaign: Campaign, /, file: str, **options: object) -> Iterable[str]:
        with written(file) as out:
            write_zip(campaign, out, partial(progress, unit="files"))
        return [] if file == "-" else [f"Wrote the website of {campaign} to {file}"]
