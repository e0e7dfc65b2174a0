"""Reading dates as people write them, without guessing between day first and month first."""

import datetime as dt
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from campaign import date_parts
from campaign.date_parts import DayOfYear, Parts, Zone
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
# A date in figures or with its month named in English, after an optional weekday and before an optional time and zone.
DATE = re.compile(
    rf"{_WEEKDAY}(?:(?P<figures>\d{{4}}[-/.] ?\d{{1,2}}[-/.] ?\d{{1,2}}|\d{{1,2}}[-/.] ?\d{{1,2}}[-/.] ?{_YEAR})"
    rf"|(?P<named>{_DAY}\.?(?: of)?[- /]?{_MONTH},?[- /]?{_YEAR}|{_MONTH}[- ]?{_DAY},?[- ]{_YEAR}"
    rf"|\d{{4}}[- ]{_MONTH}[- ]{_DAY}))(?!\d)"
    rf"(?:(?:T|\.?,? (?:at |- )?)(?P<time>{TIME})"
    r"(?P<zone> ?(?:UTC|GMT)[+-]\d{1,2}(?::?\d{2})?| ?(?:Z|UTC|GMT)\b| ?[+-]\d{2}:?\d{2}\b)?)?",
    re.IGNORECASE | re.ASCII,
)
YEARLESS = re.compile(
    rf"\b{_WEEKDAY}(?:{_DAY}(?: of)?[- ]?{_MONTH}|{_MONTH} ?{_DAY}\b|\d{{1,2}}/\d{{1,2}}\b)",
    re.IGNORECASE | re.ASCII,
)
# What may be a date with its month named in another language: "17. März 2026", "2026. március 17." or "2026年3月17日".
_NAME = r"[^\s\d,.:;()]{2,15}"
NAMED_IN_ANY_LANGUAGE = re.compile(
    rf"(?<![\d#])(?:\d{{1,2}}(?:\.|er|º)? ?(?:de )?{_NAME}\.?,? (?:del? )?\d{{4}}"
    rf"|\d{{4}}\. {_NAME}\.? \d{{1,2}}|\d{{4}} ?[年년] ?\d{{1,2}} ?[月월] ?\d{{1,2}} ?[日일])(?!\d)"
)
# Hours ahead of UTC, for the zones that Google Forms and mail programs give by name.
ZONE_NAMES = {
    "Z": 0,
    "UTC": 0,
    "GMT": 0,
    "WET": 0,
    "WEST": 1,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "MEZ": 1,
    "MESZ": 2,
    "EET": 2,
    "EEST": 3,
    "JST": 9,
    "AWST": 8,
    "AEST": 10,
    "AEDT": 11,
    "NZST": 12,
    "NZDT": 13,
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "AST": -4,
    "ADT": -3,
    "AKST": -9,
    "AKDT": -8,
    "HST": -10,
}
# 29 February comes round within this many years.
MOST_YEARS_BACK = 8


class WrittenDate(NamedTuple):
    """Both readings of a date. They are equal where its spelling leaves no doubt."""

    text: str
    day_first: dt.date | None
    month_first: dt.date | None
    # What had to be assumed to read it, as a sentence that could be said of many dates. Usually empty.
    assumed: str = ""

    def assuming(self, sentence: str) -> "WrittenDate":
        """The same date, with one more thing that was assumed."""
        return self._replace(assumed=f"{self.assumed}. {sentence}" if self.assumed else sentence)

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


def spoken(date: dt.date) -> str:
    """A date as pages show it, like "17 March 2021"."""
    return f"{date.day} {date:%B} {date.year}"


def exactly(date: dt.date) -> WrittenDate:
    """A date that is already known, in the form that `read` gives."""
    return WrittenDate(date.isoformat(), date, date)


@lru_cache(maxsize=4096)
def read(text: str, zone: dt.tzinfo | None = None, today: dt.date | None = None) -> WrittenDate:
    """The date that a text spells, in any language. Refuses a text that is not one.

    A time beside the date is dropped. If it names its own zone, it is first moved into `zone`.
    "Yesterday" and a date with no year are read only if `today` is given.
    """
    if re.fullmatch(r"(19|20)\d{6}", text, re.ASCII):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = date_parts.parse(text)
    if not parts or not (parts.year is not None or (today and parts.names_a_day)):
        advice = (
            "Add the year." if parts and parts.day_first else "Write it like 2021-03-17 or 17 March 2021."
        )
        raise Refusal("unreadable", f"{quoted(text)} cannot be read as a date. {advice}", "date")
    written = from_parts(parts, zone, today or dt.date.max)
    if not (written.day_first or written.month_first):
        raise Refusal("unreadable", f"{quoted(text)} is not a day in the calendar.", "date")
    return written


def from_parts(parts: Parts, zone: dt.tzinfo | None, today: dt.date) -> WrittenDate:
    """The date of a stamp. Both readings are None if it is no day in the calendar.

    With no year it is the latest such day up to `today`, and with no day at all it is `today`.
    """
    if not (parts.day_first and parts.month_first):
        date = today - dt.timedelta(parts.days_ago or 0)
        assumed = f'"Today", "yesterday" and a time alone are counted from today, {spoken(today)}'
        return WrittenDate(parts.text, date, date, assumed)
    readings = [_date(day, parts.year, today) for day in (parts.day_first, parts.month_first)]
    assumed = ""
    if parts.has_doubtful_month:
        assumed = "A month's name means different months in different languages, so check the date"
    if parts.year is None:
        assumed = "A date with no year is taken as the latest that fits and is not in the future"
    if zone and parts.zone and parts.time is not None:
        moved = [_in_zone(date, parts.time, parts.zone, zone) if date else None for date in readings]
        if moved != readings:
            assumed = f"A time in another zone falls on another day in the campaign's zone, {zone}"
        readings = moved
    day_first, month_first = readings
    return WrittenDate(parts.text, day_first, month_first, assumed)


def in_another_language(text: str, at_start: bool = False) -> re.Match[str] | None:
    """The first date in a text that has its year, and names its month in any language."""
    found = NAMED_IN_ANY_LANGUAGE.match(text) if at_start else NAMED_IN_ANY_LANGUAGE.search(text)
    return found if found and date_parts.parse(found[0]) else None


def order_shown_by(dates: Iterable[WrittenDate]) -> Order | None:
    """The order that the writer uses, by the first date that can be read only one way, like 17/03/2021."""
    for date in dates:
        if not (date.day_first and date.month_first):
            return "day" if date.day_first else "month"
    return None


def _date(day: DayOfYear, year: int | None, today: dt.date) -> dt.date | None:
    if year is None:
        years = range(today.year, today.year - MOST_YEARS_BACK - 1, -1)
        return next((date for each in years if (date := _date(day, each, today)) and date <= today), None)
    try:
        return dt.date(year, day.month, day.day)
    except ValueError:
        return None


def _in_zone(date: dt.date, time: dt.timedelta, written: Zone, zone: dt.tzinfo) -> dt.date | None:
    """What day it is in `zone` at that date and time in the written zone."""
    try:
        moment, offset = dt.datetime.combine(date, dt.time()) + time, written.offset
        if offset is None:
            # Names such as CST mean several zones. The campaign's own is the likeliest.
            if written.name == zone.tzname(moment):
                return date
            if written.name not in ZONE_NAMES:
                message = f"The time zone {written.name} is not known. Write it like GMT+1, or leave it off."
                raise Refusal("unreadable", message, "date")
            offset = dt.timedelta(hours=ZONE_NAMES[written.name])
        return moment.replace(tzinfo=dt.timezone(offset)).astimezone(zone).date()
    except (ValueError, OverflowError):
        return None
