"""The pages on which an organiser sees and changes which territories are neighbours."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe

from campaign.access import organiser_required
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.requests import CampaignRequest
from campaign.submitting import go_on, submit_button, submit_form
from territories import neighbours
from territories.forms import NeighbourForm
from territories.maps.draw import Paint, Tint
from territories.maps.front import front_map, network_map
from territories.maps.inks import GOLD
from territories.maps.suggestions import suggested_borders
from territories.models import Territory
from territories.neighbours import BorderChoices, Pair
from territories.services import borders as services

HIGHLIGHT = Tint(key="", name="", initials="", colour=GOLD, texture=0)


class Surrounded(NamedTuple):
    territory: Territory
    neighbours: list[int]


class Suggestion(NamedTuple):
    first: Territory
    second: Territory

    @property
    def value(self) -> str:
        """How a form sends it. `_pairs` reads this."""
        return f"{self.first.number}-{self.second.number}"


@organiser_required
def border_list(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    if request.method == "POST":
        if "follow" in request.POST:
            return submit_button(request, campaign, services.follow_the_map, request.path)
        offered = _pairs(request.POST.get("offered", "").split())
        taken = _pairs(request.POST.getlist("border"))
        service = partial(services.change_borders, add=taken, remove=offered - taken)
        return submit_button(request, campaign, service, request.path)
    territories = _by_number(campaign)
    borders, suggested = neighbours.borders_of(campaign), suggested_borders(campaign)
    next_to = neighbours.by_territory(borders)
    paints = [_paint(territory) for territory in territories.values()]
    context = {
        "rows": [Surrounded(each, sorted(next_to.get(number, ()))) for number, each in territories.items()],
        "border_count": len(borders),
        "suggestions": [Suggestion(territories[one], territories[other]) for one, other in suggested],
        "drawing": mark_safe(network_map(campaign, paints, borders, suggested)),
        "has_choices": any(BorderChoices.of(campaign)),
    }
    return render(request, "territories/borders.html", context)


@organiser_required
def edit_borders(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    territory = get_object_or_404(campaign.territories, number=number)
    if "remove" in request.POST:
        if (other := posted_id(request.POST["remove"])) is not None:
            service = partial(services.change_borders, remove=[(number, other)])
            return submit_button(request, campaign, service, request.path)
        messages.error(request, "That is not a territory's number, so no border was changed.")
    territories = _by_number(campaign)
    is_adding = request.method == "POST" and "remove" not in request.POST
    next_to = [territories[other] for other in neighbours.next_to(territory)]
    # A form that is sent may name one that has become a neighbour meanwhile, which is no error.
    left_out = {territory, *([] if is_adding else next_to)}
    form = NeighbourForm(
        request.POST if is_adding else None, [each for each in territories.values() if each not in left_out]
    )
    if form.is_valid():
        service = partial(services.change_borders, add=[(number, form.cleaned_data["neighbour"].number)])
        if outcome := submit_form(request, campaign, form, service, request.path):
            return go_on(request, outcome)
    own = [_paint(territory)._replace(tint=HIGHLIGHT)]
    drawing = front_map(campaign, own, [*map(_paint, next_to)], f"{territory} and its neighbours")
    context = {"territory": territory, "neighbours": next_to, "form": form, "drawing": mark_safe(drawing)}
    return render(request, "territories/edit_borders.html", context)


def _by_number(campaign: Campaign) -> Mapping[int, Territory]:
    return {territory.number: territory for territory in campaign.territories.all()}


def _paint(territory: Territory) -> Paint:
    return Paint(territory.pk, territory.number, territory.name, url="")


def _pairs(values: Iterable[str]) -> set[Pair]:
    """The borders that a form sent. Anything else cannot have come from the page, and is passed over."""
    found = set()
    for value in values:
        first, _, second = value.partition("-")
        if (one := posted_id(first)) is not None and (other := posted_id(second)) is not None:
            found.add(neighbours.pair(one, other))
    return found
