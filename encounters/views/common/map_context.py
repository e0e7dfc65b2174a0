"""What the pages that show the map hand to their templates."""

from typing import Any

from django.utils.safestring import mark_safe

from encounters.presenters import paints
from encounters.presenters.moment import Moment
from encounters.presenters.standings import standings
from territories.geometry.plan_format import Plan
from territories.maps import document, draw, inks

SVG = "image/svg+xml; charset=utf-8"


def map_context(
    moment: Moment, by: str = "master", plan: Plan | None = None, linked: bool = True
) -> dict[str, Any]:
    """For `_map.html`. A preview may have another `plan`, or territories that cannot be `linked` to yet."""
    painted = paints.paint_map(moment, by)
    painted = painted._replace(plan=plan or painted.plan)
    shown = painted.paints if linked else [paint._replace(url="") for paint in painted.paints]
    image = moment.cast.campaign.url("map-image") if painted.plan.get("picture") else ""
    drawing = (
        draw.inline(painted.plan, shown, f"Map of {painted.title}", image) if painted.plan and shown else ""
    )
    return {
        "moment": moment,
        "painted_map": painted,
        "drawing": mark_safe(drawing),
        "key_patterns": mark_safe(inks.patterns(14, "key-")),
        "legend": [
            (line, mark_safe(document.swatch(line.tint.colour, line.tint.texture, line.tint.initials)))
            for line in painted.legend
        ],
    }


def poster_context(moment: Moment, by: str = "master") -> dict[str, Any]:
    """For `_poster.html`."""
    campaign, painted = moment.cast.campaign, paints.paint_map(moment, by)
    drawing = document.standalone(painted, campaign.url("map-image") if painted.plan.get("picture") else "")
    return {
        "moment": moment,
        "poster": mark_safe(drawing),
        "standings": standings(moment),
        "today": campaign.today(),
    }
