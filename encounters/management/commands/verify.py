from django.core.management.base import CommandParser
from django.db import IntegrityError, connection

from campaign.management.base import AUTHOR, SiteCommand, campaign_at
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.services.perform import perform
from campaign.snapshot import one_instant
from encounters.ledger.book import ReadOnlyBook
from encounters.services.repair import all_differences, repair_campaign


class Command(SiteCommand):
    help = (
        "Checks the database's file, then replays the ledger and compares it with the stored holdings. "
        "Fails if it is damaged, or they differ."
    )
    checks_thoroughly = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", nargs="?", help="default: every campaign")
        parser.add_argument("--repair", action="store_true", help="store what the ledger gives")

    def handle(self, *args: object, slug: str | None, repair: bool, **options: object) -> None:
        _check_references()
        wrong = []
        for campaign in [campaign_at(slug)] if slug else Campaign.objects.all():
            found = _differences(campaign)
            if found and repair:
                outcome = perform(repair_campaign, campaign, AUTHOR).outcome
                for line in [*(f"repaired. {line}" for line in outcome.done), *outcome.follow_ups]:
                    self.stdout.write(f"{campaign.slug}: {line}")
                found = _differences(campaign)
            wrong += [f"{campaign.slug}: {line}" for line in found]
            if not found:
                self.stdout.write(f"{campaign.slug}: the stored holdings agree with the ledger.")
        if wrong:
            raise Refusal(
                "differs", "\n".join([*wrong, "Run verify --repair to store what the ledger gives."])
            )


def _check_references() -> None:
    """A sound file can still lack a row that another names, if a different program has changed it."""
    if connection.vendor != "sqlite":
        return
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise Refusal(
            "damaged",
            f"The database has lost a row. {error} Put the row back, or `restore` your latest backup "
            "into an empty site.",
        ) from error


def _differences(campaign: Campaign) -> list[str]:
    with one_instant():
        return all_differences(ReadOnlyBook(campaign))
