"""One typed report line as a dated game."""

import datetime as dt

from campaign import dates
from campaign.text import squeeze
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in


def read_line(cast: Cast, line: str, date: dt.date, soulstones: int | None = None, notes: str = "") -> Dated:
    """A date at the start of the line takes the place of `date`."""
    report = notation.read(line, cast.glossary, soulstones)
    if written := split_lead_in(squeeze(line)).date:
        read = dates.read(written, cast.campaign.zone)
        date = date if date in read[1:] else read.settle(None)
    return Dated(date, report._replace(notes=notes))
