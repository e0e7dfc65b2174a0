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
from encounters.importers.chat_doubts import Doubt
from encounters.importers.chat_lines import ChatLine, take_apart
from encounters.importers.chat_stamps_below import stamps_below
from encounters.importers.heading_words import has_only_heading_words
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
    calendar = Calendar(cast.campaign.today(), zone, headers, _people(lines, cast), choices.order)
    doubts = set()
    # The lines that give a date to others, the games that need one, and the line from which each takes it.
    date_lines: dict[int, ChatLine] = {}
    dated_by: dict[int, int] = {}
    self_dated = set()
    for line in lines:
        lead = split_lead_in(line.message)
        own_date = "" if line.is_aside else lead.date or line.kept_date
        heading = _follow(calendar, line, choices)
        for written in filter(None, {own_date, "" if line.header else heading}):
            with suppress(Refusal):
                reading.dates.append(dates.read(written, zone))
        if own_date and (line.kept_date or not line.is_retyped):
            self_dated.add(line.number)
        is_a_date = calendar.heading_line == line.number
        if is_a_date and not line.is_result:
            date_lines[line.number] = line
        if line.number in choices.left_out:
            continue
        # A retyped line is meant as a result, unless it was retyped as a header or a heading.
        if line.is_result or (line.is_retyped and not is_a_date and not line.is_aside):
            reading.found.append(_result(line, own_date, calendar, cast, choices))
            if not own_date:
                doubts.add(calendar.doubt)
                dated_by[line.number] = 0 if calendar.doubt else calendar.heading_line
        elif line.header or lead.rest or not own_date:
            reading.pass_over(line.number, line.text)

    games = [line.number for line in lines if line.is_result]
    below = None if calendar.stamps else stamps_below(lines, list(date_lines.values()), games, self_dated)
    if below and (below.is_sure or below.stamps[-1].number not in choices.left_out):
        doubts.add(0 if below.is_sure else below.stamps[-1].number)
        for found in reading.found:
            if found.line in dated_by:
                dated_by[found.line] = below.date(found, zone)
    used = {
        number for number in dated_by.values() if number in date_lines and _is_only_a_date(date_lines[number])
    }
    reading.passed_over = [each for each in reading.passed_over if each.line not in used]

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


def _is_only_a_date(line: ChatLine) -> bool:
    """Whether a heading or a header has no chatter on its line."""
    return not line.header or has_only_heading_words(dates.DATE.sub(" ", line.message))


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
    doubt, sent = calendar.doubt, calendar.sent
    if line.is_retyped and not line.is_result:
        calendar.sent = None  # A heading that the organiser typed is believed, whenever its message was sent.
    heading = calendar.note(line.number, line.text if line.header else line.message, line.is_result)
    # Leaving out a doubtful line says that it is only chatter. Leaving out a game says nothing of its header.
    if line.number in choices.left_out and not line.is_result and calendar.doubt == line.number:
        calendar.doubt, calendar.sent = doubt, calendar.sent or sent
    return heading


def _result(line: ChatLine, own_date: str, calendar: Calendar, cast: Cast, choices: Choices) -> Found:
    found = Found(line.number, f"line {line.number}", line.text)
    try:
        found.report = notation.read(line.message, cast.glossary, choices.soulstones)
    except Refusal as refusal:
        found.refuse(refusal)
    # A line that cannot be read is still dated, so that it is known again once it has been mended.
    try:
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
    if not calendar.doubt:
        return calendar.date()
    reason = calendar.reasons[calendar.doubt]
    is_missing = reason is Doubt.UNDATED_HEADING or (reason is Doubt.HEADING and not calendar.heading)
    if choices.date and is_missing:
        return None
    raise reason.refusal(calendar.doubt)
