"""The Masters' totals on any past day, without reading the games before it.

Each game is counted in three periods: its day, its 16 days and its 256 days. All the time before a day is then
a few dozen whole periods. Recording or correcting a game changes six rows, however long ago it was played.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db import connection
from django.db.models import Q, Sum

from campaign.models import Campaign
from encounters.models import Subtotal
from encounters.rules.control import Totals, totals_of_side
from encounters.rules.values import SIDES

# The periods' lengths in days, the longest first. Each is a multiple of the next.
LENGTHS = (256, 16, 1)


class Period(NamedTuple):
    """Which subtotal a row is."""

    master: int
    days: int
    period: int


def before(campaign: Campaign, day: int) -> dict[int, Totals]:
    """The totals of each Master who had played before the day with this ordinal."""
    whole_periods, start = Q(), 0
    for days in LENGTHS:
        whole_periods |= Q(campaign=campaign.pk, days=days, period__range=(start // days, day // days - 1))
        start = day // days * days
    rows = Subtotal.objects.filter(whole_periods).values_list("master").annotate(*map(Sum, Totals._fields))
    return {master: Totals(*figures) for master, *figures in rows}


def by_period(results: Iterable[tuple[int, int, Totals]]) -> dict[Period, Totals]:
    """Adds up results, each a Master, a day's ordinal and what they did. A period that comes to nothing is left out."""
    sums = defaultdict[Period, Totals](Totals)
    for master, day, totals in results:
        for days in LENGTHS:
            key = Period(master, days, day // days)
            sums[key] = sums[key].plus(totals)
    return {key: totals for key, totals in sums.items() if any(totals)}


def add(campaign: Campaign, differences: Mapping[Period, Totals]) -> None:
    """Adds to the stored subtotals. The ORM's upsert can only replace a value, which would need a reading first."""
    if not differences:
        return
    table, key = Subtotal._meta.db_table, ("campaign_id", "master_id", "days", "period")
    columns = (*key, *Totals._fields)
    sums = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in Totals._fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))}) "
            f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {sums}",
            [(campaign.pk, *period, *totals) for period, totals in differences.items()],
        )


def stored(campaign: Campaign) -> dict[Period, Totals]:
    """Those that hold anything. A period whose games were all voided keeps a row of noughts."""
    rows = campaign.subtotals.values_list(*Period._fields, *Totals._fields).iterator()
    return {
        Period(master, days, period): Totals(*figures)
        for master, days, period, *figures in rows
        if any(figures)
    }


def recounted(campaign: Campaign) -> dict[Period, Totals]:
    """What should be stored, from the games themselves."""
    games = campaign.entries.games().live().order_by()
    return by_period(
        (master, date.toordinal(), totals_of_side(letter, *result))
        for letter in SIDES
        for master, date, *result in games.values_list(
            f"{letter}_master", "date", "a_vp", "b_vp", "conceded"
        ).iterator()
    )


def rebuild(campaign: Campaign) -> None:
    campaign.subtotals.all().delete()
    add(campaign, recounted(campaign))
