from functools import partial

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR, SiteCommand
from campaign.management.files import opened
from campaign.services.perform import perform
from encounters.archive.services import import_campaign


class Command(SiteCommand):
    help = "Adds the campaign in an archive that export_campaign wrote."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the archive; - is standard input")
        parser.add_argument("--slug", help="default: the slug that it had")

    def handle(self, *args: object, file: str, slug: str | None, **options: object) -> None:
        with opened(file) as archive:
            service = partial(import_campaign, name=file, file=archive, slug=slug)
            outcome = perform(service, None, AUTHOR).outcome
        self.stdout.write("\n".join(outcome.sentences()))
