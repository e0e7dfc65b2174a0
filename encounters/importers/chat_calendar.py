"""Following a chat or a list from line to line, to know which day its results are under."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise

from campaign import date_parts, dates, names
from campaign.dates import WrittenDate
from campaign.refusal import Refusal
from encounters.importers import day_words
from encounters.importers.chat_doubts import Doubt
from encounters.importers.chat_header_dates import dates_of
from encounters.importers.chat_headers import (
    DISCORD,
    Header,
    HeaderForm,
    ends_with_a_stamp,
    header_of,
    is_a_phrase,
    is_like_a_name,
)
from encounters.importers.chat_sections import Sections
from encounters.importers.heading_words import has_only_heading_words
from encounters.rules.lead_in import split_lead_in

# A time as Discord writes it in most languages, and as people seldom do.
FORMAL_TIME = re.compile(r"[0-9]{2}:[0-9]{2}|[0-9]{1,2}:[0-9]{2} ?[AP]M")
OVERRIDDEN = "A heading inside a message is used in place of the message's own date"


class Calendar:
    """Follows a text line by line, and knows which day its results are under.

    `headers` are all of the text's, by line number. `people` are names that a header may bear.
    `order` is the organiser's word on whether the day or the month comes first.
    """

    def __init__(
        self,
        today: dt.date,
        zone: dt.tzinfo | None = None,
        headers: Mapping[int, Header] | None = None,
        people: Iterable[str] = (),
        order: dates.Order | None = None,
    ) -> None:
        self.today, self.zone = today, zone
        self._headers = headers or {}
        self._knows_headers = headers is not None
        self._dates = dict(dates_of(self._headers, zone, today))
        sure = {number: self._headers[number] for number in self._dates if _is_sure(self._headers[number])}
        self._last_dated_line = max(sure, default=0)
        # For each such header, the line of the next.
        self._next = dict(pairwise(sorted(sure)))
        order = order or dates.order_shown_by(self._dates[number] for number in sorted(sure))
        self._orders: list[dates.Order] = [order] if order else ["day", "month"]
        # Those who are known other than by a header of Discord's, which chatter can imitate.
        senders = (header.sender for header in sure.values() if header.form is not HeaderForm.DASHED)
        self._known = {names.key(name) for name in (*people, *senders)}
        self._messages_from = Counter(names.key(header.sender) for header in sure.values())
        self._people = self._known | {
            names.key(each.sender) for each in sure.values() if is_like_a_name(each.sender)
        }
        # Words since the latest timestamp that head the rest of its message, such as "Last night's games".
        self.label = ""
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
        # Why each line that has been in doubt was so.
        self.reasons: dict[int, Doubt] = {}
        # The date of the message that is being read, if that is known.
        self.sent: WrittenDate | None = None
        self._sections = Sections()

    def note(self, number: int, line: str, is_result: bool) -> str:
        """Takes in the next line, which may begin a new day. Returns any date that it holds, as written."""
        if is_result:
            self._sections.note_game()
        header = self._headers.get(number) if self._knows_headers else header_of(line)
        if not header or not self.note_header(number, header):
            self._note_label(line)
            return self._note_words(number, line, is_result)
        self._note_label(header.body)
        # "Jon: Results for 10 March 2021" dates the rest of its message.
        if not is_result and (found := dates.DATE.search(header.body)) and _is_heading(header.body, found[0]):
            self._note_heading(number, header.body, found[0])
        return self.heading if self.heading_line == number else ""

    def note_header(self, number: int, header: Header) -> bool:
        """Takes in a line that looks like a header. Returns False if it is only somebody's words."""
        if not self._knows_headers:
            self._dates.update(dates_of({number: header}, self.zone, self.today))
        sender = names.key(header.sender)
        is_somebody = sender in self._people
        is_above = header.form in (HeaderForm.ABOVE, HeaderForm.DASHED)
        if is_above and self._is_inline and sender not in self._known:
            self._assume(
                "A line like another program's header, from nobody known, is taken as part of a message"
            )
            return True
        if (
            header.form is HeaderForm.DASHED
            and sender
            and sender not in self._known
            and number in self._dates
        ):
            return self._note_stranger(number, header)
        if header.form is HeaderForm.LOOSE and not is_somebody:
            is_heading = has_only_heading_words(header.sender)
            if header.parts and not is_heading and not self._is_inline:
                self._doubt(number, Doubt.HEADER if self.in_chat else Doubt.HEADING)
                return True
            return False
        if header.form is HeaderForm.TIME_ONLY and not is_somebody:
            is_formal = bool(FORMAL_TIME.fullmatch(header.stamp))
            if is_a_phrase(header.sender) and not is_formal:
                return False
            if is_a_phrase(header.sender) or not is_formal or not self._could_be_today(number):
                self._doubt(number, Doubt.HEADER)
                return True
        if header.form is HeaderForm.INLINE and header.parts and not header.parts.names_a_day:
            # Discord gives a time alone to each further message under one header. WhatsApp never does.
            if self._is_inline and header.sender and is_somebody:
                self._doubt(number, Doubt.HEADER)
        elif date := self._dates.get(number):
            self._begin_message(number, header, date)
        else:
            self._doubt(number, Doubt.HEADER)
        return True

    def date(self) -> WrittenDate | None:
        """The date of the latest heading or timestamp. Refuses a heading that is no whole date."""
        if self._date or not self.heading:
            return self._date
        date = dates.read(self.heading, self.zone)
        is_another_day = self.sent and any(gap.days for gap in _gaps(self.sent, date, self._orders))
        return date.assuming(OVERRIDDEN) if is_another_day else date

    @property
    def is_under_a_stamp(self) -> bool:
        """Whether the latest date is that of a message, and not of a heading."""
        return self.in_chat and self._date is not None

    def _note_stranger(self, number: int, header: Header) -> bool:
        """Takes in a header of Discord's form from nobody known, which may be chatter about another day."""
        is_a_name = is_like_a_name(header.sender)
        if not (self.in_chat or is_a_name) and has_only_heading_words(header.sender):
            return False
        is_seen_again = self._messages_from[names.key(header.sender)] > 1
        if is_a_name and is_seen_again:
            self._begin_message(number, header, self._dates[number])
        elif self._is_later_than_the_next(number) or not (is_a_name or is_seen_again):
            self._doubt(number, Doubt.HEADING)
        else:
            self._begin_message(number, header, self._dates[number])
            self._assume(
                "A line with a name that is no player's, a date and a time is taken as a message's header"
            )
        return True

    def _is_later_than_the_next(self, number: int) -> bool:
        """Whether a header is dated after the next one, in whichever order the day and the month may be."""
        if number not in self._next:
            return False
        this, following = self._dates[number], self._dates[self._next[number]]
        with suppress(Refusal):
            return all(this.settle(order) > following.settle(order) for order in self._orders)
        return False

    def _begin_message(self, number: int, header: Header, date: WrittenDate) -> None:
        is_relative = not (header.parts and header.parts.day_first)
        self._begin_day(number, str(date.day_first) if is_relative else header.stamp, date)
        self.stamps.append(date)
        self.sent = date
        self.in_chat, self._is_inline = True, header.form is HeaderForm.INLINE

    def _assume(self, sentence: str) -> None:
        """Has the sentence said of each game that takes the latest timestamp from here on."""
        if self._date and sentence not in self._date.assumed:
            self._date = self._date.assuming(sentence)

    def _note_label(self, words: str) -> None:
        if self.is_under_a_stamp and day_words.is_a_heading_for_yesterday(words):
            self.label = words

    def _may_be_a_header(self, line: str) -> bool:
        """Whether words that are no readable header may still be one, like "Sam — Thursday"."""
        if self._is_inline:
            return False
        found = DISCORD.fullmatch(line)
        sender = names.key(found["sender"] or "") if found else ""
        if found and sender and sender in self._people and day_words.may_be_a_stamp(found["stamp"]):
            return True
        return ends_with_a_stamp(line)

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
            self.in_chat, self.sent = True, None
            return self._begin_day(number, lead.stamp)
        if is_result:
            return lead.date
        alone = line.strip("#*_-–—=: ")
        parts = date_parts.parse(alone) if self._may_be_a_day(alone) else None
        if parts and parts.days_ago is not None and not (self.in_chat or self._last_dated_line or self.doubt):
            date = dates.from_parts(parts, self.zone, self.today)
            return self._begin_day(number, str(date.day_first), date)
        if parts and parts.day_first and (parts.year or not self.in_chat) and re.search(r"[^\W\d]", alone):
            return self._note_heading(number, line, alone)
        found = dates.DATE.search(line) or dates.in_another_language(line) or dates.YEARLESS.search(line)
        if found and _is_heading(line, found[0]):
            return self._note_heading(number, line, found[0])
        if self._may_be_a_header(line):
            self._doubt(number, Doubt.HEADER if self.in_chat else Doubt.HEADING)
            return ""
        if not found:
            if self._sections.note_words(line) and self.heading and not self.is_under_a_stamp:
                self._doubt(number, Doubt.UNDATED_HEADING)
            return lead.date
        # "3/4" in a sentence is more likely a score or a fraction than a date.
        is_surely_a_date = found.re is not dates.YEARLESS or "/" not in found[0]
        # In a chat people talk about other days, and the timestamps are to be trusted.
        if (is_surely_a_date and not self.in_chat) or (lead.stamp and not self._is_inline):
            self._doubt(number, Doubt.HEADING)
        return ""

    def _note_heading(self, number: int, line: str, written: str) -> str:
        """Begins the heading's day, unless its message was sent before that day."""
        # "Sam 24/03/2021 21:14" reads as a date, since "sam" is a French weekday, but it begins a new message.
        if date_parts.CLOCK.search(line) and names.key(re.split(r"[\W\d]", line)[0]) in self._people - {""}:
            self.sent = None
        with suppress(Refusal):
            gaps = _gaps(self.sent, dates.read(written, self.zone), self._orders) if self.sent else ()
            if any(gap.days > 0 for gap in gaps):
                self._doubt(number, Doubt.LATER_HEADING)
                return ""
        self._sections.note_date(line)
        return self._begin_day(number, written)

    def _may_be_a_day(self, line: str) -> bool:
        """A quick test, which spares most chatter a look in every language."""
        return bool(re.search(r"\d", line)) or (not self.in_chat and line.count(" ") <= 1)

    def _begin_day(self, number: int, written: str, date: WrittenDate | None = None) -> str:
        self.heading, self.heading_line, self._date, self.doubt = written, number, date, 0
        self.label = ""
        return written

    def _doubt(self, number: int, reason: Doubt) -> None:
        self.doubt, self.reasons[number] = number, reason
        if reason is Doubt.HEADER:
            self.sent = None


def _gaps(first: WrittenDate, second: WrittenDate, orders: Iterable[dates.Order]) -> Iterator[dt.timedelta]:
    """How long after the first date the second is, in each order in which both can be read."""
    for order in orders:
        with suppress(Refusal):
            yield second.settle(order) - first.settle(order)


def _is_sure(header: Header) -> bool:
    """Whether it names a day, and has a form that needs no known sender."""
    is_loose = header.form in (HeaderForm.LOOSE, HeaderForm.TIME_ONLY)
    return not is_loose and header.parts is not None and header.parts.names_a_day


def _is_heading(line: str, date: str) -> bool:
    return has_only_heading_words(line.replace(date, " "))
