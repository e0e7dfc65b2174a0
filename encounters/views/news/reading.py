"""The news, and one notice's page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import reader_required
from campaign.models import Campaign
from encounters.presenters.proclamations import decrees_of

PER_PAGE = 20


@reader_required
def news_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    page = Paginator(campaign.notices.reverse(), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "encounters/news/list.html", {"page": page})


@reader_required
def notice_page(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    notice = get_object_or_404(campaign.notices, number=number)
    return render(request, "encounters/news/notice.html", {"notice": notice, "decrees": decrees_of(notice)})
