"""A campaign's club nights as a calendar that can be subscribed to."""

import datetime as dt
from collections.abc import Callable
from uuid import NAMESPACE_URL, uuid5

from campaign.models import Campaign

MOST_NIGHTS = 500
REFRESH = dt.timedelta(hours=6)


def calendar_of(campaign: Campaign, absolute: Callable[[str], str]) -> bytes:
    """An all-day event for each night. `absolute` makes a path into a whole address, or gives "" if it has none."""
    import icalendar

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Salted Earth//Club nights//EN")
    calendar.add("version", "2.0")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, icalendar.vText(_literal(campaign.name)))
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"VALUE": "DURATION"})
    nights = campaign.nights.filter(date__lte=campaign.closed_on) if campaign.closed_on else campaign.nights
    founded = campaign.created.astimezone(dt.UTC)
    for night in reversed(nights.order_by("-date", "-number")[:MOST_NIGHTS]):
        address, changed = absolute(night.get_absolute_url()), night.changed.astimezone(dt.UTC)
        event = icalendar.Event()
        # It names no host or row, and so stays the same if the night is moved, or the campaign is.
        event.add("uid", str(uuid5(NAMESPACE_URL, f"night {night.number} {founded.isoformat()}")))
        event.add("dtstamp", changed)
        event.add("last-modified", changed)
        event.add("sequence", min(max(0, int((changed - founded).total_seconds())), 2**31 - 1))
        event.add("dtstart", night.date)
        event.add("dtend", night.date + dt.timedelta(days=1))
        event.add("transp", "TRANSPARENT")
        event.add("summary", _literal(f"{campaign.name}: {night.title or 'club night'}"))
        paragraphs = (f"{night.soulstones} soulstones.", night.notes, address)
        event.add("description", _literal("\n\n".join(filter(None, paragraphs))))
        if address:
            event.add("url", address)
        calendar.add_component(event)
    return calendar.to_ical()


def _literal(text: str) -> str:
    r"""icalendar takes `\N` for a line break. An invisible word joiner between the two keeps them as typed."""
    return text.replace("\\N", "\\\N{WORD JOINER}N")
