"""Warnings about house rules that do not suit a campaign's map. None of them is a reason to refuse."""

from typing import NamedTuple

from campaign.refusal import counted
from encounters.rules.control import control, is_winning_share
from encounters.rules.values import HouseRules

ENOUGH_LAND_EACH = 4


class Situation(NamedTuple):
    """The campaign that some rules would be played in."""

    territories: int
    masters: int
    # How many of the territories are unclaimed, and how many of the Masters are landless.
    unclaimed: int = 0
    landless: int = 0
    has_neighbours: bool = True
    has_last_day: bool = False


def warnings(rules: HouseRules, situation: Situation) -> list[str]:
    found = (unreachable_share(rules, situation), too_little_land(situation), no_neighbours(rules, situation))
    return [warning for warning in found if warning]


def unreachable_share(rules: HouseRules, situation: Situation) -> str:
    """Says why no run of wins could give a Master the winning share. Empty if one could."""
    share = f"{float(rules.winning_share):g}%"
    if not situation.territories or situation.masters < 2:
        # There is no map to count yet, but this much is certain.
        is_hopeless = rules.last_stand and rules.winning_share == 100
        advice = _way_to_end(situation, can_lower=True)
        return f"With a last stand, nobody can reach {share} control. {advice}" if is_hopeless else ""

    defended = max(situation.masters - situation.landless - 1, 0) if rules.last_stand else 0
    out_of_play = 0 if rules.allows_prizes else situation.unclaimed
    most = max(situation.territories - defended - out_of_play, 0)
    if is_winning_share(most, situation.territories, rules):
        return ""
    causes = []
    if defended:
        causes.append("a last stand leaves each rival a territory")
    if out_of_play:
        land = counted(out_of_play, "unclaimed territory", "unclaimed territories")
        causes.append(f"only a decree can bring {land} into play")
    best = f"{control(most, situation.territories):g}%"
    advice = _way_to_end(situation, can_lower=2 * most > situation.territories)
    return f"Nobody can reach {share} control: {' and '.join(causes)}, so the most is {best}. {advice}"


def _way_to_end(situation: Situation, *, can_lower: bool) -> str:
    """A winning share must be above half, so a lower one does not always help."""
    if situation.has_last_day:
        return "The campaign will be decided on its last day."
    return "Choose a lower share, or set a last day." if can_lower else "Set a last day to end the campaign."


def too_little_land(situation: Situation) -> str:
    wanted = ENOUGH_LAND_EACH * situation.masters
    if not 0 < situation.territories < wanted:
        return ""
    land = counted(situation.territories, "territory", "territories")
    return (
        f"With {land} for {counted(situation.masters, 'Master')} there are fewer than four each, so a few defeats "
        f"can take all that a Master can lose. {wanted:,} would give four each."
    )


def no_neighbours(rules: HouseRules, situation: Situation) -> str:
    if not rules.borders or situation.has_neighbours:
        return ""
    return (
        "No territory on this map has neighbours, so the borders rule will limit no stake. "
        "Draw or import a map, or add borders by hand."
    )
