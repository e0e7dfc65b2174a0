"""The ledger's order. An entry's *position* is one number for its date and then its place within that day."""

import datetime as dt

from django.db.models import F, Q

from campaign import dates
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger.book import Book
from encounters.models import Revision
from encounters.models.entries import EntryQuerySet

PLACES_A_DAY = 10_000_000


def day_start(date: dt.date) -> int:
    return date.toordinal() * PLACES_A_DAY


def day_end(date: dt.date) -> int:
    """The first position after the day."""
    return day_start(date) + PLACES_A_DAY


def date_at(position: int) -> dt.date:
    return dt.date.fromordinal(position // PLACES_A_DAY)


def on_day(campaign: Campaign, date: dt.date) -> EntryQuerySet:
    return campaign.entries.filter(position__gte=day_start(date), position__lt=day_end(date))


def last_on(campaign: Campaign, date: dt.date) -> int:
    """The free position after everything on that day."""
    last = on_day(campaign, date).order_by("-position").values_list("position", flat=True).first()
    return day_start(date) if last is None else last + 1


def make_room(book: Book, position: int, places: int = 1) -> None:
    """Frees some places from a position, by moving the rest of its day on. No two entries change their order."""
    campaign = book.campaign
    rest = Q(position__gte=position, position__lt=day_end(date_at(position)))
    # Uniqueness is checked row by row, so adding directly would collide. Go through negative positions.
    campaign.entries.filter(rest).update(position=-F("position") - places)
    campaign.entries.filter(position__lt=0).update(position=-F("position"))
    campaign.changes.filter(rest).update(position=F("position") + places)
    campaign.lapses.filter(rest).update(position=F("position") + places)
    # A revision remembers the place that its entry had among the others, so it moves with them.
    Revision.objects.filter(rest, entry__campaign=campaign).update(position=F("position") + places)


def check_date(date: dt.date, today: dt.date) -> None:
    """Refuses a date in the future, or one so early that it must be a slip."""
    if date > today:
        message = f"{dates.spoken(date)} is in the future: today is {dates.spoken(today)} for this campaign."
        raise Refusal("future-date", message, "date")
    if date < dates.EARLIEST:
        raise Refusal(
            "unreadable", f"{dates.spoken(date)} is before {dates.EARLIEST.year}. Check the year.", "date"
        )
