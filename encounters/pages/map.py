"""The control map: as a page with its timeline, and as a file."""

from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe

from campaign.access import reading
from campaign.addresses import absolute
from campaign.models import Campaign
from encounters.ledger import state
from encounters.models import Entry
from encounters.pages.tables import at_a_moment
from encounters.reports import paints
from encounters.reports.moment import Moment
from encounters.reports.receipts import receipts
from encounters.reports.standings import standings
from territories.maps import draw, inks, picture, sheet
from territories.maps.png import as_png

SVG = "image/svg+xml; charset=utf-8"


def colouring(request: HttpRequest) -> str:
    return by if (by := request.GET.get("by", "")) in paints.COLOURINGS else "master"


def map_context(
    moment: Moment, by: str = "master", plan: dict[str, Any] | None = None, linked: bool = True
) -> dict[str, Any]:
    """For `_map.html`. A preview may have another `plan`, or territories that cannot be `linked` to yet."""
    painted = paints.sheet(moment, by)
    painted = painted._replace(plan=plan or painted.plan)
    shown = painted.paints if linked else [paint._replace(url="") for paint in painted.paints]
    image = moment.cast.campaign.url("map-image") if painted.plan.get("picture") else ""
    drawing = (
        draw.inline(painted.plan, shown, f"Map of {painted.title}", image) if painted.plan and shown else ""
    )
    return {
        "moment": moment,
        "sheet": painted,
        "drawing": mark_safe(drawing),
        "key_patterns": mark_safe(inks.patterns(14, "key-")),
        "legend": [
            (line, mark_safe(sheet.swatch(line.tint.colour, line.tint.texture, line.tint.initials)))
            for line in painted.legend
        ],
    }


@at_a_moment
def page(request: HttpRequest, moment: Moment) -> HttpResponse:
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
    return render(request, "encounters/map.html", context)


@reading
def timeline(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Every position in order: a game's number, or a decree's as a negative."""
    rows = campaign.entries.filter(void=False).values_list("kind", "number")
    steps = [number if kind == Entry.Kind.ENCOUNTER else -number for kind, number in rows]
    return JsonResponse({"steps": [state.START, *steps]})


def _sheet(request: HttpRequest, moment: Moment) -> tuple[sheet.Sheet, str]:
    """With the club's picture inside it, if there is one."""
    painted = paints.sheet(moment, colouring(request), absolute(request, "/").rstrip("/"))
    return painted, picture.embedded(moment.cast.campaign, painted.plan)


@csp_update({"img-src": ["data:"]})
@at_a_moment
def svg(request: HttpRequest, moment: Moment) -> HttpResponse:
    return HttpResponse(sheet.standalone(*_sheet(request, moment)), SVG)


@at_a_moment
def png(request: HttpRequest, moment: Moment) -> HttpResponse:
    return HttpResponse(as_png(*_sheet(request, moment)), "image/png")


def poster_context(moment: Moment, by: str = "master") -> dict[str, Any]:
    """For `_poster.html`."""
    campaign, painted = moment.cast.campaign, paints.sheet(moment, by)
    drawing = sheet.standalone(painted, campaign.url("map-image") if painted.plan.get("picture") else "")
    return {
        "moment": moment,
        "poster": mark_safe(drawing),
        "standings": standings(moment),
        "today": campaign.today(),
    }


@at_a_moment
def poster(request: HttpRequest, moment: Moment) -> HttpResponse:
    paper = "a3" if request.GET.get("paper") == "a3" else "a4"
    return render(
        request, "encounters/poster.html", {**poster_context(moment, colouring(request)), "paper": paper}
    )
