"""Reading a map file, and matching its regions to territories by name or number."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from campaign import names
from campaign.refusal import Refusal, listed, quoted
from campaign.source import Source
from territories.geometry.numbering import numbers_of, own_numbers, split_number

if TYPE_CHECKING:
    from territories.geometry.regions import Layer, Region

# Anything that starts with a number. What follows it may be the name of a territory.
NUMBERED = re.compile(
    r"(?:#|no\.?|t|r|territory|region|zone|area|id)?[-_ ]*([0-9]{1,6})(?:[-_.:) ]+(\D.*))?", re.IGNORECASE
)
# What may come before a file's first character: a byte-order mark, the zeros of UTF-16, and white space.
LEADING_BYTES = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"


class Matcher:
    """Finds which territory a region is, given the campaign's territory names by number."""

    def __init__(self, territories: Mapping[int, str]) -> None:
        self.territories = territories
        self.by_name: dict[str, list[int]] = {}
        for number, name in territories.items():
            self.by_name.setdefault(names.key(name), []).append(number)

    def by_its_name(self, region: "Region") -> int | None:
        """By a whole name, or else by one without the number that it starts with."""
        called = (region.name, *region.also)
        rests = [found[2] for name in called if (found := NUMBERED.fullmatch(name)) and found[2]]
        return self._named([*called, *rests], region)

    def by_its_number(self, region: "Region") -> int | None:
        return self._numbered(own_numbers(region))

    def is_known(self, region: "Region") -> bool:
        return self.by_its_name(region) is not None or self.by_its_number(region) is not None

    def is_namesake(self, region: "Region", number: int) -> bool:
        """Whether the region and that territory have the same name."""
        called = (split_number(name).name or name for name in (region.name, *region.also))
        return names.key(self.territories[number]) in {names.key(region.name), *map(names.key, called)}

    def match(self, regions: Sequence["Region"]) -> dict[int, int]:
        """Territory numbers by region index. Whole names are matched first, and no territory twice."""
        rounds = (
            [self._named((region.name, *region.also), region) for region in regions],
            [self.by_its_name(region) for region in regions],
            [self._numbered(numbers) for numbers in numbers_of(regions)],
        )
        index_by_number: dict[int, int] = {}
        for found in rounds:
            matched = set(index_by_number.values())
            for index, number in enumerate(found):
                if index not in matched and number is not None:
                    index_by_number.setdefault(number, index)
        return {index: number for number, index in index_by_number.items()}

    def _named(self, spellings: Sequence[str], region: "Region") -> int | None:
        """Of several territories with one name, only the region's number can choose."""
        for spelling in spellings:
            if namesakes := self.by_name.get(names.key(spelling)):
                if len(namesakes) == 1:
                    return namesakes[0]
                return next((number for number in own_numbers(region) if number in namesakes), None)
        return None

    def _numbered(self, numbers: Sequence[int]) -> int | None:
        return next((number for number in numbers if number in self.territories), None)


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
