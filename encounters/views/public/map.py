"""The control map: as a page with its timeline, and as a file."""

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.addresses import absolute
from campaign.models import Campaign
from encounters.ledger import state
from encounters.models import Entry
from encounters.presenters import paints
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import receipts
from encounters.views.common.map_context import SVG, map_context, poster_context
from encounters.views.common.moments import at_a_moment
from territories.maps import document, picture
from territories.maps.png import as_png


def colouring(request: HttpRequest) -> str:
    return by if (by := request.GET.get("by", "")) in paints.COLOURINGS else "master"


@at_a_moment
def map_page(request: HttpRequest, moment: Moment) -> HttpResponse:
    cast, by = moment.cast, colouring(request)
    entries = cast.campaign.entries.filter(void=False)
    before = list(moment.so_far(entries).reverse()[:2])
    following = entries.filter(position__gte=moment.position).first() if moment.is_past else None
    context = {
        **map_context(moment, by),
        "by": by,
        "colourings": paints.COLOURINGS,
        "receipts": receipts(cast, before[:1]),
        "here": Moment.after(cast, before[0] if before else None).query,
        "previous": Moment.after(cast, before[1] if before[1:] else None).query if before else "",
        "next": Moment.after(cast, following).query if following else "",
    }
    return render(request, "encounters/public/map.html", context)


@reader_required
def timeline(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Every position in order: a game's number, or a decree's as a negative."""
    rows = campaign.entries.filter(void=False).values_list("kind", "number")
    steps = [number if kind == Entry.Kind.ENCOUNTER else -number for kind, number in rows]
    return JsonResponse({"steps": [state.START, *steps]})


def _sheet(request: HttpRequest, moment: Moment) -> tuple[document.PaintedMap, str]:
    """With the club's picture inside it, if there is one."""
    painted = paints.paint_map(moment, colouring(request), absolute(request, "/").rstrip("/"))
    return painted, picture.embedded(moment.cast.campaign, painted.plan)


@csp_update({"img-src": ["data:"]})
@at_a_moment
def map_svg(request: HttpRequest, moment: Moment) -> HttpResponse:
    return HttpResponse(document.standalone(*_sheet(request, moment)), SVG)


@at_a_moment
def map_png(request: HttpRequest, moment: Moment) -> HttpResponse:
    return HttpResponse(as_png(*_sheet(request, moment)), "image/png")


@at_a_moment
def poster(request: HttpRequest, moment: Moment) -> HttpResponse:
    paper = "a3" if request.GET.get("paper") == "a3" else "a4"
    return render(
        request,
        "encounters/public/poster.html",
        {**poster_context(moment, colouring(request)), "paper": paper},
    )
