"""Whatever is done to decrees of many territories, each stays one act and the ledger replays as it is stored."""

import datetime as dt
import random
from collections import Counter
from contextlib import suppress
from itertools import groupby

import pytest

from campaign.refusal import Refusal
from encounters.archive.checks import check_campaign
from encounters.rules.values import Act
from encounters.services import correct
from encounters.services.ledger_change import NO_TERMS
from encounters.services.proclamations import Draft, amend_proclamation, proclaim
from tests.support.club import MARCH_1, MARCH_8, Club
from tests.support.nights import do

LAND = [1, 2, 3, 9, 12, 35]


def random_step(club, chance):
    """A service and its arguments."""
    draft = Draft(
        chance.choice([Act.SALT, Act.UNSALT, Act.GRANT, Act.RELEASE]),
        chance.choice([MARCH_1, MARCH_8, MARCH_1 - dt.timedelta(1)]),
        "Why not",
        chance.sample(LAND, chance.randint(1, 4)),
        master_id=club.masters["Pandora"].pk,
    )
    entries = [correct.EntryNumber(*row) for row in club.campaign.entries.values_list("kind", "number")]
    decrees = [entry for entry in entries if entry.kind == "decree"]
    if len(decrees) < 6:
        return proclaim, {"draft": draft}
    decree = chance.choice(decrees)
    return chance.choice(
        [
            *[(amend_proclamation, {"number": decree.number, "draft": draft})] * 2,
            (correct.void, {"which": decree}),
            (correct.restore, {"which": decree}),
            (correct.move, {"which": chance.choice(entries), "before": chance.choice([None, *entries])}),
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_acts_stay_whole(db, seed):
    club, chance, done = Club("Ramos 1 2 35; von Schill 3 9; Lilith 12"), random.Random(seed), Counter()
    club.both_games()
    for _ in range(40):
        service, arguments = random_step(club, chance)
        with suppress(Refusal):
            do(club, service, terms=NO_TERMS, **arguments)
            done[service] += 1
        club.holdings()
        check_campaign(club.campaign)
        live = club.campaign.entries.live().values_list("proclamation", flat=True)
        runs = [act for act, _ in groupby(live) if act]
        assert len(runs) == len(set(runs)), "nothing that counts comes between an act's decrees"
    assert done[amend_proclamation] > 5
