"""The districts that have a bonus, and who has each."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from campaign.models import Master
from encounters.ledger.cast import Cast
from encounters.rules.districts import holder_of_whole
from encounters.rules.values import Holding
from territories.models import District


class Bonus(NamedTuple):
    """A district's bonus, while a Master has it."""

    district: District
    holder: Master
    # The numbers of the district's open territories.
    territories: list[int]


def districts_with_bonuses(cast: Cast) -> dict[District, list[int]]:
    """Each one's territories, by number. A cast that is `for_showing` has loaded them, so this takes no query."""
    districts = defaultdict(list)
    for number, territory in cast.territories.items():
        if territory.district and territory.district.bonus:
            districts[territory.district].append(number)
    return dict(districts)


def bonuses_held(
    cast: Cast, holdings: Mapping[int, Holding], districts: Mapping[District, list[int]]
) -> list[Bonus]:
    """The bonuses of those of the `districts` that are held whole, in the order of their names."""
    return [
        Bonus(district, cast.masters[holder], [number for number in numbers if number in holdings])
        for district, numbers in sorted(districts.items(), key=lambda each: each[0].key)
        if (holder := holder_of_whole(holdings, numbers)) is not None
    ]


def territories_of(bonuses: list[Bonus]) -> set[int]:
    return {number for bonus in bonuses for number in bonus.territories}
