"""The news, and one notice's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import reader_required
from campaign.link_previews import LinkPreview
from campaign.models import Campaign
from campaign.published import is_published
from campaign.rich_text import to_plain
from encounters.forms.news import NewsPageForm, query_for
from encounters.presenters.news_page import news_before
from encounters.presenters.proclamations import decrees_of
from encounters.views.common.moments import today_for

PER_PAGE = 10


@reader_required
def news_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """A published site has one such page, so there the earlier items follow as a list of headlines."""
    form = NewsPageForm(request.GET)
    if not form.is_valid():
        problems = " ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items())
        context = {"title": "That page of the news cannot be shown", "message": problems}
        return render(request, "notice.html", context, status=400)
    before = form.bookmark()
    items, earlier = news_before(
        today_for(request, campaign), before, None if is_published(request) else PER_PAGE
    )
    shown = {
        "items": items[:PER_PAGE],
        "maps": next((item.recap.maps for item in items[:PER_PAGE] if item.recap), None),
        "headlines": items[PER_PAGE:],
        "before": before,
        "earlier": earlier and query_for(earlier),
    }
    return render(request, "encounters/news/list.html", shown)


@reader_required
def notice_page(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    notice = get_object_or_404(campaign.notices, number=number)
    preview = LinkPreview(notice.title, to_plain(notice.text) or f"A notice from {campaign}.")
    context = {"notice": notice, "decrees": decrees_of(notice), "link_preview": preview}
    return render(request, "encounters/news/notice.html", context)
