from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR, SiteCommand, campaign_at
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger import verify
from encounters.ledger.book import commit


class Command(SiteCommand):
    help = "Replays the ledger and compares it with the stored holdings. Fails if they differ."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", nargs="?", help="default: every campaign")
        parser.add_argument("--repair", action="store_true", help="store what the ledger gives")

    def handle(self, *args: Any, slug: str | None, repair: bool, **options: Any) -> None:
        wrong = []
        for campaign in [campaign_at(slug)] if slug else Campaign.objects.all():
            with commit(campaign, AUTHOR) as book:
                found = verify.differences(book)
                if found and repair:
                    verify.repair(book)
                    self.stdout.write("\n".join(f"{campaign.slug}: repaired. {line}" for line in found))
                    found = verify.differences(book)
            wrong += [f"{campaign.slug}: {line}" for line in found]
            if not found:
                self.stdout.write(f"{campaign.slug}: the stored holdings agree with the ledger.")
        if wrong:
            raise Refusal(
                "differs", "\n".join([*wrong, "Run verify --repair to store what the ledger gives."])
            )
