from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import SiteCommand
from campaign.management.files import opened
from campaign.refusal import counted
from encounters.archive.read import read_backup


class Command(SiteCommand):
    help = "Fills an empty site from a backup, which may come from either kind of database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the backup; - is standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        with opened(file) as backup:
            campaigns = read_backup(file, backup)
        self.stdout.write(f"Restored {counted(len(campaigns), 'campaign')}.")
