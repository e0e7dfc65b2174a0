"""Picking results out of text: a list, or a copy of a WhatsApp or Discord chat."""

import datetime as dt
import re
from contextlib import suppress

from campaign import dates, limits, names
from campaign.refusal import Refusal
from campaign.source import Source
from campaign.text import squeeze
from encounters.importers.reading import Choices, Found, PassedOver, Reading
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
# A line with a date and only these words, such as "Week 3 results, 17/03/2021", is a heading.
HEADING_WORDS = re.compile(
    r"(?:week|wk|round|results?|games?|day|night|club|league|session|played|date|for|from|on|of|at|the|[0-9]+)"
)


class Calendar:
    """Follows a text line by line, and knows which day its results are under."""

    def __init__(self, today: dt.date) -> None:
        self.today = today
        # The date of the latest heading or timestamp, as it was written.
        self.heading = ""
        # Whether a chat's timestamp has been seen.
        self.in_chat = False
        # The number of a line since that heading which names a date, but reads as a sentence. 0 if there is none.
        self.doubt = 0

    def note(self, number: int, line: str, is_result: bool) -> str:
        """Takes in the next line, which may begin a new day. Returns any date that it holds, as written."""
        lead = split_lead_in(line)
        if lead.stamp:
            return self._begin_day(lead.stamp, in_chat=True)
        if is_result:
            return lead.date
        if day := self._discord_day(line):
            return self._begin_day(day, in_chat=True)
        found = dates.DATE.search(line) or dates.YEARLESS.search(line)
        if not found:
            return lead.date
        other_words = names.words(line.replace(found[0], " "))
        if all(HEADING_WORDS.fullmatch(word) for word in other_words):
            return self._begin_day(found[0], self.in_chat)
        # "3/4" in a sentence is more likely a score or a fraction than a date.
        is_surely_a_date = found.re is dates.DATE or "/" not in found[0]
        # In a chat people talk about other days, and the timestamps are to be trusted.
        if is_surely_a_date and not self.in_chat:
            self.doubt = number
        return ""

    def _discord_day(self, line: str) -> str:
        """The date in the line that Discord puts above a message, or empty if this is no such line."""
        header = DISCORD.fullmatch(line)
        if not header:
            return ""
        day = header["day"]
        if day.lower() in DAYS_AGO:
            return str(self.today - dt.timedelta(days=DAYS_AGO[day.lower()]))
        return day if dates.DATE.fullmatch(day) else ""

    def _begin_day(self, date: str, in_chat: bool) -> str:
        self.heading, self.in_chat, self.doubt = date, in_chat, 0
        return date


def read_text(source: Source, cast: Cast, choices: Choices) -> Reading:
    """Reads each line that looks like a result, under the date of its heading or message. The rest is passed over."""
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
            is_only_a_date = lead.date and not lead.rest
            if not is_only_a_date:
                reading.passed_over.append(PassedOver(number, line[:200]))
            continue
        found = Found(number, f"line {number}", line)
        reading.found.append(found)
        try:
            found.report = notation.read(line, cast.glossary, choices.soulstones)
            written = lead.date or _date_from_above(calendar, choices)
            found.date = dates.read(written, zone) if written else None
        except Refusal as refusal:
            found.refuse(refusal)
    return reading


def _date_from_above(calendar: Calendar, choices: Choices) -> str:
    """The date for a result that has none of its own. Refuses to guess past a line that may be a heading."""
    is_dated_by_organiser = choices.date and not calendar.heading
    if calendar.doubt and not is_dated_by_organiser:
        message = (
            f"Line {calendar.doubt} names a date, but may not be a heading. Put this game's date before it."
        )
        raise Refusal("ambiguous-heading", message)
    return calendar.heading
