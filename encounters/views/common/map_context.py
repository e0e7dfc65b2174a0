"""What the pages that show the map hand to their templates."""

from django.utils.safestring import mark_safe

from campaign.models import Campaign
from campaign.qr import website_qr_context
from encounters.presenters import paints
from encounters.presenters.legend import legend_button
from encounters.presenters.moment import Moment
from encounters.presenters.standings import standings
from territories.geometry.plan_format import Plan
from territories.maps import document, draw, inks, picture

SVG = "image/svg+xml; charset=utf-8"
# How many Masters fit beside the poster's map.
POSTER_STANDINGS = 24


def map_context(
    moment: Moment, by: str = "master", plan: Plan | None = None, linked: bool = True
) -> dict[str, object]:
    """For `_map.html`.

    A preview passes the `plan` that is being tried, or `linked=False` if its territories have no pages yet.
    """
    painted_map = paints.paint_map(moment, by)
    if plan:
        painted_map = painted_map._replace(plan=plan)
    return {
        "moment": moment,
        "painted_map": painted_map,
        "drawing": mark_safe(_drawing(moment.cast.campaign, painted_map, linked)),
        "key_patterns": mark_safe(inks.patterns(14, "key-")),
        "bonus_key": mark_safe(document.BONUS_KEY),
        "legend": [legend_button(line) for line in painted_map.legend],
    }


def poster_context(moment: Moment, by: str = "master") -> dict[str, object]:
    """For `_poster.html`."""
    campaign, painted_map, rows = moment.cast.campaign, paints.paint_map(moment, by), standings(moment)
    return {
        "moment": moment,
        "poster": mark_safe(document.standalone(painted_map, picture.address(campaign, painted_map.plan))),
        "standings": rows[:POSTER_STANDINGS],
        "master_count": len(rows),
        "today": campaign.today(),
        "website": website_qr_context(campaign),
    }


def plain_map(moment: Moment) -> str:
    """The map alone, to pick land on: no links, and no marks of what changed lately. Empty if there is no map."""
    painted_map = paints.paint_map(moment, "master")
    unmarked = painted_map._replace(paints=[paint._replace(changed=False) for paint in painted_map.paints])
    return mark_safe(_drawing(moment.cast.campaign, unmarked, linked=False))


def _drawing(campaign: Campaign, painted_map: document.PaintedMap, linked: bool) -> str:
    if not painted_map.plan or not painted_map.paints:
        return ""
    shown = painted_map.paints if linked else [paint._replace(url="") for paint in painted_map.paints]
    title = f"Map of {painted_map.title}"
    return draw.inline(painted_map.plan, shown, title, picture.address(campaign, painted_map.plan))
