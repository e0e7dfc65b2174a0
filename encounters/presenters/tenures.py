"""Who held each territory and for how long."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Subquery

from campaign.models import Campaign, Master
from campaign.refusal import counted
from encounters.ledger import order
from encounters.ledger.cast import Cast
from encounters.models import Change, Entry, Opening
from encounters.rules.values import Cause
from territories.models import Territory


class EntryLink(NamedTuple):
    """A game or a decree that is known only by its kind and number."""

    campaign: Campaign
    kind: str
    number: int

    def __str__(self) -> str:
        return str(Entry(kind=self.kind, number=self.number))

    def get_absolute_url(self) -> str:
        return self.campaign.url(self.kind, self.number)


class Tenure(NamedTuple):
    """A stretch of time for which one Master, or nobody, held a territory."""

    territory: Territory
    holder: Master | None
    start: dt.date
    end: dt.date
    from_the_start: bool
    ongoing: bool
    # What began it. None for the opening position.
    gained_in: EntryLink | None = None

    @property
    def days(self) -> int:
        return max((self.end - self.start).days, 0)

    @property
    def length(self) -> str:
        return counted(self.days, "day") if self.days else "Under a day"


class _Handover(NamedTuple):
    """A territory passing to a new holder. The opening position has no entry, and the date of the first, if any."""

    holder: int | None
    date: dt.date | None
    entry: EntryLink | None = None


def tenures(
    cast: Cast,
    only: Collection[int] | None = None,
    latest: int | None = None,
    last_day: dt.date | None = None,
) -> Iterator[Tenure]:
    """Each territory's tenures, oldest first.

    `only` names some territories by primary key. `latest` goes back only that many changes of hands.
    The opening position has no date, so a hold from the start is counted from the first entry.
    One that goes on is counted to `last_day`, or else to today or the campaign's close.
    """
    campaign = cast.campaign
    last_day = last_day or campaign.closed_on or campaign.today()
    for number, handovers in _handovers(cast, only, latest).items():
        for gained, lost in zip_longest(handovers, handovers[1:]):
            yield Tenure(
                territory=cast.territories[number],
                holder=cast.masters.get(gained.holder),
                start=gained.date or last_day,
                end=lost.date if lost and lost.date else last_day,
                from_the_start=gained.entry is None,
                ongoing=lost is None,
                gained_in=gained.entry,
            )


def last_recorded_day(campaign: Campaign) -> dt.date:
    """The day on which it was closed, or else that of its latest entry. Unlike today, it moves only with a change."""
    latest = campaign.entries.live().values_list("date", flat=True).last()
    return campaign.closed_on or latest or campaign.created.astimezone(campaign.zone).date()


def _handovers(cast: Cast, only: Collection[int] | None, latest: int | None) -> dict[int, list[_Handover]]:
    """Each territory's changes of hands in order, by its number."""
    changes = cast.campaign.changes.all() if only is None else Change.objects.filter(territory__in=only)
    latest_first = changes.exclude(cause__in=[Cause.SALTED, Cause.UNSALTED]).reverse()
    rows = list(
        latest_first.values_list("territory", "holder", "position", "entry__kind", "entry__number")[:latest]
    )
    handovers: dict[int, list[_Handover]] = defaultdict(list)
    reaches_the_start = latest is None or len(rows) < latest
    if reaches_the_start:
        openings = Opening.objects.filter(territory__campaign=cast.campaign)
        if only is not None:
            openings = openings.filter(territory__in=only)
        first_day = Subquery(cast.campaign.entries.live().values("date")[:1])
        for territory, holder, date in openings.values_list("territory", "holder", first_day):
            handovers[cast.numbers_by_pk[territory]].append(_Handover(holder, date))
    for territory, holder, position, kind, entry_number in reversed(rows):
        earlier = handovers[cast.numbers_by_pk[territory]]
        # A decree that only salts or unsalts leaves the holder as it was.
        if not earlier or earlier[-1].holder != holder:
            earlier.append(
                _Handover(holder, order.date_at(position), EntryLink(cast.campaign, kind, entry_number))
            )
    return handovers
