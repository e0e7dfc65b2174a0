"""Each chart as a picture that loads on its own, and as a page with its figures."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.downloads import table_file, wants_file
from campaign.models import Campaign
from campaign.published import is_published
from encounters.presenters import charts
from encounters.presenters.moment import Moment
from encounters.presenters.tenures import last_recorded_day, tenures
from encounters.views.common.lookups import territory_or_404
from encounters.views.common.map_context import SVG
from encounters.views.common.moments import today_for


@reader_required
def control(request: HttpRequest, campaign: Campaign, as_svg: bool = False) -> HttpResponse:
    series = charts.control_over_time(Moment.today(campaign))
    if as_svg:
        return HttpResponse(charts.control_chart(series), SVG)
    if wants_file(request):
        header = ["date", *map(str, series.masters)]
        rows = [[str(day or "start"), *shares] for day, shares in series.rows]
        return table_file(request, campaign, "control", [header, *rows])
    return render(request, "encounters/public/control.html", {"series": series})


@reader_required
def holders(request: HttpRequest, campaign: Campaign, number: int, as_svg: bool = False) -> HttpResponse:
    moment = today_for(request, campaign)
    territory = territory_or_404(moment, number)
    # A published strip that ran to today would have to be published again every day.
    last_day = last_recorded_day(campaign) if is_published(request) else None
    held = list(tenures(moment.cast, [territory.pk], last_day=last_day))
    if as_svg:
        return HttpResponse(charts.holders_strip(moment, held), SVG)
    if wants_file(request):
        header = ["holder", "from", "until", "days"]
        rows = [
            [str(tenure.holder or ""), str(tenure.start), str(tenure.end), tenure.days] for tenure in held
        ]
        return table_file(request, campaign, f"holders-{number}", [header, *rows])
    return render(request, "encounters/public/holders.html", {"territory": territory, "tenures": held[::-1]})
