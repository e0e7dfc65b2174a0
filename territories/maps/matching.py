"""Reading a map file, and matching its regions to territories by name or number."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from campaign import names
from campaign.refusal import Refusal, listed, quoted
from campaign.source import Source

if TYPE_CHECKING:
    from territories.geometry.regions import Layer, Region

NUMBERED = re.compile(
    r"(?:#|no\.?|t|r|territory|region|zone|area|id)?[-_ ]*([0-9]{1,6})(?:[-_.:) ]+(\D.*))?", re.IGNORECASE
)
# What may come before a file's first character: a byte-order mark, the zeros of UTF-16, and white space.
LEADING_BYTES = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"


class NumberedName(NamedTuple):
    number: int | None
    name: str


class Matcher:
    """Finds which territory a region is, given the campaign's territory names by number."""

    def __init__(self, territories: Mapping[int, str]) -> None:
        self.territories = territories
        self.by_name = {names.key(name): number for number, name in territories.items()}

    def by_its_name(self, region: "Region") -> int | None:
        for name in (region.name, *region.also):
            for spelling in (name, split_number(name).name):
                if (key := names.key(spelling)) in self.by_name:
                    return self.by_name[key]
        return None

    def by_its_number(self, region: "Region") -> int | None:
        numbers = (split_number(name).number for name in (region.name, *region.also))
        return next((number for number in numbers if number in self.territories), None)

    def is_known(self, region: "Region") -> bool:
        return self.by_its_name(region) is not None or self.by_its_number(region) is not None

    def match(self, regions: Sequence["Region"]) -> dict[int, int]:
        """Territory numbers by region index. Names are matched first, and no territory twice."""
        index_by_number: dict[int, int] = {}
        for find in (self.by_its_name, self.by_its_number):
            matched = set(index_by_number.values())
            for index, region in enumerate(regions):
                if index not in matched and (number := find(region)) is not None:
                    index_by_number.setdefault(number, index)
        return {index: number for number, index in index_by_number.items()}


def split_number(name: str) -> NumberedName:
    """A name split from the number that it starts with, if any: `9 Old Mill` is 9 and `Old Mill`."""
    found = NUMBERED.fullmatch(name)
    if not found:
        return NumberedName(None, name)
    return NumberedName(int(found[1]), found[2] or "")


def read_layers(source: Source, matcher: Matcher, wanted: str = "") -> list["Layer"]:
    """The layers of an SVG or GeoJSON file. The wanted one, or else the likeliest, comes first."""
    from territories.geometry import read_geojson, read_svg

    is_json = source.data.lstrip(LEADING_BYTES).startswith((b"{", b"["))
    text = source.text() if is_json else ""
    try:
        if is_json:
            layers = read_geojson.layers(text, matcher.is_known, wanted)
        else:
            layers = read_svg.layers(source.data, matcher.is_known, wanted)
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
