from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import SiteCommand
from campaign.management.files import opened
from encounters.archive.read import read_archive


class Command(SiteCommand):
    help = "Adds the campaign in an archive that export_campaign wrote."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the archive; - is standard input")
        parser.add_argument("--slug", help="default: the slug that it had")

    def handle(self, *args: Any, file: str, slug: str | None, **options: Any) -> None:
        with opened(file) as archive:
            campaign = read_archive(file, archive, slug)
        self.stdout.write(f"Imported {campaign} at {campaign.get_absolute_url()}")
