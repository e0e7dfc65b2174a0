"""Recording under every house rule at once, beside recording under the usual rules."""

import random
import statistics
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial

from benchmarks.figures import Figure
from benchmarks.rig import Browser, campaign_of, seconds
from campaign.models import Campaign
from encounters.forms.games import GameForm
from encounters.ledger import decrees, state
from encounters.ledger.book import commit
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.rules.report import Report, ReportedSide
from encounters.rules.staking import choices
from encounters.rules.values import Act, Decree, HouseRules, Unclaimed

EVERY_RULE = HouseRules(
    winning_share=Decimal(90),
    staking_optional=True,
    draws_salt=False,
    last_stand=True,
    unclaimed=Unclaimed.ANYONE,
    friendlies=True,
    borders=True,
    underdog=1,
)
PRIZES = 12
TIMES = 41


def recording(campaign: Campaign, organiser: Browser, chance: random.Random) -> Callable[[], bytes]:
    """Previews a game that the rules allow and that someone wins, and returns the request that confirms it."""
    cast = Cast(campaign)
    replay = state.replay_before(cast, None)
    neighbours = cast.neighbours_under(replay.rules)
    first, second = chance.sample([master for master in cast.masters if replay.board.held[master]], 2)
    sides: list[ReportedSide] = []
    for master, opponent, vp in ((first, second, 3), (second, first, 1)):
        offered = choices(replay.board, replay.rules, master, opponent, neighbours).territories
        stake = chance.choice([number for number in offered if not sides or number != sides[0].stake])
        sides.append(ReportedSide(master, f"Player {cast.masters[master].number}", stake, vp))
    game = Dated(campaign.today(), Report(sides[0], sides[1], 50))
    form = organiser.previewed(campaign.url("record"), GameForm.values(cast, game) | {"rematch": "on"})
    return partial(organiser.ask, campaign.url("record"), form, expect=302)


def measure() -> Iterator[Figure]:
    organiser, chance = Browser(signed_in=True), random.Random(1)
    usual, ruled = campaign_of(500, "usual-rules"), campaign_of(500, "every-rule")
    with commit(ruled, "a benchmark") as book:
        releases = [
            Decree(Act.RELEASE, number) for number in chance.sample(sorted(book.cast.territories), PRIZES)
        ]
        decrees.issue(book, ruled.today(), [*releases, EVERY_RULE], "To be measured")
    if not Cast(ruled).neighbours:
        raise RuntimeError("The map has no borders to judge by.")
    # The two are timed in turn, so that both feel the same load.
    ratios = [
        seconds(recording(ruled, organiser, chance)) / seconds(recording(usual, organiser, chance))
        for _ in range(TIMES)
    ]
    yield Figure("Record a result under every house rule", statistics.median(ratios), 1.5, "× a usual result")
