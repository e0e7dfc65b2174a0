"""The review of a map file: what each shape would become, beside what the campaign has now. It only reads."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaign import names
from campaign.models import Campaign
from encounters.forms.import_map import Answers
from encounters.importers import region_plan, regions
from encounters.rules.notation import Glossary
from territories.maps import store
from territories.maps.review import draw_review
from territories.models import Atlas, Shape

if TYPE_CHECKING:
    from territories.geometry.regions import Layer, Region

OUTLINES = {"generated": "a generated shape", "imported": "an imported shape", "picture": "an outline"}


class Fate(StrEnum):
    MATCHED = "matched"
    NEW = "new"
    LEFT_OUT = "left-out"


class ExistingTerritory(NamedTuple):
    label: str
    # What it has on today's map, like "a pin".
    has: str
    is_matched: bool


class RegionRow(NamedTuple):
    place: int
    label: str
    region: "Region"
    # Its territory, as found or as typed. Empty for none.
    territory: str
    # The name that was typed for a new territory.
    name: str
    # Whether its box is ticked: "Leave out" for a region, "Include" for scenery.
    is_ticked: bool
    existing: ExistingTerritory | None
    new: region_plan.NewTerritory | None
    problem: str

    @property
    def fate(self) -> Fate:
        if self.existing:
            return Fate.MATCHED
        return Fate.NEW if self.new else Fate.LEFT_OUT

    @property
    def own_name(self) -> str:
        return region_plan.name_for(self.region)

    @property
    def other_names(self) -> list[str]:
        return [name for name in self.region.also[:4] if names.key(name) != names.key(self.region.name)]


class MapReview(NamedTuple):
    summary: str
    notes: list[str]
    drawing: SafeString
    rows: list[RegionRow]
    territories: list[ExistingTerritory]
    discards_picture: bool

    @property
    def regions(self) -> list[RegionRow]:
        return [row for row in self.rows if not row.region.scenery]

    @property
    def scenery(self) -> list[RegionRow]:
        return [row for row in self.rows if row.region.scenery]

    @property
    def problems(self) -> list[RegionRow]:
        return [row for row in self.rows if row.problem]

    @property
    def leaves_any_shapeless(self) -> bool:
        return not all(territory.is_matched for territory in self.territories)


def review_map(campaign: Campaign, layer: "Layer", glossary: Glossary, answers: Answers) -> MapReview:
    create, typed, mends = answers
    choices = region_plan.choose(layer, glossary, create, typed, mends)
    new = region_plan.new_territories(layer, glossary.territories, choices)
    labels, source = region_plan.labels_of(layer), store.source_of(campaign)
    existing = _existing(campaign, source, glossary, set(choices.matches.values()))
    rows = [
        RegionRow(
            place=index,
            label=labels[index],
            region=shape,
            territory=typed[index],
            name=mends.names.get(index, ""),
            is_ticked=index in (mends.included if shape.scenery else mends.left_out),
            existing=existing[choices.matches[index]] if index in choices.matches else None,
            new=new.get(index),
            problem=choices.problems[index].message if index in choices.problems else "",
        )
        for index, shape in enumerate(layer.shapes)
    ]
    notes = [*region_plan.assumptions(layer, glossary.territories, choices, new), *layer.notes]
    drawing = mark_safe(draw_review(layer, labels, [row.fate for row in rows]))
    return MapReview(
        regions.summary(layer, choices, is_stored=False),
        notes,
        drawing,
        rows,
        list(existing.values()),
        source == Atlas.Source.PICTURE,
    )


def _existing(
    campaign: Campaign, source: str, glossary: Glossary, matched: set[int]
) -> dict[int, ExistingTerritory]:
    pins = Shape.objects.filter(territory__campaign=campaign).values_list("territory__number", "pin")
    has = {number: "a pin" if pin else OUTLINES[source] for number, pin in pins}
    return {
        number: ExistingTerritory(f"#{number} {name}", has.get(number, "no shape"), number in matched)
        for number, name in glossary.territories.items()
    }
