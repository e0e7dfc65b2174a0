from functools import partial

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR, SiteCommand
from campaign.management.files import opened
from campaign.services.perform import perform
from encounters.archive.services import restore_site


class Command(SiteCommand):
    help = "Fills an empty site from a backup, which may come from either kind of database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the backup; - is standard input")

    def handle(self, *args: object, file: str, **options: object) -> None:
        with opened(file) as backup:
            outcome = perform(partial(restore_site, name=file, file=backup), None, AUTHOR).outcome
        self.stdout.write("\n".join(outcome.sentences()))
