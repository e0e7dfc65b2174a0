"""Taking the map's shapes from an SVG or GeoJSON file, with a review of which territory each region is."""

from typing import TYPE_CHECKING, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import organiser_required
from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, posted
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.source import Source
from campaign.submitting import go_on, submit
from campaign.uploads import carried
from encounters.forms.import_map import MapFileForm
from encounters.importers.services import maps as services
from encounters.presenters.moment import Moment
from encounters.views.common.import_page import is_trial_run
from encounters.views.common.map_context import map_context
from territories.maps.matching import Matcher, read_layers

if TYPE_CHECKING:
    from territories.geometry.regions import Layer


class RegionRow(NamedTuple):
    field: str
    label: str
    # Its territory, as found or as typed. Empty for none.
    territory: str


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
    """Stores the map as it was reviewed, or puts the review into `context`."""
    campaign, data = request.campaign, request.POST
    matcher = Matcher(dict(campaign.territories.values_list("number", "name")))
    layers = read_layers(source, matcher, data.get("layer", ""))
    layer, basis = layers[0], services.basis_of_map(matcher.territories)
    # The matches that were posted hold only for the layer and the territories that they were made for.
    is_reviewed = data.get("reviewed") == layer.name and data.get("basis", basis) == basis
    labels = {number: f"#{number} {name}" for number, name in matcher.territories.items()}
    if is_reviewed:
        typed = [data.get(f"region-{index}", "").strip() for index in range(len(layer.regions))]
    else:
        found = matcher.match(layer.regions)
        typed = [labels[found[index]] if index in found else "" for index in range(len(layer.regions))]
    create = "create" in data if is_reviewed else not matcher.territories
    dry_run = is_trial_run(request) or not is_reviewed
    context.update(
        carried=carried(source),
        layers=layers,
        layer=layer,
        basis=basis,
        labels=labels.values(),
        create=create,
        rows=_rows(layer, typed),
    )

    def import_and_draw(writer: Writer) -> Outcome:
        outcome = services.import_map(writer, layer, create, typed, basis)
        if dry_run:
            # Drawn in here, because the new shapes exist only until the trial is taken back.
            context.update(map_context(Moment.today(writer.campaign), linked=False), said=outcome.done)
        return outcome

    then = campaign.url("map" if campaign.entries.exists() else "opening")
    attempt = submit(request, campaign, import_and_draw, then, dry_run=dry_run)
    return go_on(request, attempt.outcome) if attempt.kept else None


def _rows(layer: "Layer", typed: list[str]) -> list[RegionRow]:
    return [
        RegionRow(f"region-{index}", region.name or f"Unnamed region {index + 1}", typed[index])
        for index, region in enumerate(layer.regions)
    ]
