"""Finding the days on which something happened, without reading further into the ledger than is asked."""

import datetime as dt
from collections.abc import Iterator
from itertools import groupby, islice

from campaign.models import Campaign
from encounters.ledger import order, state
from encounters.models.entries import EntryQuerySet

ROWS_AT_ONCE = 100


def days_played(campaign: Campaign, most: int | None = None, before: dt.date | None = None) -> list[dt.date]:
    """The days with a game that counts, oldest first. `most` keeps only the latest, of those before `before`."""
    games = state.games(campaign)
    if before:
        games = games.filter(position__lt=order.day_start(before))
    return sorted(islice(days_of(games.reverse()), most))


def played_around(campaign: Campaign, day: dt.date) -> tuple[dt.date | None, dt.date | None]:
    """The last day played before this one, and the first after it."""
    dates = state.games(campaign).values_list("date", flat=True)
    earlier = dates.filter(position__lt=order.day_start(day)).last()
    return earlier, dates.filter(position__gte=order.day_end(day)).first()


def days_of(entries: EntryQuerySet) -> Iterator[dt.date]:
    """Each of the entries' days once, in their order. It reads on only as more are taken."""
    positions = entries.values_list("position", flat=True).iterator(ROWS_AT_ONCE)
    return (day for day, _ in groupby(positions, order.date_at))
