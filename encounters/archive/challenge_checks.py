"""What an archive's challenges must keep to, beyond what each column allows."""

from django.db.models import F, Q

from campaign.dates import EARLIEST
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.models import Challenge
from encounters.models.nights import LATEST

NOT_ACCEPTED = ~Q(state=Challenge.State.ACCEPTED)
FAULTS = (
    (~Q(state__in=Challenge.State.values), "is in no known state"),
    (Q(a_master=F("b_master")), "has one Master on both sides"),
    (~Q(sent__year__range=(EARLIEST.year, LATEST.year)), "was sent on an impossible day"),
    (Q(entry__kind="decree"), "has a decree as its game"),
    (Q(entry__isnull=False) & NOT_ACCEPTED, "has a game, but was not accepted"),
    (Q(table__isnull=False, state=Challenge.State.SENT), "has a table, but was not accepted"),
)


def check_challenges(campaign: Campaign) -> None:
    """Call once all the campaign's rows are in."""
    if not campaign.challenges.exists():
        return
    for condition, fault in FAULTS:
        for number in campaign.challenges.filter(condition).values_list("number", flat=True)[:1]:
            raise Refusal("unreadable", f"Its challenge {number} {fault}.")
