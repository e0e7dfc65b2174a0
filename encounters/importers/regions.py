"""Giving territories the shapes of an imported map, and creating those that it lacks."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

from campaign.refusal import Refusal, counted, listed, quoted
from encounters.ledger import land
from encounters.ledger.book import Book
from encounters.rules.values import Holding
from territories.maps import store
from territories.maps.matching import split_number
from territories.models import Atlas, District, Shape, Territory

if TYPE_CHECKING:
    from territories.geometry.regions import Layer, Region


def import_layer(
    book: Book, layer: "Layer", matches: Mapping[int, int], create: Collection[int]
) -> list[str]:
    """Makes a layer's regions the campaign's map. Returns what to tell the organiser.

    `matches` gives territory numbers by region index. The regions whose indexes are in `create` become new
    territories.
    """
    from territories.geometry.regions import fitted

    _check_choices(layer.regions, matches, create)
    outlines = fitted(layer.regions)
    new = _new_territories(book, layer.regions, create)
    numbers = {**matches, **{index: territory.number for index, territory in new.items()}}
    # Mark the map as imported first, so that the new territories are not given generated shapes.
    store.replace(book.campaign, Atlas.Source.IMPORTED, [])
    if new:
        unclaimed = [(territory, Holding()) for territory in new.values()]
        land.add(book, unclaimed, land.opens_on(book.cast), "Added from a map")
    territories = book.cast.territories
    shapes = [
        Shape(territory=territories[number], outline=outlines[index]) for index, number in numbers.items()
    ]
    store.replace(book.campaign, Atlas.Source.IMPORTED, shapes)

    summary = (
        f"Read {counted(len(layer.regions), 'region')} from the layer {quoted(layer.name)}: "
        f"matched {len(matches)}, created {len(new)}."
    )
    return [summary, *_leftovers(layer.regions, territories, numbers)]


def _check_choices(regions: Sequence["Region"], matches: Mapping[int, int], create: Collection[int]) -> None:
    for number, times in Counter(matches.values()).items():
        if times > 1:
            raise Refusal("duplicate", f"#{number} is chosen for two regions. Choose it for one.")
    if not matches and not create:
        some = listed([quoted(region.name) for region in regions if region.name], most=5) or "unnamed"
        raise Refusal(
            "no-match",
            f"No region matches a territory by number or name: they are {some}. Match some, or create them.",
        )


def _new_territories(
    book: Book, regions: Sequence["Region"], create: Collection[int]
) -> dict[int, Territory]:
    """Unsaved territories by region index. Each takes the number in its region's name, if that one is free."""
    labels = {index: split_number(regions[index].name) for index in sorted(create)}
    taken = set(book.cast.territories)
    asked_for = {number for number, _ in labels.values() if number}
    spare_numbers = count(max(taken | asked_for, default=0) + 1)
    district_named = cache(lambda name: District.named(book.campaign, name))
    new = {}
    for index, (number, name) in labels.items():
        if number is None or number in taken:
            number = next(spare_numbers)
        taken.add(number)
        district = district_named(regions[index].district)
        new[index] = Territory(
            campaign=book.campaign, number=number, name=name or f"Region {number}", district=district
        )
    return new


def _leftovers(
    regions: Sequence["Region"], territories: Collection[int], numbers: Mapping[int, int]
) -> Iterator[str]:
    """Tells of the regions that got no territory, and the territories that got no region."""
    if unused := [quoted(region.name) for index, region in enumerate(regions) if index not in numbers]:
        yield f"Left out {listed(unused)}."
    if shapeless := sorted(set(territories) - set(numbers.values())):
        which = listed([f"#{number}" for number in shapeless])
        yield f"Without a shape, and so listed beside the map: {which}."
