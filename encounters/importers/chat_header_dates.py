"""The dates of a chat's headers, with a year for each stamp that has none."""

import datetime as dt
from collections.abc import Iterator, Mapping

from campaign import dates
from campaign.date_parts import Parts
from campaign.dates import WrittenDate
from campaign.refusal import Refusal
from encounters.importers.chat_headers import Header, HeaderForm

# Messages may have been pasted this far out of order without being taken for another year's.
DISORDER = dt.timedelta(days=31)
# A phone's clock may be this far ahead of the campaign's.
MOST_AHEAD = dt.timedelta(hours=14)


def dates_of(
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
        if parts.day_first and header.form is not HeaderForm.LOOSE:
            next_day_first = max(date.day_first or next_day_first, dates.EARLIEST)
            next_month_first = max(date.month_first or next_month_first, dates.EARLIEST)
        if date.day_first or date.month_first:
            yield number, date


def _latest(parts: Parts, next_message: dt.date, today: dt.date) -> dt.date:
    """The last day that a stamp with no year could mean. Early tomorrow is allowed, so it is not taken for last year."""
    is_early = parts.time is not None and parts.time < MOST_AHEAD
    return min(min(next_message, today) + DISORDER, today + dt.timedelta(days=is_early))
