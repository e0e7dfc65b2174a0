"""Each chart as a picture that loads on its own, and as a page with its figures."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reading
from campaign.downloads import table_file, wants_file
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
    if wants_file(request):
        rows: list[list[Any]] = [
            ["date", *map(str, series.masters)],
            *([str(day or "start"), *shares] for day, shares in series.rows),
        ]
        return table_file(request, campaign, "control", rows)
    return render(request, "encounters/control.html", {"series": series})


@reading
def holders(request: HttpRequest, campaign: Campaign, number: int, as_svg: bool = False) -> HttpResponse:
    moment = Moment.today(campaign)
    territory = numbered(moment, number)
    held = list(tenures(moment.cast, [territory.pk]))
    if as_svg:
        return HttpResponse(charts.holders_strip(moment, held), SVG)
    if wants_file(request):
        rows = [[str(each.holder or ""), str(each.start), str(each.end), each.days] for each in held]
        return table_file(
            request, campaign, f"holders-{number}", [["holder", "from", "until", "days"], *rows]
        )
    return render(request, "encounters/holders.html", {"territory": territory, "tenures": held[::-1]})
