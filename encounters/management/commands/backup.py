from django.core.management.base import CommandParser

from campaign.management.base import SiteCommand
from campaign.management.files import written
from encounters.archive.write import write_backup


class Command(SiteCommand):
    help = (
        "Writes the whole site as one file, while it runs. The file holds password hashes: keep it private."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the backup to write; - is standard output")

    def handle(self, *args: object, file: str, **options: object) -> None:
        with written(file) as out:
            write_backup(out)
        if file != "-":
            self.stdout.write(f"Wrote the backup to {file}")
