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
    """A line, split into the date that opens it and the report (or chatter) that follows."""

    # The game's date as it is written, or empty.
    date: str
    rest: str
    # The date of a chat's timestamp, which also dates the message's later lines.
    stamp: str = ""


def split_lead_in(line: str) -> LeadIn:
    """Takes any bullet, date, time and speaker off the front of a line, which must already be squeezed."""
    first = _split_date(line)
    if not first.date:
        first = _split_date(_without(BULLET, line))
    rest = _without(CLOCK, first.rest)
    # A speaker is taken off twice, for "Jon: Result: …".
    for pattern in (SPEAKER, SPEAKER, BULLET):
        rest = _without(pattern, rest)
    # "17/03/2021, 21:14 - Jon: 16 March 2021 Ramos…" reports the game of the 16th.
    played = _split_date(rest)
    return LeadIn(played.date or first.date, played.rest, first.stamp)


def _split_date(text: str) -> LeadIn:
    """Takes a date off the very front of the text, if there is one."""
    past_bracket = 1 if text.startswith(("[", "(")) else 0
    if found := TIME_FIRST.match(text):
        date, has_time = found[1], True
    elif found := (
        dates.DATE.match(text, past_bracket)
        or dates.in_another_language(text, at_start=True)
        or dates.YEARLESS.match(text)
    ):
        date, has_time = found[0], bool(found.groupdict().get("time"))
    else:
        return LeadIn("", text)
    rest = text[found.end() :].lstrip(" ]),.:;-–—*_|")
    return LeadIn(date, rest, stamp=date if has_time else "")


def _without(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return text[found.end() :] if found else text
