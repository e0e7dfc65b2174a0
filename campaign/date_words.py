"""The words of dates and times in many languages, from Babel's copy of the Unicode locale data."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from campaign import names

if TYPE_CHECKING:
    from babel import Locale

# Languages are given by their codes, separated by spaces.
ENGLISH = "en"
# Each further language makes more short words into months, so this stops near those that chat programs offer.
LANGUAGES = (
    "en ar bg ca cs cy da de de_AT el es es_MX et fi fr fr_CA ga gl he hi hr hu id is it ja ko lt lv ms nb nl "
    "pl pt pt_PT ro ru sk sl sr sr_Latn sv tr uk vi zh zh_Hant"
)
# Usual words that the locale data may lack.
DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1, "lastnight": 1}
MONTHS = {"sept": 9, "mrz": 3, "maerz": 3}
WEEKDAYS = {"tues", "weds", "thur", "thurs"}
JOINING_WORDS = (
    "at on of the st nd rd th t um uhr den le er a as las la les el alle ore om uur kl klo o v ve saat pukul luc "
    "h hs hrs kor в о στις"
)
# The characters of a date's pattern that are not fields, such as "de" in "d 'de' MMMM" and the signs in "y年M月d日".
LITERAL = re.compile(r"'([^']+)'|([^\x00-\x7f]+)")


class Month(NamedTuple):
    """What a month's name means in one language."""

    number: int
    # Whether that language writes a full stop after the day, as in "17. März".
    follows_a_stop: bool


@dataclass
class Vocabulary:
    """What words mean in a date. Each word or phrase is given by its `names.key`."""

    months: dict[str, set[Month]] = field(default_factory=dict)
    weekdays: set[str] = field(default_factory=set)
    days_ago: dict[str, int] = field(default_factory=dict)
    before_noon: set[str] = field(default_factory=set)
    after_noon: set[str] = field(default_factory=set)
    # Words that tell nothing, such as "at".
    joining: set[str] = field(default_factory=set)

    def __contains__(self, key: str) -> bool:
        return (
            key in self.months or key in self.weekdays or key in self.days_ago or self.goes_with_a_clock(key)
        )

    def goes_with_a_clock(self, key: str) -> bool:
        return key in self.before_noon or key in self.after_noon or key in self.joining


@cache
def vocabulary(languages: str) -> Vocabulary:
    from babel import Locale, localedata

    words = Vocabulary(
        months={key: {Month(number, follows_a_stop=False)} for key, number in MONTHS.items()},
        weekdays=set(WEEKDAYS),
        days_ago=dict(DAYS_AGO),
        joining=set(names.words(JOINING_WORDS)),
    )
    for language in languages.split():
        locale = Locale.parse(language)
        _add_days_and_months(words, locale)
        _add_clock_and_joining_words(words, locale)
        # Babel would keep about a megabyte for each language.
        localedata.clear_caches()
    return words


def _add_days_and_months(words: Vocabulary, locale: "Locale") -> None:
    from babel.dates import get_relative_name

    pattern = locale.date_formats["long"].pattern
    # Hebrew joins "in" to the month's name.
    prefixes = {"", *re.findall(r"([^\x00-\x7f])MMMM", pattern)}
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            words.weekdays.update(map(names.key, locale.days[context][width].values()))
            for number, name in locale.months[context][width].items():
                for key in (names.key(prefix + name) for prefix in prefixes if not names.key(name).isdigit()):
                    words.months.setdefault(key, set()).add(Month(number, follows_a_stop="d." in pattern))
    for days in (0, 1, 2):
        if name := get_relative_name("day", -days, locale=locale):
            words.days_ago.setdefault(names.key(name), days)


def _add_clock_and_joining_words(words: Vocabulary, locale: "Locale") -> None:
    for period, name in locale.day_periods["format"]["abbreviated"].items():
        if period.startswith(("am", "morning")):
            words.before_noon.add(names.key(name))
        elif period.startswith(("pm", "afternoon", "evening")):
            words.after_noon.add(names.key(name))
        else:
            words.joining.add(names.key(name))
    for formats in (locale.date_formats, locale.time_formats):
        for written in formats.values():
            for literal in LITERAL.finditer(written.pattern):
                words.joining.update(names.words(literal[0]))
