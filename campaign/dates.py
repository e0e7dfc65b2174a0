"""Reading dates as people write them, without guessing between day first and month first."""

import datetime as dt
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from campaign.refusal import Refusal, quoted

Order = Literal["day", "month"]
EARLIEST = dt.date(1970, 1, 1)

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?,? ?)?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_YEAR = r"(?:\d{4}|\d{2}(?![:.]\d))"
TIME = r"\d{1,2}[:.]\d{2}(?:[:.]\d{2}(?:[.,]\d{1,9})?)?(?: ?[ap]\.?m\b\.?)?"
# A date in figures or with its month named, after an optional weekday and before an optional time and zone.
DATE = re.compile(
    rf"{_WEEKDAY}(?:(?P<figures>\d{{4}}[-/.] ?\d{{1,2}}[-/.] ?\d{{1,2}}|\d{{1,2}}[-/.] ?\d{{1,2}}[-/.] ?{_YEAR})"
    rf"|(?P<named>{_DAY}\.?(?: of)?[- /]?{_MONTH},?[- /]?{_YEAR}|{_MONTH}[- ]?{_DAY},?[- ]{_YEAR}"
    rf"|\d{{4}}[- ]{_MONTH}[- ]{_DAY}))(?!\d)"
    rf"(?:(?:T|\.?,? (?:at |- )?)(?P<time>{TIME})(?P<zone> ?(?:Z|UTC|GMT)\b|[+-]\d{{2}}:?\d{{2}})?)?",
    re.IGNORECASE | re.ASCII,
)
YEARLESS = re.compile(
    rf"\b{_WEEKDAY}(?:{_DAY}(?: of)?[- ]?{_MONTH}|{_MONTH} ?{_DAY}\b|\d{{1,2}}/\d{{1,2}}\b)",
    re.IGNORECASE | re.ASCII,
)


class WrittenDate(NamedTuple):
    """Both readings of a date. They are equal where its spelling leaves no doubt."""

    text: str
    day_first: dt.date | None
    month_first: dt.date | None

    def settle(self, order: Order | None) -> dt.date:
        """The date, read in that order. With no order, refuses if the two readings differ."""
        found = {"day": self.day_first, "month": self.month_first}.get(order or "")
        readings = sorted({date for date in (self.day_first, self.month_first) if date})
        if order is None and len(readings) == 2:
            raise Refusal(
                "ambiguous-date",
                f"{quoted(self.text)} could be {spoken(readings[0])} or {spoken(readings[1])}. "
                "Say whether the day or the month comes first, or write the month's name.",
                "date",
            )
        if order and not found:
            raise Refusal("unreadable", f"{quoted(self.text)} is no date with the {order} first.", "date")
        return found or readings[0]


class Readings(NamedTuple):
    """A date read each way. A reading is None if there is no such day."""

    day_first: dt.date | None
    month_first: dt.date | None


def spoken(date: dt.date) -> str:
    """A date as pages show it, like "17 March 2021"."""
    return f"{date.day} {date:%B} {date.year}"


def exactly(date: dt.date) -> WrittenDate:
    """A date that is already known, in the form that `read` gives."""
    return WrittenDate(date.isoformat(), date, date)


@lru_cache(maxsize=4096)
def read(text: str, zone: dt.tzinfo | None = None) -> WrittenDate:
    """The date that a text spells. Refuses a text that is not one.

    A time after the date is dropped. If it names its own zone, it is first moved into `zone`.
    """
    if re.fullmatch(r"(19|20)\d{6}", text, re.ASCII):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    found = DATE.fullmatch(text.rstrip(".")) or DATE.fullmatch(text)
    if not found:
        advice = "Add the year." if YEARLESS.fullmatch(text) else "Write it like 2021-03-17 or 17 March 2021."
        raise Refusal("unreadable", f"{quoted(text)} cannot be read as a date. {advice}", "date")
    day_first, month_first = (
        _in_figures(found["figures"]) if found["figures"] else _with_month_name(found["named"])
    )
    if found["zone"] and zone:
        time = found["time"] + found["zone"]
        day_first, month_first = _in_zone(day_first, time, zone), _in_zone(month_first, time, zone)
    if not (day_first or month_first):
        raise Refusal("unreadable", f"{quoted(text)} is not a day in the calendar.", "date")
    return WrittenDate(found["figures"] or found["named"], day_first, month_first)


def order_shown_by(dates: Iterable[WrittenDate]) -> Order | None:
    """The order that the writer uses, by the first date that can be read only one way, like 17/03/2021."""
    for date in dates:
        if not (date.day_first and date.month_first):
            return "day" if date.day_first else "month"
    return None


def _in_figures(text: str) -> Readings:
    first, second, third = re.findall(r"\d+", text)
    if len(first) == 4:
        date = _date(int(first), int(second), int(third))
        return Readings(date, date)
    year = _year(third)
    return Readings(_date(year, int(second), int(first)), _date(year, int(first), int(second)))


def _with_month_name(text: str) -> Readings:
    from dateutil import parser

    month_name = re.findall(_MONTH, text, re.IGNORECASE)[0].rstrip(".")
    month = parser.parserinfo().month(month_name) or 0
    day, year = re.findall(r"\d+", text)
    if len(day) == 4:
        day, year = year, day
    date = _date(_year(year), month, int(day))
    return Readings(date, date)


def _year(digits: str) -> int:
    return int(digits) + 2000 if len(digits) == 2 else int(digits)


def _date(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day)
    except ValueError:
        return None


def _in_zone(date: dt.date | None, time: str, zone: dt.tzinfo) -> dt.date | None:
    """What day it is in `zone` at that date and time. The time names its own zone."""
    from dateutil import parser

    if date is None:
        return None
    try:
        return parser.parse(f"{date} {time}").astimezone(zone).date()
    except (ValueError, OverflowError):
        return None
