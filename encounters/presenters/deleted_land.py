"""What deleting territories would do to the standings. It only reads, so a page can open on it."""

from collections.abc import Collection

from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.presenters.consequences import (
    Consequences,
    Snapshot,
    control_changes,
    rank_changes,
    victory_changes,
)
from encounters.presenters.moment import Moment
from encounters.presenters.sentence import Sentence
from encounters.rules.control import ranks, victor
from encounters.rules.values import Board
from territories.models import Territory


def consequences_of_deleting(cast: Cast, territories: Collection[Territory]) -> Consequences:
    today, before = Moment(cast), Snapshot.of(cast)
    old = today.board
    gone = {territory.number for territory in territories}
    new = Board({number: held for number, held in old.holdings.items() if number not in gone})
    after = Snapshot(
        holdings=new.holdings,
        ranks=ranks(new, state.totals_before(cast, None)),
        lapsed=before.lapsed,
        victor=cast.masters.get(victor(new, today.rules)),
    )
    # By name and with no link, since its page is about to go.
    leaving = [
        Sentence(
            "{}, held by {}, leaves the map.", str(each), cast.masters.get(old.holder(each.number), "nobody")
        )
        for each in territories
    ]
    return Consequences(
        holdings=[*leaving, *victory_changes(before, after)],
        ranks=[*rank_changes(cast, before, after), *control_changes(cast, before, after)],
        lapses=[],
        cleared=[],
    )
