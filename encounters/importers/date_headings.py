"""Dating the rows of a table by the heading rows above them."""

import datetime as dt
import re

from campaign import dates, limits
from campaign.dates import WrittenDate
from campaign.refusal import Refusal
from campaign.text import squeeze
from encounters.importers.heading_words import NUMBERED, WORDS

# What may stand before the date in a heading, as in "Week 3 results: 17/03/2021".
BEFORE = rf"(?:(?:{NUMBERED}) ?[0-9]{{1,3}}\b(?![-/.][0-9])|(?:{WORDS})\b|[-–—:,( ])*+"
HEADING = re.compile(rf"{BEFORE}(.+?)[:) ]*(?:results?|games?)?", re.IGNORECASE)
NEW_WEEK = re.compile(r"\b(?:week|wk|night|session|day) ?[0-9]", re.IGNORECASE)


class DateHeadings:
    """Follows a table's heading rows, and knows which day the next row is under."""

    def __init__(self, today: dt.date | None) -> None:
        # From which a heading with no year is counted. None if such a heading is not to be read.
        self.today = today
        self.date: WrittenDate | None = None
        # The number of a heading row that may begin another day, but cannot be read as a date. 0 if there is none.
        self.doubt = 0

    def take(self, number: int, heading: str) -> WrittenDate | None:
        """Takes in a row's only filled cell. Returns its date, if it is one."""
        text = squeeze(heading[: 2 * limits.NAME])
        if not re.search("[0-9]", text) or text.isdigit():
            return None
        try:
            found = HEADING.fullmatch(text)
            self.date, self.doubt = dates.read(found[1] if found else text, None, self.today), 0
        except Refusal:
            names_a_day = (
                dates.DATE.search(text) or dates.YEARLESS.search(text) or dates.in_another_language(text)
            )
            if names_a_day or (self.date and NEW_WEEK.search(text)):
                self.date, self.doubt = None, number
            return None
        return self.date

    def end(self) -> None:
        """A row with a date of its own ends the heading's reach."""
        self.date, self.doubt = None, 0

    def refuse_if_in_doubt(self) -> None:
        if self.doubt:
            message = f"It has no date, and row {self.doubt} above it cannot be read as one."
            raise Refusal("ambiguous-heading", message, "date")
