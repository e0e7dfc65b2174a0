from typing import Any

from django.core.management.base import CommandParser

from campaign.database.full_disk import open_even_if_full
from campaign.management.base import SiteCommand
from campaign.management.files import written
from encounters.archive.write import write_checked


class Command(SiteCommand):
    help = (
        "Writes the whole site as one file, while it runs, and checks it. "
        "The file holds password hashes: keep it private."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the backup to write; - is standard output")

    def execute(self, *args: Any, **options: Any) -> str | None:
        open_even_if_full()
        return super().execute(*args, **options)

    def handle(self, *args: object, file: str, **options: object) -> None:
        with written(file) as out:
            write_checked(out)
        if file != "-":
            self.stdout.write(f"Wrote the backup to {file}")
