"""Telling which way a sheet of results runs, since the order of one day's games decides who holds what."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from campaign.dates import Order, WrittenDate
from campaign.refusal import Refusal
from campaign.tabular.row import Row

CLOCK = re.compile(
    r"(?<![0-9:+-])([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(?:\s?([ap])\.?\s?m\b)?", re.IGNORECASE
)


class Clue(NamedTuple):
    """What one row says about when its game was played."""

    date: WrittenDate | None
    # The seconds since midnight, if its date has a time.
    time: int | None
    # The sheet's own number for the game.
    number: int | None

    @classmethod
    def of(cls, row: Row, date: WrittenDate | None) -> "Clue":
        number = str(row.cells.get("number", "")).lstrip("#")
        is_number = number.isdecimal() and len(number) < 10
        return cls(date, _time_in(str(row.cells.get("date", ""))), int(number) if is_number else None)


class Direction(NamedTuple):
    is_newest_first: bool
    # What to tell the organiser, or empty for a sheet that plainly runs from the top.
    note: str = ""


def direction(clues: Sequence[Clue], order: Order | None) -> Direction:
    """Goes by the dates. Where those are all one day it goes by the times, and then by the games' numbers."""
    days: list[dt.date] = []
    for clue in clues:
        with suppress(Refusal):
            days += [clue.date.settle(order)] if clue.date else []
    steps = _steps([day.toordinal() for day in days])
    # Times that were written in another zone can be compared only within one of that zone's days.
    if not steps and len({clue.date.text for clue in clues if clue.date}) == 1:
        steps = _steps([clue.time for clue in clues if clue.time is not None])
    steps = steps or _steps([clue.number for clue in clues if clue.number is not None])
    falls, rises = steps.count(-1), steps.count(1)
    if falls > rises:
        return Direction(True, "The sheet runs newest first, so it was read from the bottom.")
    if falls and len(set(days)) < len(days):
        return Direction(False, "The rows are not in order of time. Each day's games were read from the top.")
    return Direction(False)


def _steps(values: Sequence[int]) -> list[int]:
    """1 for each rise from one value to the next, and -1 for each fall."""
    return [1 if after > before else -1 for before, after in pairwise(values) if after != before]


def _time_in(text: str) -> int | None:
    found = CLOCK.search(text)
    if not found:
        return None
    hour, minute, second = (int(digits or 0) for digits in found.group(1, 2, 3))
    if half := found[4]:
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    return (hour * 60 + minute) * 60 + second
