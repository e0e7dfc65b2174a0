"""What the organiser should know about a choice of house rules."""

from campaign.dates import spoken
from campaign.refusal import listed
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.rules import advice
from encounters.rules.values import HouseRules


def setting_of(cast: Cast, rules: HouseRules) -> advice.Setting:
    """The campaign as it stands today, as far as these rules look at it."""
    board = state.board_before(cast, None)
    playing = [pk for pk, master in cast.masters.items() if not master.retired_on]
    return advice.Setting(
        territories=len(board.holdings),
        masters=len(playing),
        unclaimed=board.held[None],
        landless=sum(map(board.is_landless, playing)),
        has_neighbours=not rules.borders or bool(cast.neighbours),
        has_last_day=cast.campaign.last_day is not None,
    )


def brought_in(cast: Cast, old: HouseRules, new: HouseRules) -> list[str]:
    """The warnings that the new rules earn on today's map, and the old ones do not."""
    setting = setting_of(cast, new)
    already = advice.warnings(old, setting)
    return [warning for warning in advice.warnings(new, setting) if warning not in already]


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
