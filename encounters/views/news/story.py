"""The story's pages, and its ending."""

import datetime as dt

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.models import Campaign
from campaign.published import is_published
from encounters.presenters.ending import Ending
from encounters.presenters.moment import Moment
from encounters.presenters.story import StoryPage, later_pages, page_before
from encounters.views.common.map_context import map_context
from encounters.views.common.moments import today_for


@reader_required
def story_page(request: HttpRequest, campaign: Campaign, day: dt.date | None = None) -> HttpResponse:
    today = today_for(request, campaign)
    page = StoryPage(today, day)
    context = {
        "page": page,
        "earlier": page.earlier,
        "later": page.later,
        "opening": None if day else map_context(Moment.after(today.cast, None)),
        "ending": Ending(today) if page.is_the_whole_story else None,
    }
    return render(request, "encounters/story/page.html", context)


@reader_required
def story_ending(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context = {"ending": Ending(today_for(request, campaign)), "earlier": _last_page(request, campaign)}
    return render(request, "encounters/story/end.html", context)


def _last_page(request: HttpRequest, campaign: Campaign) -> str:
    """A published site has only the pages that follow on from the first."""
    if not is_published(request):
        return page_before(campaign, dt.date.max)
    last_days = later_pages(campaign)[-1]
    return campaign.url("story-from", last_days[0].isoformat())
