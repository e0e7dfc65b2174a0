"""Which entry won the campaign."""

from itertools import groupby
from typing import NamedTuple

from campaign.models import Master
from encounters.ledger import state
from encounters.presenters.moment import Moment
from encounters.rules.control import is_winning_share


class Victory(NamedTuple):
    master: Master
    entry_id: int


def victory(today: Moment) -> Victory | None:
    """The entry since which the victor has held the winning share, found by undoing changes from the end.

    None while nobody has won, or if the opening position or a later change of rules made them the victor.
    """
    if not (master := today.victor):
        return None
    campaign = today.cast.campaign
    counted, territories = today.board.counted[master.pk], len(today.board.holdings)
    for position, group in groupby(campaign.changes.reverse().iterator(), lambda change: change.position):
        changes, share_after = list(group), (counted, territories)
        for change in changes:
            counted -= change.holder_id == master.pk and not change.salted
            counted += change.old_holder_id == master.pk and not change.old_salted
            territories -= change.old_salted is None
        if not is_winning_share(counted, territories, today.rules):
            won_then = is_winning_share(*share_after, state.rules_before(campaign, position))
            return Victory(master, changes[0].entry_id) if won_then else None
    return None
