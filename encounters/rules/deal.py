"""Dealing the land at the start of a season."""

import random
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from encounters.rules.presets import preset_of
from encounters.rules.realms import carve
from encounters.rules.staking import Neighbours
from encounters.rules.values import USUAL_RULES, Holding, HouseRules


class Shares(StrEnum):
    """How much each Master is dealt. Whatever is left over is unclaimed."""

    ALL = "all"
    EQUAL = "equal"
    ONE = "one"


class Manner(NamedTuple):
    """How a deal is made."""

    shares: Shares = Shares.ALL
    connected: bool = False


AT_RANDOM = Manner()


def manner_for(rules: HouseRules) -> Manner:
    """As the preset that has these rules deals, whatever share wins. Other rules with borders deal realms."""
    preset = preset_of(rules._replace(winning_share=USUAL_RULES.winning_share))
    if preset is None:
        return Manner(connected=rules.borders)
    return Manner(Shares.ONE if preset.deals_each == 1 else Shares.ALL, preset.deals_connected)


def deal(
    territories: Iterable[int],
    masters: Iterable[int],
    manner: Manner,
    neighbours: Neighbours,
    chance: random.Random,
) -> dict[int, Holding]:
    """How each territory begins. There must be a Master. With more Masters than land, some get none."""
    numbers, holders = sorted(territories), sorted(masters)
    chance.shuffle(numbers)
    chance.shuffle(holders)
    each, left_over = divmod(len(numbers), len(holders))
    if manner.shares != Shares.ALL and each:
        left_over = 0
    sizes = [each + (place < left_over) for place in range(len(holders))]
    if manner.connected:
        realms = carve(numbers, sizes, neighbours, chance)
    else:
        realms = [numbers[place :: len(holders)][:size] for place, size in enumerate(sizes)]
    if manner.shares == Shares.ONE:
        # One from each realm. Where those are connected, that spreads the Masters over the map.
        realms = [[chance.choice(realm)] if realm else [] for realm in realms]
    dealt = {
        number: Holding(holder) for holder, realm in zip(holders, realms, strict=True) for number in realm
    }
    return {number: dealt.get(number, Holding()) for number in sorted(numbers)}
