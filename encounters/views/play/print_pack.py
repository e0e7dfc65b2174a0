"""The pack to print for club night."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.models import Campaign
from campaign.qr import qr_context
from encounters.presenters.moment import Moment
from encounters.presenters.standings import holdings
from encounters.views.common.map_context import poster_context


@reader_required
def print_pack(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    held = holdings(moment)
    realms = [
        (m, [row for row in held if row.holder == m])
        for m in moment.cast.masters.values()
        if not m.retired_on
    ]
    context = {
        **poster_context(moment),
        **qr_context(request, campaign.get_absolute_url()),
        "realms": realms,
        "slips": range(8),
    }
    return render(request, "encounters/play/print_pack.html", context)
