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


def spoken(date: dt.date) -> str:
    return f"{date.day} {date:%B} {date.year}"


def exactly(date: dt.date) -> WrittenDate:
    return WrittenDate(date.isoformat(), date, date)


@lru_cache(maxsize=4096)
def read(text: str, zone: dt.tzinfo | None = None) -> WrittenDate:
    """A time after the date is dropped; one that names its own zone is first moved into `zone`."""
    if re.fullmatch(r"(19|20)\d{6}", text, re.ASCII):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    found = DATE.fullmatch(text.rstrip(".")) or DATE.fullmatch(text)
    if not found:
        advice = "Add the year." if YEARLESS.fullmatch(text) else "Write it like 2021-03-17 or 17 March 2021."
        raise Refusal("unreadable", f"{quoted(text)} cannot be read as a date. {advice}", "date")
    readings = _figures(found["figures"]) if found["figures"] else (_named(found["named"]),) * 2
    if found["zone"] and zone:
        readings = tuple(date and _moved(date, found["time"] + found["zone"], zone) for date in readings)
    if not any(readings):
        raise Refusal("unreadable", f"{quoted(text)} is not a day in the calendar.", "date")
    return WrittenDate(found["figures"] or found["named"], *readings)


def order_shown_by(dates: Iterable[WrittenDate]) -> Order | None:
    """The order that the first telling date, such as 17/03/2021, shows its writer to use."""
    for date in dates:
        if not (date.day_first and date.month_first):
            return "day" if date.day_first else "month"
    return None


def _figures(text: str) -> tuple[dt.date | None, ...]:
    parts = re.findall(r"\d+", text)
    first, second, third = map(int, parts)
    if len(parts[0]) == 4:
        return (_day(first, second, third),) * 2
    year = third + 2000 if len(parts[2]) == 2 else third
    return _day(year, second, first), _day(year, first, second)


def _day(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day)
    except ValueError:
        return None


def _named(text: str) -> dt.date | None:
    from dateutil import parser

    month = parser.parserinfo().month(re.findall(_MONTH, text, re.IGNORECASE)[0].rstrip("."))
    day, year = re.findall(r"\d+", text)
    if len(day) == 4:
        day, year = year, day
    return _day(int(year) + (2000 if len(year) == 2 else 0), month or 0, int(day))


def _moved(date: dt.date, time: str, zone: dt.tzinfo) -> dt.date | None:
    from dateutil import parser

    try:
        return parser.parse(f"{date} {time}").astimezone(zone).date()
    except (ValueError, OverflowError):
        return None
