"""Keeping each Master's `retired_on` in step with their retirements in the ledger.

A Master who retired before retirements were entries has a `retired_on` and no entry. Their land was passed on by
grants and releases, which stay as they are.
"""

import datetime as dt
from collections.abc import Iterator

from campaign.dates import spoken
from campaign.models import Master
from encounters.ledger import nights, state
from encounters.ledger.book import Book
from encounters.ledger.faults import RETIRED, Fault
from encounters.models import Entry


def mark(book: Book, master: Master) -> None:
    """Call after any change to one of the Master's retirements."""
    date = state.retirements_in_force(master).values_list("date", flat=True).first()
    Master.objects.filter(pk=master.pk).update(retired_on=date)
    book.cast.forget()
    nights.withdraw_retired(book.cast, master)


def faults(book: Book, master: Master, date: dt.date, entry: Entry | None = None) -> Iterator[Fault]:
    """Why the Master cannot be retired from that date. `entry` is the retirement itself, once it is stored."""
    if entry and (other := state.retirements_in_force(master).exclude(pk=entry.pk).first()):
        yield Fault("retired-twice", RETIRED, f"{master} has retired again since, by {other}.")
    if later := state.games(book.campaign).involving(master).filter(date__gt=date).last():
        message = f"{master} played {later} on {spoken(later.date)}, so cannot have retired before that day."
        yield Fault("played-later", "has-history", message, "date")
