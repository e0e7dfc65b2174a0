"""What an archive's club nights must keep to, beyond what each column allows."""

from django.db.models import Count, F, Max

from campaign import limits
from campaign.models import Campaign, Version
from campaign.refusal import Refusal
from encounters.ledger.seating import MOST_PRESENT
from encounters.models import Attendance, NightTable


def check_nights(campaign: Campaign) -> None:
    """Call once all the campaign's rows are in."""
    found = campaign.nights.aggregate(count=Count("pk"), highest=Max("number"))
    if not found["count"]:
        return
    if found["count"] > limits.NIGHTS:
        raise Refusal("limit", f"A campaign can have at most {limits.NIGHTS:,} nights.")
    last_given = Version.objects.filter(campaign=campaign).values_list("numbers", flat=True).first() or {}
    if found["highest"] > last_given.get("night", 0):
        raise Refusal("unreadable", "It has a night whose number was never given out.")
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
