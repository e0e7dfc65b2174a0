"""Keeping a campaign's shapes, so that its map is the same on every visit and every server.

Call these with the campaign locked. Shapely is imported only here and only when shapes change.
"""

import zlib
from collections.abc import Mapping
from typing import Any

from campaign.models import Campaign, Version
from territories.models import Atlas, Picture, Shape

# More new territories than this at once, and than the map already has, are a new map.
HANDFUL = 20


def plan_of(campaign: Campaign) -> dict[str, Any]:
    return Atlas.objects.filter(campaign=campaign).values_list("plan", flat=True).first() or {}


def refresh(campaign: Campaign) -> None:
    """Finds a place for each new territory on a generated map, then works out borders and labels again."""
    from territories.geometry import grow, outline

    atlas, _ = Atlas.objects.get_or_create(campaign_id=campaign.pk)
    districts = dict(campaign.territories.values_list("pk", "district"))
    drawn = dict(_shapes(campaign).values_list("pk", "outline"))
    new = len(districts) - len(drawn)
    if new and atlas.source == Atlas.Source.GENERATED:
        if not drawn or new > max(HANDFUL, len(drawn)):
            lay_out(campaign, zlib.crc32(campaign.slug.encode()))
            return
        grown = grow.grow({pk: outline.loaded(rings) for pk, rings in drawn.items()}, districts)
        _save([Shape(territory_id=pk, outline=outline.stored(shape)) for pk, shape in grown.items()])
    _replan(campaign, atlas.source)


def generated(campaign: Campaign, seed: int) -> list[Shape]:
    from territories.geometry import generate, outline

    districts = dict(campaign.territories.values_list("pk", "district"))
    shapes = generate.generate(districts, seed) if districts else {}
    return [Shape(territory_id=pk, outline=outline.stored(shape)) for pk, shape in shapes.items()]


def lay_out(campaign: Campaign, seed: int) -> None:
    replace(campaign, Atlas.Source.GENERATED, generated(campaign, seed))


def replace(campaign: Campaign, source: str, shapes: list[Shape]) -> None:
    _shapes(campaign).delete()
    _save(shapes)
    _replan(campaign, source)


def use_picture(campaign: Campaign, picture: Picture) -> None:
    """What was placed on an earlier picture of the same proportions stays where it is."""
    same = Picture.objects.filter(campaign=campaign, width=picture.width, height=picture.height).exists()
    picture.campaign_id = campaign.pk
    picture.save()
    replace(campaign, Atlas.Source.PICTURE, list(_shapes(campaign)) if same else [])


def copy(old: Campaign, new: Campaign) -> None:
    """Gives territories of the same numbers the same map."""
    if atlas := Atlas.objects.filter(campaign=old).first():
        for picture in Picture.objects.filter(campaign=old):
            use_picture(new, picture)
        twins = dict(new.territories.values_list("number", "pk"))
        rows = (
            _shapes(old)
            .filter(territory__number__in=twins)
            .values_list("territory__number", "outline", "pin")
        )
        replace(
            new,
            atlas.source,
            [Shape(territory_id=twins[n], outline=rings, pin=pin) for n, rings, pin in rows],
        )


def planned(
    campaign: Campaign, shapes: Mapping[int, Shape], picture: tuple[int, int] | None = None
) -> dict[str, Any]:
    from territories.geometry.plan import Plot, plan

    districts = campaign.territories.values_list("pk", "district__name")
    plots = {
        pk: Plot(name or "", shapes[pk].outline, shapes[pk].pin) for pk, name in districts if pk in shapes
    }
    return plan(plots, picture)


def _replan(campaign: Campaign, source: str) -> None:
    pictures = Picture.objects.filter(campaign=campaign)
    if source != Atlas.Source.PICTURE:
        pictures.delete()
    size = pictures.values_list("width", "height").first()
    plan = planned(campaign, {shape.pk: shape for shape in _shapes(campaign)}, size)
    Atlas.objects.update_or_create(campaign_id=campaign.pk, defaults={"source": source, "plan": plan})
    Version.touch(campaign.pk)


def _shapes(campaign: Campaign) -> Any:
    return Shape.objects.filter(territory__campaign=campaign)


def _save(shapes: list[Shape]) -> None:
    Shape.objects.bulk_create(
        shapes, update_conflicts=True, update_fields=["outline", "pin"], unique_fields=["territory"]
    )
