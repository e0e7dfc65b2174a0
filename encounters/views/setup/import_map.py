"""Taking the map's shapes from an SVG or GeoJSON file, with a review of which territory each region is."""

from functools import partial
from typing import TYPE_CHECKING

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import organiser_required
from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.names import MasterIndex
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, posted
from campaign.services.perform import TwoStep
from campaign.source import Source
from campaign.submitting import go_on, submit
from campaign.uploads import carried
from encounters.forms.import_map import Answers, MapFileForm, posted_answers
from encounters.importers.region_plan import LayerMends
from encounters.importers.services import maps as services
from encounters.rules.notation import Glossary
from encounters.views.common.import_page import is_trial_run
from encounters.views.common.map_review import review_map
from territories.maps.matching import Matcher, read_layers

if TYPE_CHECKING:
    from territories.geometry.regions import Layer


@organiser_required
def import_map(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = MapFileForm(posted(request), request.FILES or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        try:
            if response := _review(request, form.source(), context):
                return response
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "encounters/setup/import_map.html", context)


def _review(request: CampaignRequest, source: Source, context: dict[str, object]) -> HttpResponse | None:
    """Stores the map as it was reviewed, or puts the review into `context`. Only storing takes the lock."""
    from territories.geometry.regions import check_fit

    campaign, data = request.campaign, request.POST
    matcher = Matcher(dict(campaign.territories.values_list("number", "name")))
    layers = read_layers(source, matcher, data.get("layer", ""))
    layer, basis = layers[0], services.basis_of_map(matcher.territories)
    context.update(carried=carried(source), layers=layers, layer=layer, basis=basis)
    check_fit(layer.regions)
    # The answers that were posted hold only for the layer and the territories that they were made for.
    is_reviewed = data.get("reviewed") == layer.name and data.get("basis", basis) == basis
    answers = posted_answers(data, len(layer.shapes)) if is_reviewed else _suggested(layer, matcher)
    if is_reviewed and not is_trial_run(request):
        service = TwoStep(partial(services.prepare_map, layer=layer, basis=basis, **answers._asdict()))
        then = campaign.url("map" if campaign.entries.exists() else "opening")
        try:
            attempt = submit(request, campaign, service, then)
            if attempt.kept:
                return go_on(request, attempt.outcome, previewed=True)
        except Refusal as refusal:
            context.update(refusal=refusal.message)
    review = review_map(campaign, layer, Glossary(MasterIndex([]), matcher.territories), answers)
    context.update(review=review, rows=review.regions, create=answers.create)
    return None


def _suggested(layer: "Layer", matcher: Matcher) -> Answers:
    typed = [""] * len(layer.shapes)
    for index, number in matcher.match(layer.regions).items():
        typed[index] = f"#{number} {matcher.territories[number]}"
    return Answers(create=not matcher.territories, typed=typed, mends=LayerMends())
