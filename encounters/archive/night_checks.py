"""What an archive's club nights must keep to, beyond what each column allows."""

from django.db.models import Count, F

from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger.seating import MOST_PRESENT
from encounters.models import Attendance, NightTable


def check_nights(campaign: Campaign) -> None:
    """Call once all the campaign's rows are in."""
    if not campaign.nights.exists():
        return
    attendance = Attendance.objects.filter(night__campaign=campaign).order_by()
    nameless = attendance.filter(player=None).values("night", "master")
    tables = NightTable.objects.filter(night__campaign=campaign).order_by()
    for rows, fault in (
        (
            attendance.values("night").annotate(people=Count("pk")).filter(people__gt=MOST_PRESENT),
            f"has more than {MOST_PRESENT} people",
        ),
        (nameless.annotate(times=Count("pk")).filter(times__gt=1), "lists a Master twice with no player"),
        (tables.filter(a_master=F("b_master")), "has a table with one Master on both sides"),
        (tables.filter(entry__kind="decree"), "has a table whose game is a decree"),
    ):
        for number in rows.values_list("night__number", flat=True)[:1]:
            raise Refusal("unreadable", f"Its night {number} {fault}.")
