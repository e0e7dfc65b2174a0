"""The control map: as a page with its timeline, and as a file."""

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.addresses import absolute
from campaign.drawing.response import png_response
from campaign.models import Campaign
from campaign.published import is_published
from encounters.presenters import paints
from encounters.presenters.moment import Moment
from encounters.presenters.timeline import all_steps, step_at
from encounters.views.common.map_context import SVG, map_context, poster_context
from encounters.views.common.moments import at_a_moment
from territories.maps import document, picture
from territories.maps.png import as_drawing


def _colouring(request: HttpRequest) -> str:
    """What the address asks for the map to be coloured by."""
    asked = request.GET.get("by", "")
    return asked if asked in paints.COLOURINGS else "master"


@at_a_moment
def map_page(request: HttpRequest, moment: Moment) -> HttpResponse:
    by = _colouring(request)
    context = {**map_context(moment, by), "by": by, "colourings": paints.COLOURINGS, "step": step_at(moment)}
    return render(request, "encounters/public/map.html", context)


@reader_required
def timeline(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return JsonResponse({"steps": all_steps(campaign)})


@csp_update({"img-src": ["data:"]})
@at_a_moment
def map_svg(request: HttpRequest, moment: Moment) -> HttpResponse:
    # A file is seen away from the site, so its links are written in full. A published one stays beside its pages.
    site = "" if is_published(request) else absolute(request, "/").rstrip("/")
    painted_map = paints.paint_map(moment, _colouring(request), site)
    background = picture.embedded(moment.cast.campaign, painted_map.plan)
    return HttpResponse(document.standalone(painted_map, background), SVG)


@at_a_moment
def map_png(request: HttpRequest, moment: Moment) -> HttpResponse:
    painted_map = paints.paint_map(moment, _colouring(request))
    background = picture.embedded(moment.cast.campaign, painted_map.plan)
    return png_response(request, as_drawing(painted_map, background))


@at_a_moment
def poster(request: HttpRequest, moment: Moment) -> HttpResponse:
    paper = "a3" if request.GET.get("paper") == "a3" else "a4"
    context = {**poster_context(moment, _colouring(request)), "paper": paper}
    return render(request, "encounters/public/poster.html", context)
