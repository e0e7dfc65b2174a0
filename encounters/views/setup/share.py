"""The last step of setting up: passing the campaign's link to the club."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.qr import qr_context
from encounters.presenters.moment import Moment
from encounters.views.common.map_context import map_context


@organiser_required
def share(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    context = {**qr_context(request, campaign.get_absolute_url()), "unclaimed": moment.board.held[None]}
    return render(request, "encounters/setup/share.html", map_context(moment) | context)
