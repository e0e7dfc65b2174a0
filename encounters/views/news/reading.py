"""The news, and one notice's page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import reader_required
from campaign.link_previews import LinkPreview
from campaign.models import Campaign
from campaign.rich_text import to_plain

PER_PAGE = 20


@reader_required
def news_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    page = Paginator(campaign.notices.reverse(), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "encounters/news/list.html", {"page": page})


@reader_required
def notice_page(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    notice = get_object_or_404(campaign.notices, number=number)
    preview = LinkPreview(notice.title, to_plain(notice.text) or f"A notice from {campaign}.")
    return render(request, "encounters/news/notice.html", {"notice": notice, "link_preview": preview})
