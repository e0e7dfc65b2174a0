"""Picking results out of text: a list, or a copy of a WhatsApp or Discord chat."""

import datetime as dt
import re
from contextlib import suppress

from campaign import dates, limits
from campaign.refusal import Refusal
from campaign.source import Source
from campaign.text import squeeze
from encounters.exchange.reading import Choices, Found, Reading
from encounters.ledger.cast import Cast
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in

# Discord puts "Jon — 17/03/2021 21:14" or "Jon — Yesterday at 9:14 PM" on a line above each message.
DISCORD = re.compile(rf"(?:.{{0,80}} )?— (?P<day>.{{0,40}}?)(?:,| at)? ?{dates.TIME}", re.IGNORECASE)
DAYS_AGO = {"": 0, "today": 0, "yesterday": 1}
STAMP = re.compile(r"[^a-z]{0,30}(?:[a-z]{3,9}[^a-z]{1,12}){0,2}?[0-9]{1,2}:[0-9]{2}", re.IGNORECASE)
EDITED = re.compile(r" ?(\(edited\)|<This message was edited>)$")
TRIMMINGS = " #*_=-–—:.,()[]"


def read_text(source: Source, cast: Cast, choices: Choices) -> Reading:
    reading = Reading()
    campaign = cast.campaign
    today = choices.date or campaign.today()
    heading, in_chat = "", False
    for number, typed in enumerate(source.lines(), 1):
        line = EDITED.sub("", squeeze(choices.mended.get(number, typed)))
        if not line:
            continue
        opening = line[: 2 * limits.LINE]
        own, rest = split_lead_in(opening)
        is_result = notation.looks_like_result(opening)
        written = own
        if own and STAMP.match(opening):
            # A message's later lines carry no timestamp of their own.
            heading, in_chat = own, True
        elif not is_result and (message := DISCORD.fullmatch(opening)):
            days = DAYS_AGO.get(message["day"].lower())
            written = heading = message["day"] if days is None else str(today - dt.timedelta(days))
            in_chat = True
        elif not is_result and (written := _heading(opening, own, rest, in_chat)):
            heading = written
        if written:
            with suppress(Refusal):
                reading.dates.append(dates.read(written, campaign.zone))
        if number in choices.left_out:
            continue
        if not is_result and number not in choices.mended:
            if rest or not own:
                reading.passed_over.append((number, line[:200]))
            continue
        found = Found(number, f"line {number}", line)
        reading.found.append(found)
        try:
            found.report = notation.read(line, cast.glossary, choices.soulstones)
            found.date = dates.read(own or heading, campaign.zone) if own or heading else None
        except Refusal as refusal:
            found.refuse(refusal)
    return reading


def _heading(line: str, own: str, rest: str, in_chat: bool) -> str:
    """The date of a heading. In a chat only a bare date is one, since people talk about other days."""
    if own and not rest:
        return own
    if in_chat or len(line) > 80:
        return ""
    found = dates.DATE.search(line)
    at_an_end = found and not (
        line[: found.start()].strip(TRIMMINGS) and line[found.end() :].strip(TRIMMINGS)
    )
    return found[0] if found and at_an_end else ""
