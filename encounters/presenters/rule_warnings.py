"""What the organiser should know about a choice of house rules."""

from campaign.dates import spoken
from campaign.refusal import listed
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.rules import advice
from encounters.rules.values import USUAL_RULES, HouseRules

# The rules that a decree's words name only while they are on.
OPTIONAL_RULES = {
    "last_stand": "last stands",
    "unclaimed": "prizes",
    "friendlies": "friendlies",
    "borders": "the borders rule",
    "underdog": "the underdog's soulstones",
}


def situation_today(cast: Cast, rules: HouseRules) -> advice.Situation:
    """The campaign as it stands today, as far as these rules look at it."""
    board = state.board_before(cast, None)
    return advice.Situation(
        territories=len(board.holdings),
        masters=len(cast.playing),
        unclaimed=board.held[None],
        landless=sum(map(board.is_landless, cast.playing)),
        has_neighbours=not rules.borders or bool(cast.neighbours),
        has_last_day=cast.campaign.last_day is not None,
    )


def brought_in(cast: Cast, old: HouseRules, new: HouseRules) -> list[str]:
    """The warnings that the new rules earn on today's map, and the old ones do not."""
    situation = situation_today(cast, new)
    already = advice.warnings(old, situation)
    return [warning for warning in advice.warnings(new, situation) if warning not in already]


def switched_off(old: HouseRules, new: HouseRules) -> list[str]:
    """A sentence that names the rules which end with this change, if any do."""
    ended = [
        words
        for name, words in OPTIONAL_RULES.items()
        if getattr(old, name) != getattr(new, name) == getattr(USUAL_RULES, name)
    ]
    return [f"This switches off {listed(ended)}."] if ended else []


def later_overrides(change: Entry, old: HouseRules) -> list[str]:
    """A sentence for each later change of rules that takes back something which this one changes from `old`."""
    new = change.house_rules()
    standing = [name for name in HouseRules._fields if getattr(old, name) != getattr(new, name)]
    sentences = []
    for later in state.rule_changes(change.campaign).filter(position__gt=change.position):
        if names := [name for name in standing if getattr(later, name) != getattr(new, name)]:
            sentences.append(
                f"On {spoken(later.date)}, {later} overrides this change of {listed(names)}. "
                f"Amend {later} too if the change should last."
            )
            standing = [name for name in standing if name not in names]
    return sentences
