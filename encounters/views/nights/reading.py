"""The list of club nights, and one night's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import reader_required
from campaign.models import Campaign


@reader_required
def night_list(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "encounters/nights/list.html", {"nights": campaign.nights.reverse()})


@reader_required
def night_page(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(campaign.nights, number=number)
    return render(request, "encounters/nights/night.html", {"night": night})
