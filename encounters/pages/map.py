"""The control map: as a page with its timeline, and as a file."""

from typing import Any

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
from territories.maps import draw, inks, sheet


def colouring(request: HttpRequest) -> str:
    return by if (by := request.GET.get("by", "")) in paints.COLOURINGS else "master"


def map_context(moment: Moment, by: str = "master", plan: dict[str, Any] | None = None) -> dict[str, Any]:
    """For `_map.html`. `plan` previews other shapes than the stored ones."""
    painted = paints.sheet(moment, by)
    painted = painted._replace(plan=plan) if plan else painted
    drawing = (
        draw.inline(painted.plan, painted.paints, f"Map of {painted.title}")
        if painted.plan and painted.paints
        else ""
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


@at_a_moment
def svg(request: HttpRequest, moment: Moment) -> HttpResponse:
    painted = paints.sheet(moment, colouring(request), absolute(request, "/").rstrip("/"))
    return HttpResponse(sheet.standalone(painted), "image/svg+xml; charset=utf-8")
