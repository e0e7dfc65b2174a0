"""Keeping a campaign's shapes, so that its map is the same on every visit and every server.

Call those that write with the campaign locked.
"""

import math
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from campaign.models import Campaign, Version
from territories import neighbours
from territories.geometry.plan_format import Plan
from territories.maps import shaping
from territories.models import Atlas, Picture, Shape

if TYPE_CHECKING:
    from territories.geometry.plan import Plot

# A generated map is laid out afresh if it gains more than this many territories, and more than doubles.
HANDFUL = 20
# Resizing rounds a picture's sides to whole pixels, which changes its proportions by less than this share.
RESIZING_ERROR = 0.01


def plan_of(campaign: Campaign) -> Plan:
    stored: Plan | None = Atlas.objects.filter(campaign=campaign).values_list("plan", flat=True).first()
    return stored or Plan()


def refresh(campaign: Campaign) -> None:
    """Finds a place for each new territory on a generated map, then works out borders and labels again."""
    atlas, _ = Atlas.objects.get_or_create(campaign_id=campaign.pk)
    districts = dict(campaign.territories.values_list("pk", "district"))
    drawn = dict(_shapes(campaign).values_list("pk", "outline"))
    new = len(districts) - len(drawn)
    if new and atlas.source == Atlas.Source.GENERATED:
        if not drawn or new > max(HANDFUL, len(drawn)):
            lay_out(campaign, zlib.crc32(campaign.slug.encode()))
            return
        grown = shaping.grown(drawn, districts)
        _save([Shape(territory_id=pk, outline=outline) for pk, outline in grown.items()])
    _replan(campaign, atlas.source)


@contextmanager
def keeping_up(campaign: Campaign) -> Iterator[None]:
    """Refreshes the map after the block, if that has changed the territories' order or their districts' names.

    Adding or deleting one counts too. The plan uses nothing else of them, such as their own names or buffs.
    """
    before = district_names(campaign)
    yield
    if district_names(campaign) != before:
        refresh(campaign)


def district_names(campaign: Campaign) -> list[tuple[int, str | None]]:
    """Each territory's key, in the order of their numbers, with its district's name."""
    return list(campaign.territories.values_list("pk", "district__name"))


def generated(campaign: Campaign, seed: int) -> list[Shape]:
    """Unsaved shapes for all of the campaign's territories, as a new island."""
    districts = dict(campaign.territories.values_list("pk", "district"))
    return [
        Shape(territory_id=pk, outline=outline) for pk, outline in shaping.generated(districts, seed).items()
    ]


def lay_out(campaign: Campaign, seed: int) -> None:
    """Replaces the campaign's map with a generated one."""
    replace(campaign, Atlas.Source.GENERATED, generated(campaign, seed))


def replace(campaign: Campaign, source: str, shapes: list[Shape]) -> None:
    """Makes these shapes the campaign's whole map. `source` is an `Atlas.Source`."""
    _shapes(campaign).delete()
    _save(shapes)
    _replan(campaign, source)


def put_back(campaign: Campaign, source: str, shapes: list[Shape]) -> None:
    """As `replace`, for shapes from before some territories were added. A generated map finds places for those."""
    _shapes(campaign).delete()
    _save(shapes)
    Atlas.objects.update_or_create(campaign_id=campaign.pk, defaults={"source": source})
    refresh(campaign)


def use_picture(campaign: Campaign, picture: Picture, stretch: bool = False) -> None:
    """Makes the picture the campaign's map.

    What was placed on one of the same proportions is kept. With `stretch`, so is what was placed on any other.
    """
    old = Picture.objects.filter(campaign=campaign).defer("data").first()
    kept = []
    if old and (stretch or has_same_proportions(old, picture)):
        kept = [_moved(shape, old, picture) for shape in _shapes(campaign)]
    picture.campaign_id = campaign.pk
    picture.save()
    replace(campaign, Atlas.Source.PICTURE, kept)


def has_same_proportions(old: Picture, new: Picture) -> bool:
    return math.isclose(old.width * new.height, new.width * old.height, rel_tol=RESIZING_ERROR)


def _moved(shape: Shape, old: Picture, new: Picture) -> Shape:
    """The shape at the same place on a picture of another size."""

    def moved(point: list[int]) -> list[int]:
        x, y = point
        return [round(x * new.width / old.width), round(y * new.height / old.height)]

    outline = [[[moved(corner) for corner in ring] for ring in rings] for rings in shape.outline]
    return Shape(territory_id=shape.pk, outline=outline, pin=moved(shape.pin) if shape.pin else None)


def source_of(campaign: Campaign) -> str:
    """The `Atlas.Source` of the campaign's map."""
    source = Atlas.objects.filter(campaign=campaign).values_list("source", flat=True).first()
    return source or Atlas.Source.GENERATED


def copy(old: Campaign, new: Campaign) -> None:
    """Gives a campaign another's map. Each territory gets the shape of the one with the same number."""
    neighbours.choose(new, _chosen_borders(old, new))
    atlas = Atlas.objects.filter(campaign=old).first()
    if not atlas:
        refresh(new)
        return
    if picture := Picture.objects.filter(campaign=old).first():
        picture.campaign_id = new.pk
        picture.save()
    pk_by_number = dict(new.territories.values_list("number", "pk"))
    originals = _shapes(old).filter(territory__number__in=pk_by_number)
    shapes = [
        Shape(territory_id=pk_by_number[number], outline=outline, pin=pin)
        for number, outline, pin in originals.values_list("territory__number", "outline", "pin")
    ]
    replace(new, atlas.source, shapes)


def _chosen_borders(old: Campaign, new: Campaign) -> dict[neighbours.Pair, bool]:
    """The borders that were added to or removed from the old campaign, between territories that the new one has."""
    numbers = set(new.territories.values_list("number", flat=True))
    chosen = neighbours.BorderChoices.of(old).chosen
    return {border: is_border for border, is_border in chosen.items() if numbers.issuperset(border)}


def planned(campaign: Campaign, shapes: Mapping[int, Shape], picture: tuple[int, int] | None = None) -> Plan:
    """The plan that these shapes would give, by their territories' primary keys. Nothing is stored."""
    return shaping.planned(_plots(campaign, shapes), picture)


def _plots(campaign: Campaign, shapes: Mapping[int, Shape]) -> dict[int, "Plot"]:
    from territories.geometry.plan import Plot

    districts = district_names(campaign)
    return {
        pk: Plot(name or "", shapes[pk].outline, shapes[pk].pin) for pk, name in districts if pk in shapes
    }


def _replan(campaign: Campaign, source: str) -> None:
    """Works out and stores the plan and borders of the stored shapes, and drops a picture that is no longer used."""
    pictures = Picture.objects.filter(campaign=campaign)
    if source != Atlas.Source.PICTURE:
        pictures.delete()
    size = pictures.values_list("width", "height").first()
    plan, touching = shaping.surveyed(
        _plots(campaign, {shape.pk: shape for shape in _shapes(campaign)}), size
    )
    neighbours.redraw(campaign, touching)
    Atlas.objects.update_or_create(campaign_id=campaign.pk, defaults={"source": source, "plan": plan})
    Version.touch(campaign.pk)


def _shapes(campaign: Campaign) -> QuerySet[Shape]:
    return Shape.objects.filter(territory__campaign=campaign)


def _save(shapes: list[Shape]) -> None:
    Shape.objects.bulk_create(
        shapes, update_conflicts=True, update_fields=["outline", "pin"], unique_fields=["territory"]
    )
