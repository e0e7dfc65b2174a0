"""Choosing a map, and placing territories on a picture. Shapes and pictures are made before the lock is taken.

Each of these may change the borders, and so which games are legal.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.refusal import Refusal, counted, listed
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from territories.maps import store
from territories.maps.placements import Placement
from territories.models import Atlas, Picture, Shape


@dataclass(kw_only=True)
class PictureUsed(Outcome):
    """It has a warning if it discards pins or outlines."""

    # Whether those were on an earlier picture, and so could be stretched to fit this one instead.
    can_stretch: bool = False


def use_layout(writer: Writer, shapes: list[Shape]) -> Outcome:
    """`shapes` are unsaved, from `store.generated`."""
    campaign = writer.campaign
    if {shape.pk for shape in shapes} != set(campaign.territories.values_list("pk", flat=True)):
        raise Refusal("conflict", "A territory was added or deleted just now. Look at the layout again.")
    store.replace(campaign, Atlas.Source.GENERATED, shapes)
    writer.affects_play = True
    return Outcome(done=["This is the campaign's map now."])


def use_picture(writer: Writer, picture: Picture, stretch: bool = False) -> PictureUsed:
    """`picture` is unsaved, from `read_picture`. `stretch` keeps what was placed on one of other proportions."""
    campaign = writer.campaign
    source = store.source_of(campaign)
    placed = campaign.territories.filter(shape__isnull=False)
    before = [str(territory) for territory in placed.all()]
    store.use_picture(campaign, picture, stretch)
    writer.affects_play = True
    if source == Atlas.Source.GENERATED or not before:
        return PictureUsed()
    whose = counted(len(before), "territory", "territories")
    if placed.exists():
        return PictureUsed(done=[f"Kept the pins and outlines of {whose}."])
    if source == Atlas.Source.IMPORTED:
        return PictureUsed(
            warnings=[f"A picture discards the imported outlines of {whose}: {listed(before)}."]
        )
    warning = (
        "This picture has other proportions than the last, so the pins and outlines of "
        f"{whose} may not fit it: {listed(before)}."
    )
    return PictureUsed(warnings=[warning], can_stretch=True)


def place_territories(writer: Writer, placements: Sequence[Placement]) -> Outcome:
    """Moves only the territories that are named, so two organisers can place different ones at once."""
    campaign = writer.campaign
    size = Picture.objects.filter(campaign=campaign).values_list("width", "height").first()
    if size is None:
        raise Refusal("conflict", "The map is no longer a picture, so nothing can be placed on it.")
    territories = {territory.number: territory for territory in campaign.territories.all()}
    shapes = {shape.pk: shape for shape in Shape.objects.filter(territory__campaign=campaign)}
    for placement in placements:
        if not (territory := territories.get(placement.number)):
            raise Refusal(
                "unknown-territory", f"There is no territory #{placement.number}, so the map is as it was."
            )
        shapes[territory.pk] = placement.as_shape(territory, *size)
    store.replace(
        campaign, Atlas.Source.PICTURE, [shape for shape in shapes.values() if shape.pin or shape.outline]
    )
    writer.affects_play = True
    return Outcome(done=["The map is saved."])
