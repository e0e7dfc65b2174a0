"""Words that speak of a day without giving its date, such as "yesterday's game" or "2 days ago"."""

import calendar
import datetime as dt
import re

from campaign import date_parts, dates, names
from campaign.date_words import ENGLISH, LANGUAGES, vocabulary
from campaign.dates import WrittenDate
from campaign.refusal import Refusal, quoted
from encounters.importers.heading_words import HEADING_WORDS
from encounters.rules.lead_in import split_lead_in

YESTERDAY = re.compile(r"\b(?:(?P<before>(?:day|night) before )?yesterday|last night)(?:['’]?s)?\b", re.I)
SOME_TIME_AGO = re.compile(r"\b(?:ago|last (?:week|month|\w+day)\w*|other (?:day|night))\b", re.I)
WEEKDAY = re.compile(r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day", re.I)
# "18-03" is no score, since a score has no leading zero.
SCORE = re.compile(r"\b[12]?[0-9] ?[-–] ?[12]?[0-9]\b")
# Shorter names of days and months, such as "so" and "do", are everyday words in other languages.
SHORTEST_SURE_WORD = 5
MOST_WORDS_IN_A_STAMP = 5


def may_be_a_stamp(text: str) -> bool:
    """Whether a few words may say when a message was sent: "Thursday" or "Mar 18", but not "well played" or "3-1"."""
    text = SCORE.sub("", text)
    words = names.words(text)
    if not 0 < len(words) <= MOST_WORDS_IN_A_STAMP:
        return False
    if SOME_TIME_AGO.search(text) or any(map(str.isdigit, words)) or date_parts.parse(text):
        return True
    english, known = vocabulary(ENGLISH), vocabulary(LANGUAGES)
    if words in (["now"], ["just", "now"]) or all(word in english.weekdays for word in words):
        return True
    sure = (word for word in words if len(word) >= SHORTEST_SURE_WORD or not word.isascii())
    return any(word in known.weekdays or word in known.months or word in known.days_ago for word in sure)


def is_a_heading_for_yesterday(text: str) -> bool:
    """Whether it is like "Results from last night:"."""
    rest, count = YESTERDAY.subn("", text)
    return bool(count) and all(map(HEADING_WORDS.fullmatch, names.words(rest)))


def label_of(line: str) -> str:
    """What stands before the report on a squeezed line, such as "Yesterday's game:"."""
    return line.removesuffix(split_lead_in(line).rest).strip()


def dated_by_label(label: str, date: WrittenDate | None, is_a_stamp: bool) -> WrittenDate | None:
    """The date of a report that has a label, and would otherwise take `date`.

    "Yesterday" is counted from a message's stamp. Any other talk of another day is refused.
    """
    days = _days_ago(label)
    if days and date and is_a_stamp:
        day_first, month_first = (
            max(day, dates.EARLIEST) - dt.timedelta(days) if day else None
            for day in (date.day_first, date.month_first)
        )
        earlier = date._replace(day_first=day_first, month_first=month_first)
        return earlier.assuming(f"{quoted(label.strip(': '))} is counted from the day of its message")
    if days or _names_another_day(label, date):
        message = f"{quoted(label.strip(': '))} may mean another day. Put this game's date before it."
        raise Refusal("ambiguous-heading", message)
    return date


def _days_ago(label: str) -> int:
    if found := YESTERDAY.search(label):
        return 2 if found["before"] else 1
    words = [word for word in names.words(label) if not HEADING_WORDS.fullmatch(word)]
    # Neighbours are also joined, for "i går" and "avant-hier".
    phrases = [*words, *map(str.__add__, words, words[1:])]
    return max((vocabulary(LANGUAGES).days_ago.get(phrase, 0) for phrase in phrases), default=0)


def _names_another_day(label: str, date: WrittenDate | None) -> bool:
    yearless = dates.YEARLESS.search(label)
    if SOME_TIME_AGO.search(label) or dates.DATE.search(label) or (yearless and "/" not in yearless[0]):
        return True
    weekday = WEEKDAY.search(label)
    days = (date.day_first, date.month_first) if date else ()
    return bool(
        weekday and weekday[0].title() not in {calendar.day_name[day.weekday()] for day in days if day}
    )
