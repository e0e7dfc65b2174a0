"""Following a chat or a list from line to line, to know which day its results are under."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from campaign import date_parts, dates, names
from campaign.date_parts import Parts
from campaign.dates import WrittenDate
from campaign.refusal import Refusal
from encounters.importers.chat_headers import Header, Shape, header_of, is_a_phrase
from encounters.rules.lead_in import split_lead_in

# A line with a date and only these words, such as "Week 3 results, 17/03/2021", is a heading.
HEADING_WORDS = re.compile(
    r"(?:week|wk|round|results?|games?|day|night|club|league|session|played|date|for|from|on|of|at|the|[0-9]+)"
)
# A time as Discord writes it in most languages, and as people seldom do.
FORMAL_TIME = re.compile(r"[0-9]{2}:[0-9]{2}|[0-9]{1,2}:[0-9]{2} ?[AP]M")
# Messages may have been pasted this far out of order without being taken for another year's.
DISORDER = dt.timedelta(days=31)
# A phone's clock may be this far ahead of the campaign's.
MOST_AHEAD = dt.timedelta(hours=14)


class Calendar:
    """Follows a text line by line, and knows which day its results are under.

    `headers` are all of the text's, by line number. `people` are names that a header may bear.
    """

    def __init__(
        self,
        today: dt.date,
        zone: dt.tzinfo | None = None,
        headers: Mapping[int, Header] | None = None,
        people: Iterable[str] = (),
    ) -> None:
        self.today, self.zone = today, zone
        self._headers = headers or {}
        self._knows_headers = headers is not None
        self._dates = dict(_dates_of(self._headers, zone, today))
        sure = [
            number for number in self._dates if self._headers[number].shape in (Shape.INLINE, Shape.ABOVE)
        ]
        self._last_dated_line = max(sure, default=0)
        self._people = {names.key(name) for name in (*people, *(self._headers[at].sender for at in sure))}
        # The date of the latest heading or timestamp, as it was written, and the number of its line.
        self.heading, self.heading_line = "", 0
        # That date as it was read, unless it is a heading's, which is read only when a game needs it.
        self._date: WrittenDate | None = None
        # The date of every timestamp so far.
        self.stamps: list[WrittenDate] = []
        # Whether a chat's timestamp has been seen, and whether the latest had its message on the same line.
        self.in_chat = self._is_inline = False
        # The number of a line since that heading which may have begun another day. 0 if there is none.
        self.doubt = 0
        self.doubt_is_a_header = False

    def note(self, number: int, line: str, is_result: bool) -> str:
        """Takes in the next line, which may begin a new day. Returns any date that it holds, as written."""
        header = self._headers.get(number) if self._knows_headers else header_of(line)
        if not header or not self.note_header(number, header):
            return self._note_words(number, line, is_result)
        # "Jon: Results for 10 March 2021" dates the rest of its message.
        if not is_result and (found := dates.DATE.search(header.body)) and _is_heading(header.body, found[0]):
            self._begin_day(number, found[0])
        return self.heading if self.heading_line == number else ""

    def note_header(self, number: int, header: Header) -> bool:
        """Takes in a line that looks like a header. Returns False if it is only somebody's words."""
        if not self._knows_headers:
            self._dates.update(_dates_of({number: header}, self.zone, self.today))
        is_somebody = names.key(header.sender) in self._people
        if header.shape is Shape.LOOSE and not is_somebody:
            is_heading = all(HEADING_WORDS.fullmatch(word) for word in names.words(header.sender))
            if header.parts and not is_heading and not self._is_inline:
                self._doubt(number, is_a_header=self.in_chat)
                return True
            return False
        if header.shape is Shape.TIME_ONLY and not is_somebody:
            is_formal = bool(FORMAL_TIME.fullmatch(header.stamp))
            if is_a_phrase(header.sender) and not is_formal:
                return False
            if is_a_phrase(header.sender) or not is_formal or not self._could_be_today(number):
                self._doubt(number, is_a_header=True)
                return True
        if header.shape is Shape.INLINE and header.parts and not header.parts.names_a_day:
            # Discord gives a time alone to each further message under one header. WhatsApp never does.
            if self._is_inline and header.sender:
                self._doubt(number, is_a_header=True)
        elif date := self._dates.get(number):
            is_relative = not (header.parts and header.parts.day_first)
            self._begin_day(number, str(date.day_first) if is_relative else header.stamp, date)
            self.stamps.append(date)
            self.in_chat, self._is_inline = True, header.shape is Shape.INLINE
        else:
            self._doubt(number, is_a_header=True)
        return True

    def date(self) -> WrittenDate | None:
        """The date of the latest heading or timestamp. Refuses a heading that is no whole date."""
        return self._date or (dates.read(self.heading, self.zone) if self.heading else None)

    def _could_be_today(self, number: int) -> bool:
        """Today's messages come last, and under no heading for another day."""
        if self.heading and not self.in_chat:
            with suppress(Refusal):
                written = dates.read(self.heading, self.zone, self.today)
                return self.today in (written.day_first, written.month_first)
        return number > self._last_dated_line

    def _note_words(self, number: int, line: str, is_result: bool) -> str:
        lead = split_lead_in(line)
        if lead.stamp and (is_result or ": " in line):
            self.in_chat = True
            return self._begin_day(number, lead.stamp)
        if is_result:
            return lead.date
        alone = line.strip("#*_-–—=: ")
        parts = date_parts.parse(alone) if self._may_be_a_day(alone) else None
        if parts and parts.days_ago is not None and not (self.in_chat or self._last_dated_line or self.doubt):
            date = dates.from_parts(parts, self.zone, self.today)
            return self._begin_day(number, str(date.day_first), date)
        if parts and parts.day_first and (parts.year or not self.in_chat) and re.search(r"[^\W\d]", alone):
            return self._begin_day(number, alone)
        found = dates.DATE.search(line) or dates.in_another_language(line) or dates.YEARLESS.search(line)
        if not found:
            return lead.date
        if _is_heading(line, found[0]):
            return self._begin_day(number, found[0])
        # "3/4" in a sentence is more likely a score or a fraction than a date.
        is_surely_a_date = found.re is not dates.YEARLESS or "/" not in found[0]
        # In a chat people talk about other days, and the timestamps are to be trusted.
        if (is_surely_a_date and not self.in_chat) or (lead.stamp and not self._is_inline):
            self._doubt(number, is_a_header=False)
        return ""

    def _may_be_a_day(self, line: str) -> bool:
        """A quick test, which spares most chatter a look in every language."""
        return bool(re.search(r"\d", line)) or (not self.in_chat and line.count(" ") <= 1)

    def _begin_day(self, number: int, written: str, date: WrittenDate | None = None) -> str:
        self.heading, self.heading_line, self._date, self.doubt = written, number, date, 0
        return written

    def _doubt(self, number: int, is_a_header: bool) -> None:
        self.doubt, self.doubt_is_a_header = number, is_a_header


def _is_heading(line: str, date: str) -> bool:
    return all(HEADING_WORDS.fullmatch(word) for word in names.words(line.replace(date, " ")))


def _dates_of(
    headers: Mapping[int, Header], zone: dt.tzinfo | None, today: dt.date
) -> Iterator[tuple[int, WrittenDate]]:
    """The date of each header that can be read, by line number.

    They are read from the last, so that a stamp with no year falls in the year that keeps the messages in order.
    """
    next_day_first = next_month_first = today
    for number, header in reversed(list(headers.items())):
        if not (parts := header.parts):
            continue
        try:
            date = dates.from_parts(parts, zone, today)
            if parts.day_first and parts.year is None:
                by_day = dates.from_parts(parts, zone, _latest(parts, next_day_first, today))
                by_month = dates.from_parts(parts, zone, _latest(parts, next_month_first, today))
                date = by_day._replace(month_first=by_month.month_first)
        except Refusal:
            continue
        if parts.day_first and header.shape is not Shape.LOOSE:
            next_day_first = max(date.day_first or next_day_first, dates.EARLIEST)
            next_month_first = max(date.month_first or next_month_first, dates.EARLIEST)
        if date.day_first or date.month_first:
            yield number, date


def _latest(parts: Parts, next_message: dt.date, today: dt.date) -> dt.date:
    """The last day that a stamp with no year could mean. Early tomorrow is allowed, so it is not taken for last year."""
    is_early = parts.time is not None and parts.time < MOST_AHEAD
    return min(min(next_message, today) + DISORDER, today + dt.timedelta(days=is_early))
