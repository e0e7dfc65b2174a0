"""Stepping through the ledger on the map, an entry at a time."""

from typing import NamedTuple

from campaign.models import Campaign
from encounters.ledger import state
from encounters.ledger.proclaimed import issued_with, one_of_each
from encounters.models import Entry
from encounters.presenters.moment import Moment
from encounters.presenters.proclamations import grouped_receipts
from encounters.presenters.receipts import Receipt, receipts


class TimelineStep(NamedTuple):
    """Where a moment stands in the ledger. Steps are query strings, and empty where there is no such step."""

    # Of the last entry before the moment. None at the opening position.
    receipt: Receipt | None
    here: str
    previous: str
    next: str


def step_at(moment: Moment) -> TimelineStep:
    cast = moment.cast
    entries = cast.campaign.entries.live()
    latest_first = iter(moment.so_far(entries).reverse()[:2])
    last, last_but_one = next(latest_first, None), next(latest_first, None)
    following = entries.filter(position__gte=moment.position).first() if moment.is_past else None
    # A proclamation is one step, which is named by its last decree.
    is_within_an_act = (
        last and last.proclamation_id and following and last.proclamation_id == following.proclamation_id
    )
    if last and last.proclamation_id:
        last_but_one = one_of_each(entries, last=True).filter(position__lt=last.position).last()
    if following and following.proclamation_id:
        following = issued_with(following)[-1]
    tell = receipts if is_within_an_act else grouped_receipts
    return TimelineStep(
        receipt=tell(cast, [last], None if moment.is_past else moment)[0] if last else None,
        here=Moment.after(cast, last).query,
        previous=Moment.after(cast, last_but_one).query if last else "",
        next=Moment.after(cast, following).query if following else "",
    )


def all_steps(campaign: Campaign) -> list[int]:
    """Every step in order: the opening position, then each game's number, or a decree's as a negative."""
    entries = one_of_each(campaign.entries.live(), last=True).values_list("kind", "number")
    return [state.START, *(number if kind == Entry.Kind.ENCOUNTER else -number for kind, number in entries)]
