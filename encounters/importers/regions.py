"""Giving territories the shapes of an imported map, and creating those that it lacks."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from campaign.refusal import Refusal, counted, listed, quoted
from encounters.importers.region_plan import Choices, NewTerritory, labels_of, new_territories
from encounters.ledger import land
from encounters.ledger.book import Book
from encounters.rules.values import Holding
from territories.maps import store
from territories.models import Atlas, District, Shape, Territory

if TYPE_CHECKING:
    from territories.geometry.outline import Outline
    from territories.geometry.regions import Layer


class FittedLayer(NamedTuple):
    """A layer's chosen shapes, ready to be stored."""

    # By the index of their shapes.
    new: Mapping[int, NewTerritory]
    # By territory number.
    outlines: Mapping[int, "Outline"]
    # What to tell the organiser once they are stored.
    done: list[str]


def import_layer(
    book: Book,
    layer: "Layer",
    matches: Mapping[int, int],
    create: Collection[int],
    names: Mapping[int, str] | None = None,
) -> list[str]:
    """Makes a layer's regions the campaign's map. Returns what to tell the organiser.

    `matches` gives territory numbers by the indexes of the layer's `shapes`. Those whose indexes are in `create`
    become new territories, under their own names or the `names` given.
    """
    choices = Choices(dict(matches), list(create), dict(names or {}))
    return store_layer(book, fit_layer(layer, book.cast.territories, choices))


def fit_layer(layer: "Layer", existing: Collection[int], choices: Choices) -> FittedLayer:
    """Scales and simplifies the chosen shapes, which is slow. `existing` has the territories' numbers."""
    from territories.geometry.regions import fitted

    _check_choices(layer, choices)
    new = new_territories(layer, existing, choices)
    numbers = dict(sorted({**choices.matches, **{index: each.number for index, each in new.items()}}.items()))
    regions = layer.shapes
    outlines = fitted([regions[index] for index in numbers])
    territories = {*existing, *numbers.values()}
    done = [summary(layer, choices), *_leftovers(layer, territories, numbers)]
    return FittedLayer(new, dict(zip(numbers.values(), outlines, strict=True)), done)


def store_layer(book: Book, fitted: FittedLayer) -> list[str]:
    """Makes the fitted shapes the campaign's map. Returns what to tell the organiser."""
    if fitted.new:
        district_named = cache(lambda name: District.named(book.campaign, name))
        added = [
            Territory(
                campaign=book.campaign,
                number=each.number,
                name=each.name,
                district=district_named(each.district),
            )
            for each in fitted.new.values()
        ]
        land.add_unmapped(
            book, [(each, Holding()) for each in added], land.opens_on(book.cast), "Added from a map"
        )
    territories = book.cast.territories
    shapes = [
        Shape(territory=territories[number], outline=outline) for number, outline in fitted.outlines.items()
    ]
    store.replace(book.campaign, Atlas.Source.IMPORTED, shapes)
    return fitted.done


def summary(layer: "Layer", choices: Choices, is_stored: bool = True) -> str:
    return (
        f"Read {counted(len(layer.regions), 'region')} from the layer {quoted(layer.name)}: "
        f"matched {len(choices.matches)}, {'created' if is_stored else 'new'} {len(choices.create)}."
    )


def scenery_left_out(layer: "Layer", choices: Choices) -> Iterator[str]:
    """Names all the scenery that is not included, with the reason."""
    used = {*choices.matches, *choices.create}
    if pieces := [
        f'"{label}" ({shape.scenery})'
        for index, (label, shape) in enumerate(zip(labels_of(layer), layer.shapes, strict=True))
        if shape.scenery and index not in used
    ]:
        yield f"Taken for scenery, and left out unless included: {listed(pieces, most=len(pieces))}."


def _check_choices(layer: "Layer", choices: Choices) -> None:
    for number, times in Counter(choices.matches.values()).items():
        if times > 1:
            raise Refusal("duplicate", f"#{number} is chosen for two regions. Choose it for one.")
    if not choices.matches and not choices.create:
        some = listed([quoted(region.name) for region in layer.regions if region.name], most=5) or "unnamed"
        cause = (
            f"No region matches a territory by number or name: they are {some}. Match some, or create them."
            if layer.regions
            else "This layer has only scenery."
        )
        raise Refusal("no-match", " ".join([cause, *scenery_left_out(layer, choices)]))


def _leftovers(layer: "Layer", territories: Collection[int], numbers: Mapping[int, int]) -> Iterator[str]:
    """Tells of the regions that got no territory, and the territories that got no region."""
    labels = labels_of(layer)[: len(layer.regions)]
    if unused := [quoted(label) for index, label in enumerate(labels) if index not in numbers]:
        yield f"Left out {listed(unused)}."
    if shapeless := sorted(set(territories) - set(numbers.values())):
        which = listed([f"#{number}" for number in shapeless])
        yield f"Without a shape, and so listed beside the map: {which}."
