"""A place in the ledger to look at the campaign from: today, the end of a day, or just after an entry."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.db.models import QuerySet

from campaign.dates import spoken
from campaign.forms import posted_id
from campaign.models import Campaign, Master
from campaign.refusal import Refusal, quoted
from encounters.ledger import order, state
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.bonuses import Bonus, bonuses_held, districts_with_bonuses
from encounters.rules.control import victor
from encounters.rules.values import Board, HouseRules
from territories.models import Territory

Rows = TypeVar("Rows", bound=QuerySet)


@dataclass
class Moment:
    """The campaign as it stood at one place. Its board and rules are read once, when first asked for."""

    cast: Cast
    # Everything before this position has happened. None is today.
    position: int | None = None
    # For a heading, such as "at the start".
    label: str = ""
    # The query string that asks for this moment.
    query: str = ""
    # The entry that it comes just after, if it was chosen that way.
    entry: Entry | None = None

    @classmethod
    def today(cls, campaign: Campaign) -> "Moment":
        return cls(Cast(campaign))

    @classmethod
    def as_of(cls, cast: Cast, date: dt.date) -> "Moment":
        return cls(cast, order.day_end(date), f"at the end of {spoken(date)}", f"as_of={date}")

    @classmethod
    def after(cls, cast: Cast, entry: Entry | None) -> "Moment":
        """Just after an entry. With None, the opening position."""
        if entry is None:
            return cls(cast, state.START, "at the start", "after=0")
        query = f"{'after' if entry.is_game else 'after_decree'}={entry.number}"
        return cls(cast, entry.position + 1, f"after {entry}, {spoken(entry.date)}", query, entry)

    @classmethod
    def asked(cls, campaign: Campaign, query: Mapping[str, object]) -> "Moment":
        """The moment that an address asks for, which is today unless its query says otherwise.

        That is by `as_of=DATE`, `after=NUMBER` (0 is the opening position) or `after_decree=NUMBER`.
        """
        cast = Cast(campaign)
        if text := str(query.get("as_of") or ""):
            return cls.as_of(cast, _asked_date(text))
        for name, kind in (("after", Entry.Kind.ENCOUNTER), ("after_decree", Entry.Kind.DECREE)):
            if text := str(query.get(name) or ""):
                return cls.after(cast, _asked_entry(campaign, kind, name, text))
        return cls(cast)

    @property
    def is_past(self) -> bool:
        return self.position is not None

    @cached_property
    def board(self) -> Board:
        return state.board_before(self.cast, self.position)

    @cached_property
    def rules(self) -> HouseRules:
        return state.rules_before(self.cast.campaign, self.position)

    @cached_property
    def victor(self) -> Master | None:
        # No house rule lets half the map or less win, so most pages need not read the rules at all.
        largest = max((counted for master, counted in self.board.counted.items() if master), default=0)
        if 2 * largest <= len(self.board.holdings):
            return None
        return self.cast.masters.get(victor(self.board, self.rules))

    @cached_property
    def bonuses(self) -> list[Bonus]:
        """The district bonuses that Masters have."""
        districts = districts_with_bonuses(self.cast)
        return bonuses_held(self.cast, self.board.holdings, districts) if districts else []

    def bonuses_of(self, master: Master) -> list[Bonus]:
        return [bonus for bonus in self.bonuses if bonus.holder == master]

    def neighbours_of(self, territory: Territory) -> list[int]:
        """The numbers of those that are open by now, in order."""
        return sorted(
            other for other in self.cast.neighbours.get(territory.number, ()) if other in self.board.holdings
        )

    def so_far(self, rows: Rows) -> Rows:
        """Narrows entries, changes or lapses to those that had happened by this moment."""
        return rows if self.position is None else rows.filter(position__lt=self.position)


def _asked_date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise Refusal("unreadable", f"as_of must be a date like 2021-03-17, not {quoted(text)}.") from None


def _asked_entry(campaign: Campaign, kind: str, parameter: str, text: str) -> Entry | None:
    """The entry whose number is `text`, or None for 0."""
    number = posted_id(text)
    if number is None:
        raise Refusal("unreadable", f"{parameter} must be a number, not {quoted(text)}.")
    entry = campaign.entries.filter(kind=kind, number=number).first()
    if number and not entry:
        raise Refusal("not-found", f"This campaign has no {kind} {number}.")
    return entry
