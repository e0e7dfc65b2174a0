"""One typed report line as a dated game."""

import datetime as dt

from campaign import dates
from campaign.text import squeeze
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in


def read_line(cast: Cast, line: str, date: dt.date, soulstones: int | None = None, notes: str = "") -> Dated:
    """Reads a typed line as a game played on `date`, unless the line begins with a date of its own."""
    report = notation.read(line, cast.glossary, soulstones)
    if date_text := split_lead_in(squeeze(line)).date:
        written = dates.read(date_text, cast.campaign.zone)
        # 03/04/2021 can be read two ways. If one of them is `date`, that is the one meant.
        if date not in (written.day_first, written.month_first):
            date = written.settle(None)
    return Dated(date, report._replace(notes=notes))
