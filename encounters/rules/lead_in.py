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
    date: str
    rest: str


def split_lead_in(line: str) -> LeadIn:
    """`line` is already squeezed. `date` is as written, or empty."""
    stamp, rest = _date(line)
    if not stamp:
        rest = _without(BULLET, rest)
        stamp, rest = _date(rest)
    rest = _without(BULLET, _without(SPEAKER, _without(CLOCK, rest)))
    # "17/03 21:14 Jon: 16 March 2021 Ramos…" reports the game of the 16th.
    played, rest = _date(rest)
    return LeadIn(played or stamp, rest)


def _date(text: str) -> LeadIn:
    if found := TIME_FIRST.match(text):
        date = found[1]
    elif found := dates.DATE.match(text, 1 if text[:1] in ("[", "(") else 0) or dates.YEARLESS.match(text):
        date = found[0]
    else:
        return LeadIn("", text)
    return LeadIn(date, text[found.end() :].lstrip(" ]),.:;-–—*_|"))


def _without(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return text[found.end() :] if found else text
