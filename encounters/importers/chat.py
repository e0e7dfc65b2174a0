"""Picking results out of text: a list, or a copy of a WhatsApp or Discord chat."""

import datetime as dt
import re
from contextlib import suppress

from campaign import dates, limits, names
from campaign.refusal import Refusal
from campaign.source import Source
from campaign.text import squeeze
from encounters.importers.reading import Choices, Found, Reading
from encounters.ledger.cast import Cast
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in

# Discord puts "Jon — 17/03/2021 21:14", "Jon — Yesterday at 9:14 PM" or, for today, "Jon — 21:14" above a message.
DISCORD = re.compile(
    r"(?:.{0,60} )?— (?P<day>.{0,40}?)(?:,| at)? ?(?:[0-9]{2}:[0-9]{2}|[0-9]{1,2}:[0-9]{2} ?[AP]M)"
)
DAYS_AGO = {"": 0, "today": 0, "yesterday": 1}
EDITED = re.compile(r" ?(\(edited\)|<This message was edited>)$")
STRUCK_OUT = re.compile(r"~.*~\W*$")
HEADING_WORDS = re.compile(
    r"(?:week|wk|round|results?|games?|day|night|club|league|session|played|date|for|from|on|of|at|the|[0-9]+)"
)


class Calendar:
    """Follows a text line by line, and knows which day its results are under."""

    def __init__(self, today: dt.date) -> None:
        self.today = today
        self.heading = ""
        self.in_chat = False
        # A line that names a date and may be a heading, but reads as a sentence.
        self.doubt = 0

    def note(self, number: int, line: str, is_result: bool) -> str:
        """Returns any date that the line holds."""
        lead = split_lead_in(line)
        message = None if is_result else DISCORD.fullmatch(line)
        if lead.stamp:
            return self._set(lead.stamp, in_chat=True)
        if message and (days := DAYS_AGO.get(message["day"].lower())) is not None:
            return self._set(str(self.today - dt.timedelta(days)), in_chat=True)
        if message and dates.DATE.fullmatch(message["day"]):
            return self._set(message["day"], in_chat=True)
        if is_result or not (found := dates.DATE.search(line) or dates.YEARLESS.search(line)):
            return lead.date
        if all(HEADING_WORDS.fullmatch(word) for word in names.words(line.replace(found[0], " "))):
            return self._set(found[0], self.in_chat)
        # In a chat people talk about other days, and the timestamps are to be trusted.
        if not self.in_chat and (found.re is dates.DATE or "/" not in found[0]):
            self.doubt = number
        return ""

    def _set(self, date: str, in_chat: bool) -> str:
        self.heading, self.in_chat, self.doubt = date, in_chat, 0
        return date


def read_text(source: Source, cast: Cast, choices: Choices) -> Reading:
    reading, zone = Reading(), cast.campaign.zone
    calendar = Calendar(choices.date or cast.campaign.today())
    for number, typed in enumerate(source.lines(), 1):
        line = EDITED.sub("", squeeze(choices.mended.get(number, typed)))
        if not line:
            continue
        opening = line[: 2 * limits.LINE]
        lead = split_lead_in(opening)
        is_result = notation.looks_like_result(opening, cast.glossary) and not STRUCK_OUT.match(lead.rest)
        for written in filter(None, {calendar.note(number, opening, is_result), lead.date}):
            with suppress(Refusal):
                reading.dates.append(dates.read(written, zone))
        if number in choices.left_out:
            continue
        if not is_result and number not in choices.mended:
            if lead.rest or not lead.date:
                reading.passed_over.append((number, line[:200]))
            continue
        found = Found(number, f"line {number}", line)
        reading.found.append(found)
        try:
            found.report = notation.read(line, cast.glossary, choices.soulstones)
            if calendar.doubt and not lead.date and (calendar.heading or not choices.date):
                message = f"Line {calendar.doubt} names a date, but may not be a heading. Put this game's date before it."
                raise Refusal("ambiguous-heading", message)
            found.date = dates.read(written, zone) if (written := lead.date or calendar.heading) else None
        except Refusal as refusal:
            found.refuse(refusal)
    return reading
