"""Each chart as a picture that loads on its own, and as a page with its figures."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reading
from campaign.models import Campaign
from encounters.pages.map import SVG
from encounters.pages.territories import numbered
from encounters.reports import charts
from encounters.reports.moment import Moment
from encounters.reports.tenures import tenures


@reading
def control(request: HttpRequest, campaign: Campaign, as_svg: bool = False) -> HttpResponse:
    series = charts.control_over_time(Moment.today(campaign))
    if as_svg:
        return HttpResponse(charts.control_chart(series), SVG)
    return render(request, "encounters/control.html", {"series": series})


@reading
def holders(request: HttpRequest, campaign: Campaign, number: int, as_svg: bool = False) -> HttpResponse:
    moment = Moment.today(campaign)
    territory = numbered(moment, number)
    held = list(tenures(moment.cast, [territory.pk]))
    if as_svg:
        return HttpResponse(charts.holders_strip(moment, held), SVG)
    return render(request, "encounters/holders.html", {"territory": territory, "tenures": held[::-1]})
