"""A place in the ledger to look at the campaign from: today, the end of a day, or just after an entry."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.db.models import QuerySet

from campaign.dates import spoken
from campaign.models import Campaign, Master
from campaign.refusal import Refusal, quoted
from encounters.ledger import order, state
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.rules.control import victor
from encounters.rules.values import Board, HouseRules

Rows = TypeVar("Rows", bound=QuerySet)


@dataclass
class Moment:
    cast: Cast
    # Everything before this position has happened. None is today.
    position: int | None = None
    label: str = ""
    query: str = ""
    entry: Entry | None = None

    @classmethod
    def today(cls, campaign: Campaign) -> "Moment":
        return cls(Cast(campaign))

    @classmethod
    def as_of(cls, cast: Cast, date: dt.date) -> "Moment":
        return cls(cast, order.day_end(date), f"at the end of {spoken(date)}", f"as_of={date}")

    @classmethod
    def after(cls, cast: Cast, entry: Entry | None) -> "Moment":
        if entry is None:
            return cls(cast, state.START, "at the start", "after=0")
        query = f"{'after' if entry.is_game else 'after_decree'}={entry.number}"
        return cls(cast, entry.position + 1, f"after {entry}, {spoken(entry.date)}", query, entry)

    @classmethod
    def asked(cls, campaign: Campaign, query: Mapping[str, object]) -> "Moment":
        """From `as_of=DATE`, `after=NUMBER` (0 is the opening position) or `after_decree=NUMBER`."""
        cast = Cast(campaign)
        if text := str(query.get("as_of") or ""):
            try:
                return cls.as_of(cast, dt.date.fromisoformat(text))
            except ValueError:
                raise Refusal(
                    "unreadable", f"as_of must be a date like 2021-03-17, not {quoted(text)}."
                ) from None
        for name, kind in (("after", Entry.Kind.ENCOUNTER), ("after_decree", Entry.Kind.DECREE)):
            if text := str(query.get(name) or ""):
                if not (text.isascii() and text.isdigit() and len(text) < 10):
                    raise Refusal("unreadable", f"{name} must be a number, not {quoted(text)}.")
                entry = campaign.entries.filter(kind=kind, number=int(text)).first()
                if int(text) and not entry:
                    raise Refusal("not-found", f"This campaign has no {kind} {int(text)}.")
                return cls.after(cast, entry)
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
        # No share of half or less can win, which spares most pages from reading the rules.
        if not any(
            master and 2 * counted > len(self.board.holdings)
            for master, counted in self.board.counted.items()
        ):
            return None
        return self.cast.masters.get(victor(self.board, self.rules))

    def so_far(self, rows: Rows) -> Rows:
        return rows if self.position is None else rows.filter(position__lt=self.position)
