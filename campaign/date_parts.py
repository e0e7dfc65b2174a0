"""Taking a written date or timestamp apart, in any language and on either clock. Nothing here guesses."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from campaign import names
from campaign.date_words import ENGLISH, LANGUAGES, Vocabulary, vocabulary

LONGEST = 100
MOST_WORDS_IN_A_NAME = 4
CLOCK = re.compile(
    r"(?<![\d:])(\d{1,2})(?::| ?h ?)(\d{2})(?:[:.](\d{2})(?:[.,]\d{1,9})?| min \d{2} s)?(?!\d)"
)
CLOCK_WITH_STOPS = re.compile(r"(?<![\d.])(\d{1,2})\.(\d{2})(?:\.(\d{2})(?:[.,]\d{1,9})?)?(?![\d.])")
FIGURES = re.compile(
    r"(?<![\d/])(?:\d{4}[-/.] ?\d{1,2}[-/.] ?\d{1,2}|\d{1,2}[-/.] ?\d{1,2}[-/.] ?(?:\d{4}|\d{2}(?![:.]\d)))(?!\d)"
)
FIGURES_WITHOUT_YEAR = re.compile(r"(?<![\d/])\d{1,2}[-/.] ?\d{1,2}(?!\d)")
# Korean puts the year first even when it has two figures: "26. 3. 17. 오후 9:14".
KOREAN_SHORT_YEAR = re.compile(r"(?<![\d.])(?=\d{2}\. \d{1,2}\. \d{1,2}\.)")
KOREAN_CLOCK = re.compile("오전|오후")
# What may end a time: "Z", "+01:00", "GMT+1", "CET" or "GMT+0100 (Central European Time)".
ZONE = re.compile(
    r"(?:(?<![^\W\d])(?P<name>(?i:GMT|UTC|Z)|[A-Z]{2,4}T|MES?Z)|(?=[-+−]\d{2}))"
    r"(?: ?(?P<sign>[-+−])(?P<hours>\d{1,2})(?::?(?P<minutes>\d{2}))?)?(?: \([^()]*\))?$"
)
# Stands for the clock among a stamp's words. Once case is folded, no other word has a capital.
THE_CLOCK = "CLOCK"


class DayOfYear(NamedTuple):
    month: int
    day: int


class Zone(NamedTuple):
    """A time's own zone: a name, an offset from UTC, or both, as in "GMT+1"."""

    name: str
    offset: dt.timedelta | None


class Parts(NamedTuple):
    """What a stamp says. Any part may be missing."""

    # The day as it is written, without the time if that can be told apart.
    text: str
    year: int | None = None
    # The two readings are equal unless the day and the month are figures that could be either way round.
    day_first: DayOfYear | None = None
    month_first: DayOfYear | None = None
    # For "today" or "yesterday".
    days_ago: int | None = None
    # Since midnight.
    time: dt.timedelta | None = None
    zone: Zone | None = None
    # Whether the month's name means another month in another language.
    has_doubtful_month: bool = False

    @property
    def names_a_day(self) -> bool:
        return self.day_first is not None or self.days_ago is not None


class _Pieces(NamedTuple):
    """A stamp with its clock, its zone and any date in figures taken out. `words` are what is left."""

    clock: re.Match[str] | None
    zone: Zone | None
    figures: str
    words: list[str]


def parse(text: str) -> Parts | None:
    """The parts of a text that is wholly a date, a time or both. None if any word or figure is left over."""
    # Checked before the cache, which would otherwise keep texts of any length.
    return parse_short(text) if len(text) <= LONGEST else None


@lru_cache(maxsize=4096)
def parse_short(text: str) -> Parts | None:
    plain = _plain(text)
    # Of "21.14.02, 17.3.2026", the figures that could not be a time are the date.
    figures = min(
        FIGURES.finditer(plain), key=lambda found: bool(CLOCK_WITH_STOPS.fullmatch(found[0])), default=None
    )
    pieces = _take_apart(plain, figures)
    parts = _in_any_language(text, pieces)
    if (not parts or parts.time is None) and CLOCK_WITH_STOPS.fullmatch(pieces.figures):
        # "12.05.07" is a date, unless the rest of the stamp names the day. Then it is a time.
        timed = _in_any_language(text, _take_apart(plain, None))
        if timed and timed.names_a_day:
            return timed
    return parts


def _in_any_language(text: str, pieces: _Pieces) -> Parts | None:
    if pieces.words in ([], [THE_CLOCK]):
        return _understood(text, pieces, Vocabulary())
    # English is tried first, so that most files never load the other languages.
    return _understood(text, pieces, vocabulary(ENGLISH)) or _understood(text, pieces, vocabulary(LANGUAGES))


def _plain(text: str) -> str:
    """The text with ordinary spaces and Western figures, and with a Korean year in full."""
    if text.isascii():
        return text
    if KOREAN_CLOCK.search(text):
        text = KOREAN_SHORT_YEAR.sub("20", text, count=1)
    return re.sub(r"\d", lambda figure: str(int(figure[0])), unicodedata.normalize("NFKC", text))


def _take_apart(text: str, figures: re.Match[str] | None) -> _Pieces:
    """`figures` is where the text has a date in figures with its year, if it has."""
    clock = CLOCK.search(text)
    if figures and clock and clock.start() < figures.end() and figures.start() < clock.end():
        figures = None
    text = _blanked(text, figures)
    # In "17.03, 21.14" the later pair is the time.
    clock = clock or next(reversed(list(CLOCK_WITH_STOPS.finditer(text))), None)
    zone = ZONE.search(text, clock.end()) if clock else None
    if clock and zone and not zone["name"] and re.search(r"\d$", text[clock.end() : zone.start()]):
        zone = None  # "21:14, 17-03" ends with a date, and not with an offset.
    text = _blanked(_blanked(text, zone), clock)
    if not figures:
        figures = FIGURES_WITHOUT_YEAR.search(text)
        text = _blanked(text, figures)
    before, after = (text[: clock.start()], text[clock.end() :]) if clock else (text, "")
    words = [*_words(before), *([THE_CLOCK] if clock else []), *_words(after)]
    return _Pieces(clock, _zone(zone) if zone else None, figures[0] if figures else "", words)


def _blanked(text: str, found: re.Match[str] | None) -> str:
    return text[: found.start()].ljust(found.end()) + text[found.end() :] if found else text


def _words(text: str) -> list[str]:
    """Figures are words of their own, as is the sign for "day", which a weekday may follow with no space."""
    return names.words(re.sub(r"\d+|(?<=\d)日", r" \g<0> ", " ".join(text.split())))


def _zone(found: re.Match[str]) -> Zone:
    name = (found["name"] or "").upper()
    if not found["sign"]:
        return Zone(name, None)
    offset = dt.timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
    return Zone(name, offset if found["sign"] == "+" else -offset)


def _understood(text: str, pieces: _Pieces, known: Vocabulary) -> Parts | None:
    phrases = list(_phrases(pieces.words, known))
    numbers = [phrase for phrase in phrases if phrase.isascii() and phrase.isdigit()]
    if any(phrase not in known and phrase not in (*numbers, THE_CLOCK) for phrase in phrases):
        return None
    parts = Parts(text, time=_time(pieces.clock, phrases, known), zone=pieces.zone)
    # "mar" is March, and also Tuesday. It is a month only where a month is needed and no other word is one.
    months = [phrase for phrase in phrases if phrase in known.months]
    sure_months = [
        phrase for phrase in months if phrase not in known.weekdays and phrase not in known.joining
    ]
    days_ago = [known.days_ago[phrase] for phrase in phrases if phrase in known.days_ago]
    if pieces.figures:
        return None if numbers or sure_months else _with_figures(parts, pieces.figures)
    if numbers:
        return _with_month_name(parts, set(sure_months or months), numbers, known)
    if sure_months or len(days_ago) > 1:
        return None
    if days_ago:
        return parts._replace(days_ago=days_ago[0])
    # A weekday alone does not say which week.
    return parts if pieces.clock and all(map(known.goes_with_a_clock, set(phrases) - {THE_CLOCK})) else None


def _phrases(words: list[str], known: Vocabulary) -> Iterator[str]:
    """The words, with those that make one name joined: "p m" is "pm", and "i gar" is "igar"."""
    at = 0
    while at < len(words):
        longest = min(MOST_WORDS_IN_A_NAME, len(words) - at)
        count = next((n for n in range(longest, 1, -1) if "".join(words[at : at + n]) in known), 1)
        yield "".join(words[at : at + count])
        at += count


def _time(clock: re.Match[str] | None, phrases: list[str], known: Vocabulary) -> dt.timedelta | None:
    if not clock:
        return None
    hours, at = int(clock[1]), phrases.index(THE_CLOCK)
    beside = phrases[max(at - 1, 0) : at + 2]
    if hours < 12 and any(phrase in known.after_noon for phrase in beside):
        hours += 12
    elif hours == 12 and any(phrase in known.before_noon for phrase in beside):
        hours = 0
    return dt.timedelta(hours=hours, minutes=int(clock[2]), seconds=int(clock[3] or 0))


def _with_figures(parts: Parts, figures: str) -> Parts:
    first, second, *third = re.findall(r"\d+", figures)
    if len(first) == 4:
        day = DayOfYear(int(second), int(third[0]))
        return parts._replace(text=figures, year=int(first), day_first=day, month_first=day)
    return parts._replace(
        text=figures,
        year=_year(third[0]) if third else None,
        day_first=DayOfYear(int(second), int(first)),
        month_first=DayOfYear(int(first), int(second)),
    )


def _with_month_name(
    parts: Parts, spellings: set[str], numbers: list[str], known: Vocabulary
) -> Parts | None:
    day, *year = sorted(numbers, key=lambda number: len(number) == 4)
    if len(day) > 2 or [len(figures) for figures in year] not in ([], [2], [4]):
        return None
    meanings = {month for spelling in spellings for month in known.months[spelling]}
    is_doubtful = len({month.number for month in meanings}) > 1
    if is_doubtful and len(spellings) == 1:
        # "17 listopada" is Polish for 17 November, and "17. listopada" is Croatian for 17 October.
        has_a_stop = bool(re.search(rf"(?<!\d){day}\.", parts.text))
        meanings = {month for month in meanings if month.follows_a_stop == has_a_stop}
    months = {month.number for month in meanings}
    if len(months) != 1:
        return None
    date = DayOfYear(months.pop(), int(day))
    return parts._replace(
        year=_year(year[0]) if year else None,
        day_first=date,
        month_first=date,
        has_doubtful_month=is_doubtful,
    )


def _year(digits: str) -> int:
    return int(digits) + 2000 if len(digits) == 2 else int(digits)
