"""The story: the season from its opening map to its champion, a few days to a page.

A page is known by its first day and not by a number, so that finding it reads none of the pages before it.
"""

import datetime as dt
import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from campaign.models import Campaign
from encounters.ledger import order
from encounters.models import Notice
from encounters.presenters.moment import Moment
from encounters.presenters.recaps import Recap, recaps_between
from encounters.presenters.recaps.dates import days_of

# Enough that a season of weekly nights is one page, and so prints in one go.
DAYS_A_PAGE = 20


class StoryDay(NamedTuple):
    """A day with a game, a decree or a notice."""

    recap: Recap | None
    notices: list[Notice]


@dataclass
class StoryPage:
    today: Moment
    # None for the page that opens the story.
    start: dt.date | None = None

    @property
    def campaign(self) -> Campaign:
        return self.today.cast.campaign

    @cached_property
    def _dates_and_one_more(self) -> list[dt.date]:
        return list(islice(story_days(self.campaign, self.start or dt.date.min), DAYS_A_PAGE + 1))

    @property
    def dates(self) -> list[dt.date]:
        return self._dates_and_one_more[:DAYS_A_PAGE]

    @property
    def is_the_whole_story(self) -> bool:
        """Then the ending needs no page of its own."""
        return not self.start and self.dates == self._dates_and_one_more

    @cached_property
    def recaps(self) -> list[Recap]:
        dates = self.dates
        return recaps_between(self.campaign, dates[0], dates[-1], self.today) if dates else []

    @property
    def days(self) -> list[StoryDay]:
        if not (dates := self.dates):
            return []
        recaps = {recap.day: recap for recap in self.recaps}
        notices = self.campaign.notices.filter(date__range=(dates[0], dates[-1])).prefetch_related("photos")
        by_date = {date: list(group) for date, group in groupby(notices, lambda notice: notice.date)}
        return [StoryDay(recaps.get(date), by_date.get(date, [])) for date in dates]

    @property
    def earlier(self) -> str:
        """The address of the page before. Empty for the first."""
        return page_before(self.campaign, self.start) if self.start else ""

    @property
    def later(self) -> str:
        """The address of the page after, which may be the ending's."""
        if following := self._dates_and_one_more[DAYS_A_PAGE:]:
            return self.campaign.url("story-from", following[0].isoformat())
        return "" if self.is_the_whole_story else self.campaign.url("story-end")


def story_days(campaign: Campaign, start: dt.date = dt.date.min) -> Iterator[dt.date]:
    """The days that the story tells of, from `start` on. It reads on only as more are taken."""
    entries = campaign.entries.live().filter(position__gte=order.day_start(start))
    notices = campaign.notices.filter(date__gte=start).values_list("date", flat=True)
    return (day for day, _ in groupby(heapq.merge(days_of(entries), notices.iterator(DAYS_A_PAGE))))


def page_before(campaign: Campaign, day: dt.date) -> str:
    """The address of the page that ends just before this day, or of the first page if that reaches so far."""
    entries = campaign.entries.live().filter(position__lt=order.day_start(day)).reverse()
    notices = campaign.notices.filter(date__lt=day).reverse().values_list("date", flat=True)
    latest_first = heapq.merge(days_of(entries), notices.iterator(DAYS_A_PAGE), reverse=True)
    days = [day for day, _ in islice(groupby(latest_first), DAYS_A_PAGE + 1)]
    if len(days) <= DAYS_A_PAGE:
        return campaign.url("story")
    return campaign.url("story-from", days[DAYS_A_PAGE - 1].isoformat())


def later_pages(campaign: Campaign) -> list[list[dt.date]]:
    """The days of each page after the first, as a reader meets them who goes on from the beginning."""
    days = list(story_days(campaign))
    return [days[start : start + DAYS_A_PAGE] for start in range(DAYS_A_PAGE, len(days), DAYS_A_PAGE)]
