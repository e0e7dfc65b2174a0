"""Texts in which a date stands alone below its message, as in an export from Messenger."""

import datetime as dt
from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from campaign import date_parts, dates
from campaign.refusal import Refusal
from encounters.importers.chat_doubts import Doubt
from encounters.importers.chat_lines import ChatLine
from encounters.importers.reading import Found

ASSUMED = "Each stamp is taken to be below its message, since the text ends with one"


class StampsBelow(NamedTuple):
    """The lines that are only a date, in a text where they may follow their games."""

    stamps: Sequence[ChatLine]
    # Whether they can hardly be anything else.
    is_sure: bool

    def date(self, found: Found, zone: dt.tzinfo | None) -> int:
        """Gives a game the stamp below it, and returns that line's number. If unsure, gives it a problem, and returns 0."""
        try:
            if not self.is_sure:
                raise Doubt.DATES_BELOW.refusal(self.stamps[-1].number)
            index = bisect(self.stamps, found.line, key=lambda stamp: stamp.number)
            below = self.stamps[min(index, len(self.stamps) - 1)]
            found.date = dates.read(below.message, zone).assuming(ASSUMED)
        except Refusal as refusal:
            found.date = None
            found.refuse(refusal)
            return 0
        return below.number


def stamps_below(
    lines: Sequence[ChatLine], date_lines: Sequence[ChatLine], games: Sequence[int], self_dated: set[int]
) -> StampsBelow | None:
    """None if nothing hints that the dates follow their games.

    `games` are the numbers of the lines that are results. `self_dated` were first written with their own dates.
    """
    if not (date_lines and games) or date_lines[-1].number < games[-1]:
        return None
    first, last = date_lines[0], date_lines[-1]
    ends_with_a_stamp = last is lines[-1] and _is_a_stamp(last)
    above = {number for number in games if number < first.number}
    if above - self_dated or (above and _is_a_stamp(last)):
        return StampsBelow(date_lines, ends_with_a_stamp and all(map(_is_a_stamp, date_lines)))
    # The first message may be chatter.
    if ends_with_a_stamp and _is_a_stamp(first) and first is not lines[0]:
        return StampsBelow(date_lines, is_sure=False)
    return None


def _is_a_stamp(line: ChatLine) -> bool:
    parts = date_parts.parse(line.message)
    return parts is not None and parts.time is not None
