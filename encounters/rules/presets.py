"""Ready-made sets of house rules, which set-up offers in this order."""

from typing import NamedTuple

from campaign.refusal import Refusal, listed, quoted
from encounters.rules.values import USUAL_RULES, HouseRules, Unclaimed


class Preset(NamedTuple):
    name: str
    title: str
    sentence: str
    rules: HouseRules
    # How many territories the deal gives each Master, leaving the rest unclaimed. None shares out the map.
    deals_each: int | None = None
    # Whether the deal makes each Master's territories one connected realm.
    deals_connected: bool = False
    asks_for_last_day: bool = False


CLASSIC = Preset(
    "classic",
    "Classic",
    "The usual rules: the winner takes the loser’s stake, until one Master holds the whole map.",
    USUAL_RULES,
)
LEAGUE = Preset(
    "league",
    "League",
    "Everyone plays until a last day: nobody loses their only territory, the landless play friendlies "
    "or for unclaimed land, and the underdog gets extra soulstones.",
    HouseRules(last_stand=True, unclaimed=Unclaimed.LANDLESS, friendlies=True, underdog=1),
    asks_for_last_day=True,
)
LAND_GRAB = Preset(
    "land-grab",
    "Land grab",
    "Each Master starts with one territory, and anyone may play for the unclaimed rest.",
    HouseRules(unclaimed=Unclaimed.ANYONE),
    deals_each=1,
)
BORDER_WAR = Preset(
    "border-war",
    "Border war",
    "Each Master starts with a connected realm, and fights along its borders for a neighbour’s or unclaimed land.",
    HouseRules(unclaimed=Unclaimed.ANYONE, borders=True),
    deals_connected=True,
)

PRESETS = {preset.name: preset for preset in (CLASSIC, LEAGUE, LAND_GRAB, BORDER_WAR)}


def preset_of(rules: HouseRules) -> Preset | None:
    """The preset that has exactly these rules, if any has."""
    return next((preset for preset in PRESETS.values() if preset.rules == rules), None)


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        message = f"There is no preset {quoted(name)}. Choose {listed(list(PRESETS), 'or')}."
        raise Refusal("unknown-preset", message, "preset")
    return PRESETS[name]
