"""Picking results out of text: a list, or a copy or export of a chat."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from campaign import dates
from campaign.dates import WrittenDate
from campaign.refusal import Refusal, listed, quoted
from campaign.source import Source
from encounters.importers import chat_zip, day_words
from encounters.importers.chat_calendar import Calendar
from encounters.importers.chat_lines import ChatLine, take_apart
from encounters.importers.reading import Choices, Found, Reading
from encounters.ledger.cast import Cast
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in

PLAYER = re.compile(r"[(\[]([^()\[\],;#]{1,60})")


def read_text(source: Source, cast: Cast, choices: Choices) -> Reading:
    """Reads each line that looks like a result, under the date of its heading or message. The rest is passed over."""
    reading, zone = Reading(), cast.campaign.zone
    lines = take_apart(chat_zip.unzipped(source).lines(), choices.mended, cast.glossary)
    headers = {line.number: line.header for line in lines if line.header}
    calendar = Calendar(cast.campaign.today(), zone, headers, _people(lines, cast))
    doubts = set()
    for line in lines:
        lead = split_lead_in(line.message)
        own_date = "" if line.is_aside else lead.date or line.kept_date
        heading = _follow(calendar, line, choices)
        for written in filter(None, {own_date, "" if line.header else heading}):
            with suppress(Refusal):
                reading.dates.append(dates.read(written, zone))
        if line.number in choices.left_out:
            continue
        # A retyped line is meant as a result, unless it was retyped as a header or a heading.
        is_a_date = calendar.heading_line == line.number
        if line.is_result or (line.is_retyped and not is_a_date and not line.is_aside):
            reading.found.append(_result(line, own_date, calendar, cast, choices))
            doubts.add(0 if own_date else calendar.doubt)
        elif line.header or lead.rest or not own_date:
            reading.pass_over(line.number, line.text)

    # A phone may put the month first though its owner does not, so only stamps can show the order of stamps.
    if any(date.day_first != date.month_first for date in calendar.stamps):
        reading.dates = calendar.stamps
    reading.retyped = {line.number for line in lines if line.is_retyped}
    reading.has_stamps = calendar.in_chat
    results = {found.line for found in reading.found}
    offered = doubts | choices.left_out | choices.mended.keys()
    reading.mendable = {
        line.number: line.text
        for line in lines
        if line.number not in results and (line.is_like_a_result or line.number in offered)
    }
    reading.notes += _notes_on_marks(line for line in lines if line.marks and line.number in results)
    return reading


def _notes_on_marks(lines: Iterable[ChatLine]) -> Iterator[str]:
    numbers = defaultdict(list)
    for line in lines:
        numbers[line.marks].append(str(line.number))
    for marks, where in numbers.items():
        yield f"Dropped {quoted(marks)} from the end of {'line' if len(where) == 1 else 'lines'} {listed(where)}."


def _people(lines: list[ChatLine], cast: Cast) -> set[str]:
    """The campaign's players, and those whom the text's reports name."""
    named = (name for line in lines if line.is_result for name in PLAYER.findall(line.message))
    return {*named, *(player.name for player in cast.players.values())}


def _follow(calendar: Calendar, line: ChatLine, choices: Choices) -> str:
    """Tells the calendar of a line. Returns any date that the line holds, as written."""
    if line.is_aside:
        if line.header:
            calendar.note_header(line.number, line.header)
        return ""
    doubt = calendar.doubt
    heading = calendar.note(line.number, line.text if line.header else line.message, line.is_result)
    # Leaving out a doubtful line says that it is only chatter. Leaving out a game says nothing of its header.
    if line.number in choices.left_out and not line.is_result and calendar.doubt == line.number:
        calendar.doubt = doubt
    return heading


def _result(line: ChatLine, own_date: str, calendar: Calendar, cast: Cast, choices: Choices) -> Found:
    found = Found(line.number, f"line {line.number}", line.text)
    try:
        found.report = notation.read(line.message, cast.glossary, choices.soulstones)
        if own_date:
            found.date = dates.read(own_date, cast.campaign.zone)
        elif (above := _date_from_above(calendar, choices)) or not choices.date:
            label = f"{calendar.label} {day_words.label_of(line.message)}".strip()
            found.date = day_words.dated_by_label(label, above, calendar.is_under_a_stamp)
    except Refusal as refusal:
        found.refuse(refusal)
    return found


def _date_from_above(calendar: Calendar, choices: Choices) -> WrittenDate | None:
    """The date for a result that has none of its own. Refuses to guess past a line that may begin another day."""
    if calendar.doubt and calendar.doubt_is_a_header:
        message = (
            f"Its date is not known: line {calendar.doubt} looks like a message's header, but cannot be read "
            "as one. Mend that line, or put this game's date before it."
        )
        raise Refusal("unreadable-header", message)
    is_dated_by_organiser = choices.date and not calendar.heading
    if calendar.doubt and not is_dated_by_organiser:
        message = (
            f"Line {calendar.doubt} names a date, but may not be a heading. Put this game's date before it."
        )
        raise Refusal("ambiguous-heading", message)
    return calendar.date()
