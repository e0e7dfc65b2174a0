"""What the commands that work on one campaign share."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.core.management.base import CommandParser

from campaign.management.base import SiteCommand, campaign_at
from campaign.models import Campaign

Item = TypeVar("Item")


class CampaignCommand(SiteCommand):
    takes_file = ""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the campaign")
        if self.takes_file:
            parser.add_argument("file", help=f"{self.takes_file}; - is standard input")

    def handle(self, *args: object, slug: str, **options: object) -> None:
        # Printed only once the work is stored, so that nothing is claimed and then taken back.
        for line in list(self.run(campaign_at(slug), **options)):
            self.stdout.write(line)

    def run(self, campaign: Campaign, /, *args: Any, **options: Any) -> Iterable[str]:
        raise NotImplementedError


def progress(items: Sequence[Item], unit: str = "games") -> Iterable[Item]:
    """A bar on standard error, where that is a terminal and the work is long."""
    from tqdm import tqdm

    return tqdm(items, unit=f" {unit}", delay=0.3, leave=False, file=sys.stderr, disable=None)
