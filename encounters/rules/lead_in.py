"""What stands before a report on its line: a bullet, a date or chat timestamp, a speaker."""

import re
from typing import NamedTuple

from campaign import dates

BULLET = re.compile(
    r"(?:(?:[-–—*•·▪◦‣>_]+|#+ |(?:game )?[0-9]{1,5}[.):](?![0-9]| ?[0-9]{1,2}\. ?[0-9])) ?)+", re.I
)
# WhatsApp, when copied from the web client, puts the time first.
TIME_FIRST = re.compile(rf"\[{dates.TIME}, ([^\]]+)\]", re.I)
CLOCK = re.compile(rf"\[?{dates.TIME}\]? ", re.I)
SPEAKER = re.compile(r'[^:()\[\]"“]{1,60}(?:\([^():#]{1,40}\))?: ')


class LeadIn(NamedTuple):
    # The game's date as it is written, or empty.
    date: str
    rest: str
    # The date of a chat's timestamp, which also dates the message's later lines.
    stamp: str = ""


def split_lead_in(line: str) -> LeadIn:
    """`line` is already squeezed."""
    first = _date(line)
    if not first.date:
        first = _date(_without(BULLET, line))
    rest = _without(CLOCK, first.rest)
    # Twice, for "Jon: Result: …".
    rest = _without(BULLET, _without(SPEAKER, _without(SPEAKER, rest)))
    # "17/03/2021, 21:14 - Jon: 16 March 2021 Ramos…" reports the game of the 16th.
    played = _date(rest)
    return LeadIn(played.date or first.date, played.rest, first.stamp)


def _date(text: str) -> LeadIn:
    if found := TIME_FIRST.match(text):
        date, timed = found[1], True
    elif found := dates.DATE.match(text, 1 if text[:1] in ("[", "(") else 0) or dates.YEARLESS.match(text):
        date, timed = found[0], bool(found.groupdict().get("time"))
    else:
        return LeadIn("", text)
    return LeadIn(date, text[found.end() :].lstrip(" ]),.:;-–—*_|"), date if timed else "")


def _without(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return text[found.end() :] if found else text
