"""Reading a map file, and matching its regions to territories by name or number."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from campaign import names
from campaign.refusal import Refusal, listed, quoted
from campaign.source import Source

if TYPE_CHECKING:
    from territories.geometry.regions import Layer, Region

NUMBERED = re.compile(
    r"(?:#|no\.?|t|r|territory|region|zone|area|id)?[-_ ]*([0-9]{1,6})(?:[-_.:) ]+(\D.*))?", re.IGNORECASE
)


class Matcher:
    def __init__(self, territories: Mapping[int, str]) -> None:
        self.territories = territories
        self.by_name = {names.key(name): number for number, name in territories.items()}

    def by_its_name(self, region: "Region") -> int | None:
        spellings = (
            spelling for name in (region.name, *region.also) for spelling in (name, split_number(name)[1])
        )
        return next((self.by_name[key] for key in map(names.key, spellings) if key in self.by_name), None)

    def by_its_number(self, region: "Region") -> int | None:
        numbers = (split_number(name)[0] for name in (region.name, *region.also))
        return next((number for number in numbers if number in self.territories), None)

    def is_known(self, region: "Region") -> bool:
        return self.by_its_name(region) is not None or self.by_its_number(region) is not None

    def match(self, regions: Sequence["Region"]) -> dict[int, int]:
        """Territory numbers by region index. Names are matched first, and no territory twice."""
        taken: dict[int, int] = {}
        for find in (self.by_its_name, self.by_its_number):
            matched = set(taken.values())
            for index, region in enumerate(regions):
                if index not in matched and (number := find(region)) is not None:
                    taken.setdefault(number, index)
        return {index: number for number, index in taken.items()}


def split_number(name: str) -> tuple[int | None, str]:
    """`9 Old Mill` is number 9 and `Old Mill`."""
    found = NUMBERED.fullmatch(name)
    return (int(found[1]), found[2] or "") if found else (None, name)


def read_layers(source: Source, matcher: Matcher, wanted: str = "") -> list["Layer"]:
    """The wanted layer, or else the likeliest, comes first."""
    from territories.geometry import read_geojson, read_svg

    is_json = source.data.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n")[:1] in (b"{", b"[")
    text = source.text() if is_json else ""
    try:
        layers = (
            read_geojson.layers(text, matcher.is_known, wanted)
            if is_json
            else read_svg.layers(source.data, matcher.is_known, wanted)
        )
    except Refusal as refusal:
        raise source.refusal(refusal.message, refusal.code) from refusal
    if not layers:
        raise source.refusal(
            "it has no closed regions. Each territory must be a shape, not a line or a picture."
        )
    if wanted and all(layer.name != wanted for layer in layers):
        choices = listed([quoted(layer.name) for layer in layers])
        raise source.refusal(
            f"it has no layer {quoted(wanted)} with closed regions. It has {choices}.", "not-found"
        )
    return sorted(layers, key=lambda layer: layer.name != wanted)
