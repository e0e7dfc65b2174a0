"""Knowing when a heading with no date, such as "Week 2", ends the reach of the date above it."""

import re

from campaign import names
from encounters.importers.heading_words import NUMBERED, WORDS

NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
SECTION = re.compile(rf"(?:(?:{WORDS}) )*?(?P<kind>{NUMBERED}) ?(?P<number>[0-9]{{1,3}}|{NUMBER_WORDS})\b")
ANOTHER_DAY = re.compile(
    r"(?:(?:the )?(?:next|last|following|previous|this) (?:week|night|session|day)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)(?: results?| games?)?"
)
LONGEST_HEADING = 80


class Sections:
    """Follows a list's numbered headings. Each is held as its number, by its kind: {"week": "2"}."""

    def __init__(self) -> None:
        # Those that the latest date belongs to, and those seen since the latest date or game.
        self._dated: dict[str, str] = {}
        self._waiting: dict[str, str] = {}
        self._has_games = False

    def note_game(self) -> None:
        self._waiting, self._has_games = {}, True

    def note_date(self, line: str) -> None:
        found = SECTION.search(_plain(line))
        self._dated = self._waiting | ({found["kind"]: found["number"]} if found else {})
        self._waiting, self._has_games = {}, False

    def note_words(self, line: str) -> bool:
        """Takes in a line with no date and no game. Returns whether it may begin another day."""
        text = _plain(line)
        if not (found := SECTION.match(text)):
            return self._has_games and bool(ANOTHER_DAY.fullmatch(text))
        kind, number = found["kind"], found["number"]
        self._waiting[kind] = number
        # One day may have several rounds, so they count only where a round was given the date.
        if kind == "round" and kind not in self._dated:
            return False
        if not self._has_games:
            self._dated.setdefault(kind, number)
        return self._dated.get(kind) != number


def _plain(line: str) -> str:
    return " ".join(names.words(line[:LONGEST_HEADING]))
