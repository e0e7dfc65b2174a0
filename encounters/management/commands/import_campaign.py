from functools import partial

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR, SiteCommand
from campaign.management.files import opened
from campaign.services.perform import perform
from encounters.archive.read import checked_archive
from encounters.archive.services import store_archive


class Command(SiteCommand):
    help = "Adds the campaign in an archive that export_campaign wrote."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the archive; - is standard input")
        parser.add_argument("--slug", help="default: the slug that it had")

    def handle(self, *args: object, file: str, slug: str | None, **options: object) -> None:
        with opened(file) as zipped, checked_archive(file, zipped) as archive:
            service = partial(store_archive, archive=archive, slug=slug)
            outcome = perform(service, None, AUTHOR).outcome
        self.stdout.write("\n".join(outcome.sentences()))
