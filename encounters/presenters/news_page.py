"""Notices and recaps together, the latest first, a page at a time.

A page is found by where it starts and not by its number, so the last costs no more than the first.
"""

import datetime as dt
from typing import NamedTuple

from encounters.models import Notice
from encounters.models.nights import LATEST
from encounters.presenters.moment import Moment
from encounters.presenters.recaps import Recap, days_played, recaps_between


class Bookmark(NamedTuple):
    """Where an item stands in the news. On one day the recap comes first, and then each notice as it was written."""

    date: dt.date
    # A notice's number, or 0 for the recap.
    notice: int = 0


class NewsItem(NamedTuple):
    """Either a notice or a recap."""

    date: dt.date
    notice: Notice | None = None
    recap: Recap | None = None


class NewsPage(NamedTuple):
    items: list[NewsItem]
    # What to ask for as `before`, if there is earlier news.
    earlier: Bookmark | None


def news_before(today: Moment, before: Bookmark | None, most: int | None) -> NewsPage:
    """With no `before` it starts at the latest, and with no `most` it goes on to the earliest."""
    # One more of each than can be shown tells whether there is another page.
    wanted = None if most is None else most + 1
    notices = {Bookmark(notice.date, notice.number): notice for notice in _notices(today, before, wanted)}
    days = days_played(today.cast.campaign, wanted, before and _first_day_left_out(before))
    bookmarks = sorted([*notices, *map(Bookmark, days)], reverse=True)
    shown = bookmarks[:most]
    recaps = _recaps(today, [bookmark.date for bookmark in shown if not bookmark.notice])
    items = [NewsItem(bookmark.date, notices.get(bookmark), recaps.get(bookmark)) for bookmark in shown]
    return NewsPage(items, shown[-1] if len(bookmarks) > len(shown) else None)


def _notices(today: Moment, before: Bookmark | None, most: int | None) -> list[Notice]:
    campaign = today.cast.campaign
    if "notice" not in campaign.version.numbers:
        return []
    notices = campaign.notices.reverse().prefetch_related("photos")
    if before:
        notices = notices.filter(date__lte=before.date).exclude(date=before.date, number__gte=before.notice)
    return list(notices[:most])


def _first_day_left_out(before: Bookmark) -> dt.date:
    """A page that ended on a notice has yet to show that day's recap."""
    return min(before.date, LATEST) + dt.timedelta(days=1 if before.notice else 0)


def _recaps(today: Moment, days: list[dt.date]) -> dict[Bookmark, Recap]:
    if not days:
        return {}
    return {
        Bookmark(recap.day): recap
        for recap in recaps_between(today.cast.campaign, min(days), max(days), today)
    }
