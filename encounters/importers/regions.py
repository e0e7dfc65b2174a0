"""Giving territories the shapes of an imported map, and creating those that it lacks."""

from collections.abc import Collection, Mapping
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
    from territories.geometry.regions import Layer


def import_layer(
    book: Book, layer: "Layer", matches: Mapping[int, int], create: Collection[int]
) -> list[str]:
    """`matches` gives territory numbers by region index. The regions in `create` become new territories."""
    from territories.geometry.regions import fitted

    campaign, regions = book.campaign, layer.regions
    if len(set(matches.values())) < len(matches):
        twice = next(number for number in matches.values() if list(matches.values()).count(number) > 1)
        raise Refusal("duplicate", f"#{twice} is chosen for two regions. Choose it for one.")
    if not matches and not create:
        some = listed([quoted(region.name) for region in regions if region.name], most=5) or "unnamed"
        raise Refusal(
            "no-match",
            f"No region matches a territory by number or name: they are {some}. Match some, or create them.",
        )
    outlines = fitted(regions)
    numbers, new = dict(matches), []
    own = {index: split_number(regions[index].name) for index in sorted(create)}
    taken = set(book.cast.territories)
    spare = count(max([0, *taken, *(number or 0 for number, _ in own.values())]) + 1)
    district = cache(lambda name: District.named(campaign, name))
    for index, (number, name) in own.items():
        numbers[index] = number = next(spare) if number is None or number in taken else number
        taken.add(number)
        name = name or f"Region {number}"
        new.append(
            (
                Territory(
                    campaign=campaign, number=number, name=name, district=district(regions[index].district)
                ),
                Holding(),
            )
        )
    # Marked as imported first, so that the new territories are not given generated shapes.
    store.replace(campaign, Atlas.Source.IMPORTED, [])
    if new:
        land.add(book, new, campaign.today() if land.has_begun(book.cast) else None, "Added from a map")
    territories = book.cast.territories
    shapes = [
        Shape(territory=territories[number], outline=outlines[index]) for index, number in numbers.items()
    ]
    store.replace(campaign, Atlas.Source.IMPORTED, shapes)

    said = [
        f"Read {counted(len(regions), 'region')} from the layer {quoted(layer.name)}: "
        f"matched {len(matches)}, created {len(new)}."
    ]
    if left := [quoted(region.name) for index, region in enumerate(regions) if index not in numbers]:
        said.append(f"Left out {listed(left)}.")
    if without := sorted(territories.keys() - numbers.values()):
        said.append(f"Without a shape, and so listed beside the map: {listed([f'#{n}' for n in without])}.")
    return said
