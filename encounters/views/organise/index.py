"""The organiser's menu."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import organiser_required
from campaign.models import Campaign
from encounters.ledger.cast import Cast
from encounters.presenters.todo import count_things_to_do


@organiser_required
def organise(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "encounters/organise/index.html", {"to_do": count_things_to_do(Cast(campaign))})
