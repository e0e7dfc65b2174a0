from django.core.management.base import CommandParser

from campaign.management.base import SiteCommand, campaign_at
from campaign.management.files import tidy_if_stopped
from campaign.models import KeptFolder
from campaign.refusal import Refusal
from encounters.publishing.republish import kept_folders, republish
from encounters.publishing.writing.publish import STOPPED


class Command(SiteCommand):
    help = (
        "Brings the folders that are kept current up to date. "
        "`serve` does this by itself; other servers need this command."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "slug", nargs="?", help="default: each campaign that has changed, or failed last time"
        )

    def handle(self, *args: object, slug: str | None, **options: object) -> None:
        due = (
            [_kept_for(slug)]
            if slug
            else [kept for kept in kept_folders() if kept.is_behind or kept.failed_at]
        )
        refusals = []
        for kept in due:
            try:
                with tidy_if_stopped(STOPPED):
                    self.stdout.write("\n".join(republish(kept).sentences()))
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals:
            raise Refusal(refusals[0].code, " ".join(refusal.message for refusal in refusals))
        if not due:
            self.stdout.write("Nothing needs publishing.")


def _kept_for(slug: str) -> KeptFolder:
    campaign = campaign_at(slug)
    kept = KeptFolder.objects.filter(campaign=campaign).first()
    if kept is None:
        raise Refusal(
            "not-found", f"{campaign} has no folder to keep current. The site admin gives it one on Share."
        )
    if kept.is_paused:
        raise Refusal("members-only", f"{campaign} is for members only, so it is not republished.")
    return kept
