"""Reading back what some entries did, from their stored changes and lapses."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, Value

from encounters import models
from encounters.ledger.cast import Cast
from encounters.rules.values import SIDES, Cause, Change, Effects, Holding, Lapse


class ChangeOrLapse(NamedTuple):
    """A row of either table. They are given one shape so that a single query can read both."""

    entry_id: int
    territory_id: int
    holder_id: int | None
    # A change's cause, or the letter of a lapse's side.
    cause_or_side: str
    # The rest mean nothing for a lapse.
    salted: bool
    old_holder_id: int | None
    old_salted: bool | None


def effects_of(cast: Cast, entry_ids: Collection[int]) -> dict[int, Effects]:
    """What each of these entries did, by its primary key."""
    effects = _effects(cast, Q(entry__in=entry_ids))
    return {pk: effects[pk] for pk in entry_ids}


def effects_between(cast: Cast, first: int, last: int) -> defaultdict[int, Effects]:
    """As `effects_of`, for every entry from one position to another, however many they are."""
    return _effects(cast, Q(campaign=cast.campaign.pk, position__range=(first, last)))


def _effects(cast: Cast, which: Q) -> defaultdict[int, Effects]:
    effects = defaultdict[int, Effects](lambda: Effects([], []))
    for row in _rows(which):
        territory = cast.numbers_by_pk[row.territory_id]
        if row.cause_or_side in SIDES:
            effects[row.entry_id].lapses.append(Lapse(territory, row.cause_or_side, row.holder_id))
        else:
            before = None if row.old_salted is None else Holding(row.old_holder_id, row.old_salted)
            after = Holding(row.holder_id, row.salted)
            effects[row.entry_id].changes.append(Change(territory, Cause(row.cause_or_side), before, after))
    return effects


def _rows(which: Q) -> list[ChangeOrLapse]:
    changes = models.Change.objects.filter(which).values_list(
        "entry", "territory", "holder", "cause", "salted", "old_holder", "old_salted"
    )
    lapses = models.Lapse.objects.filter(which).values_list(
        "entry", "territory", "holder", "side", Value(False), "holder", Value(True)
    )
    rows = map(ChangeOrLapse._make, changes.order_by().union(lapses.order_by(), all=True))
    # An upheld stake changes hands before its game does anything else, so it comes first.
    return sorted(rows, key=lambda row: (row.cause_or_side != Cause.UPHELD, row.cause_or_side))
