"""Telling a territory's number from a name that only has a number in it, like "Area 51"."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from territories.geometry.regions import Region

# A number alone, or in a code such as `t9`. It says which territory a region is, but is no name for one.
CODE = re.compile(r"(?:#|no\.?|t|r|territory|id)?[-_ ]*([0-9]{1,6})(?:\.0*)?", re.IGNORECASE)
# A number that punctuation sets apart from a name: `#9 Old Mill`, `9. Old Mill` or `9 - Old Mill`.
SET_APART = re.compile(r"(?:# ?([0-9]{1,6})[-–.:) ]+|([0-9]{1,6})(?:[.:)]| [-–]) +)(\D.*)")
# A name that is a number too, if most of the map is named so: `Zone 1`, `Zone 2`, `Zone 3`.
SERIES = re.compile(r"(region|zone|area)([-_ ]*)([0-9]{1,6})", re.IGNORECASE)


class NumberedName(NamedTuple):
    number: int | None
    name: str


def split_number(name: str) -> NumberedName:
    """A name split from its territory's number, if it plainly has one: `#9 Old Mill`, but not `9 Mill Lane`."""
    if found := CODE.fullmatch(name):
        return NumberedName(int(found[1]), "")
    if found := SET_APART.fullmatch(name):
        return NumberedName(int(found[1] or found[2]), found[3])
    if (found := SERIES.fullmatch(name)) and (found[2] != " " or found[1].islower()):
        return NumberedName(int(found[3]), name)  # Written like an id, as `zone-3` is.
    return NumberedName(None, name)


def own_numbers(region: "Region") -> list[int]:
    """The numbers that the file gives the region, the surest first."""
    numbers = [region.number, *(split_number(name).number for name in (region.name, *region.also))]
    return [number for number in numbers if number is not None]


def numbers_of(regions: Sequence["Region"]) -> list[list[int]]:
    """Each region's `own_numbers`, and its number in a series that most of the named regions follow."""
    in_series = [SERIES.fullmatch(region.name) for region in regions]
    lengths = Counter(found[1].lower() for found in in_series if found)
    least = max(1, sum(bool(region.name) for region in regions) / 2)
    return [
        own_numbers(region) + ([int(found[3])] if found and lengths[found[1].lower()] > least else [])
        for region, found in zip(regions, in_series, strict=True)
    ]
