from collections.abc import Iterable

from django.core.management.base import CommandParser

from campaign.management.files import written
from campaign.models import Campaign
from encounters.archive.write import write_checked
from encounters.management.bases import CampaignCommand


class Command(CampaignCommand):
    help = "Writes one campaign, whole, as one file, without passwords, tokens or webhook addresses."
    rescues = True

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", help="the archive to write; - is standard output")

    def run(self, campaign: Campaign, /, file: str, **options: object) -> Iterable[str]:
        with written(file) as out:
            write_checked(out, campaign)
        return [] if file == "-" else [f"Wrote {campaign} to {file}"]
