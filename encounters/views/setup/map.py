"""Choosing the map: another generated layout, or regions from a file."""

import secrets
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import organiser_required
from campaign.forms import locked, posted_id, show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.uploads import UploadForm, carried
from encounters.importers.regions import import_layer
from encounters.ledger.book import commit
from encounters.presenters.moment import Moment
from encounters.rules.notation import Glossary, read_stake
from encounters.views.common.map_context import map_context
from territories.maps import store
from territories.maps.matching import Matcher, read_layers


@organiser_required
def choose(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    seed = posted_id(request.GET.get("layout", ""))
    if seed is not None and request.method == "POST":
        with locked(campaign):
            store.lay_out(campaign, seed)
        messages.success(request, "This is the campaign's map now.")
        return redirect(campaign.url("map"))
    plan = (
        None
        if seed is None
        else store.planned(campaign, {shape.pk: shape for shape in store.generated(campaign, seed)})
    )
    context = {
        **map_context(Moment.today(campaign), plan=plan),
        "trying": bool(plan),
        "another": secrets.randbelow(10**6),
    }
    return render(request, "encounters/setup/map.html", context)


class MapFileForm(UploadForm):
    file = forms.FileField(
        label="Map file", required=False, help_text="SVG or GeoJSON. Only its shapes and names are kept."
    )


@organiser_required
def from_file(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = MapFileForm(request.POST, request.FILES) if request.method == "POST" else MapFileForm()
    context: dict[str, Any] = {"form": form}
    try:
        if form.is_valid() and _review(request, campaign, form, context):
            return redirect(campaign.url("map" if campaign.entries.exists() else "opening"))
    except Refusal as refusal:
        show_refusal(form, refusal)
    return render(request, "encounters/setup/import_map.html", context)


def _review(request: HttpRequest, campaign: Campaign, form: MapFileForm, context: dict[str, Any]) -> bool:
    """Shows the matches, as found or as corrected. Returns whether the map was then saved."""
    source, posted = form.source(), request.POST
    matcher = Matcher(dict(campaign.territories.values_list("number", "name")))
    layers = read_layers(source, matcher, posted.get("layer", ""))
    layer = layers[0]
    found = matcher.match(layer.regions)
    labels = {number: f"#{number} {name}" for number, name in matcher.territories.items()}
    reviewed = posted.get("reviewed") == layer.name
    typed = [
        posted.get(f"region-{index}", "").strip()
        if reviewed
        else labels[found[index]]
        if index in found
        else ""
        for index in range(len(layer.regions))
    ]
    create = "create" in posted if reviewed else not matcher.territories
    context |= {
        "carried": carried(source),
        "layers": layers,
        "layer": layer,
        "labels": labels.values(),
        "create": create,
    }
    context["rows"] = list(zip(layer.regions, typed, strict=True))

    with commit(campaign, request.user) as book, book.trial() as trial:
        matches = {index: _territory(text, book.cast.glossary) for index, text in enumerate(typed) if text}
        rest = [index for index, text in enumerate(typed) if create and not text]
        said = import_layer(book, layer, matches, rest)
        if reviewed and "save" in posted:
            trial.keep()
            messages.success(request, " ".join(said))
        else:
            context |= {**map_context(Moment(book.cast), linked=False), "said": said}
    return trial.kept


def _territory(text: str, glossary: Glossary) -> int:
    number = read_stake(text, glossary)
    if number is None or number not in glossary.territories:
        raise Refusal(
            "unknown-territory", f"There is no territory {text}. Choose one from the list, or leave it empty."
        )
    return number
