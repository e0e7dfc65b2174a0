"""Choosing another generated layout for the map."""

import secrets
from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign.access import organiser_required
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.requests import CampaignRequest
from campaign.submitting import submit_button
from encounters.presenters.moment import Moment
from encounters.views.common.map_context import map_context
from territories.maps import store
from territories.neighbours import BorderChoices
from territories.services import maps

LAYOUTS = 10**6


@organiser_required
@never_cache  # Each visit offers another random layout.
def choose_map(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    """Shows today's map or, with `layout` in the address, the one that this seed would give."""
    plan = None
    if (seed := posted_id(request.GET.get("layout", ""))) is not None:
        shapes = store.generated(campaign, seed)
        if request.method == "POST":
            return submit_button(
                request, campaign, partial(maps.use_layout, shapes=shapes), campaign.url("map")
            )
        plan = store.planned(campaign, {shape.pk: shape for shape in shapes})
    context = {
        **map_context(Moment.today(campaign), plan=plan),
        "trying": bool(plan),
        "has_own_borders": any(BorderChoices.of(campaign)),
        "another": secrets.randbelow(LAYOUTS),
    }
    return render(request, "encounters/setup/map.html", context)
