"""Starting from the built-in roster, and from the ready-made places."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from operator import itemgetter

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.roster import built_in
from campaign.submitting import submit_button
from encounters.forms.built_in_roster import RosterForm
from encounters.importers.services import tables as services

TERRITORIES_FOR_EACH_MASTER = 3
PLACES_IN_A_DISTRICT = 8


@organiser_required
def pick_masters(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = RosterForm(campaign, services.roster_on_offer(campaign), posted(request))
    if form.is_valid():
        service = partial(services.add_from_roster, chosen=form.ticked, players=form.players())
        return submit_button(request, campaign, service, campaign.url("masters"))
    return render(request, "encounters/setup/roster.html", {"form": form})


@organiser_required
def pick_places(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    if request.method == "POST":
        service = partial(services.add_ready_places, districts=request.POST.getlist("district"))
        return submit_button(request, campaign, service, campaign.url("land"))
    districts = _names_by("district", built_in("places"))
    wanted = max(2, round(campaign.masters.count() * TERRITORIES_FOR_EACH_MASTER / PLACES_IN_A_DISTRICT))
    return render(
        request,
        "encounters/setup/places.html",
        {"districts": districts, "suggested": list(districts)[:wanted]},
    )


def _names_by(column: str, rows: Iterable[dict[str, str]]) -> dict[str, list[str]]:
    return {
        heading: [row["name"] for row in group] for heading, group in groupby(rows, key=itemgetter(column))
    }
