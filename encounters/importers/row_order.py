"""Telling which way a sheet of results runs, since the order of one day's games decides who holds what."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple

from campaign import date_parts
from campaign.dates import Order, WrittenDate
from campaign.refusal import Refusal
from campaign.tabular.row import Row
from campaign.text import squeeze


class Clue(NamedTuple):
    """What one row says about when its game was played."""

    date: WrittenDate | None
    # Since midnight, if its date has a time.
    time: dt.timedelta | None
    # The sheet's own number for the game.
    number: int | None

    @classmethod
    def of(cls, row: Row, date: WrittenDate | None) -> "Clue":
        number = str(row.cells.get("number", "")).lstrip("#")
        is_number = number.isdecimal() and len(number) < 10
        parts = date_parts.parse(squeeze(str(row.cells.get("date", ""))))
        return cls(date, parts.time if parts else None, int(number) if is_number else None)


class Direction(NamedTuple):
    is_newest_first: bool
    # What to tell the organiser, or empty for a sheet that plainly runs from the top.
    note: str = ""
    # Whether it is taken to run from the top only so long as its games are legal that way.
    is_in_doubt: bool = False


FROM_THE_BOTTOM = Direction(True, "The sheet runs newest first, so it was read from the bottom.")
OUT_OF_ORDER = Direction(False, "The rows are not in order of time. Each day's games were read from the top.")


def direction(clues: Sequence[Clue], order: Order | None) -> Direction:
    """Goes by the dates. Where those are all one day it goes by the times, and then by the games' numbers."""
    days: list[dt.date] = []
    for clue in clues:
        with suppress(Refusal):
            days += [clue.date.settle(order)] if clue.date else []
    numbers = [clue.number for clue in clues if clue.number is not None]
    # Times that were written in another zone can be compared only within one of that zone's days.
    times_of_each_day = [
        [clue.time.total_seconds() for clue in of_the_day if clue.time is not None]
        for _, of_the_day in groupby(clues, key=lambda clue: clue.date and clue.date.text)
    ]
    by_day, by_number = _steps([day.toordinal() for day in days]), _steps(numbers)
    by_time = [step for times in times_of_each_day for step in _steps(times)]
    steps = by_day or by_time or by_number
    falls, rises = steps.count(-1), steps.count(1)
    shares_a_day = len(set(days)) < len(days)
    if falls <= rises:
        return OUT_OF_ORDER if falls and shares_a_day else Direction(False)
    # One fall may be only a forgotten game, added under the rest of a night's.
    is_one_fall = [*by_day, *by_time, *by_number].count(-1) == 1
    if is_one_fall and shares_a_day and len(clues) > 2:
        advice = "If the sheet runs newest first, put its rows the other way round."
        return Direction(False, f"{OUT_OF_ORDER.note} {advice}", is_in_doubt=True)
    return FROM_THE_BOTTOM


def _steps(values: Sequence[float]) -> list[int]:
    """1 for each rise from one value to the next, and -1 for each fall."""
    return [1 if after > before else -1 for before, after in pairwise(values) if after != before]
