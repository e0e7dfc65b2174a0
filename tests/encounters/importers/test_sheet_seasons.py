"""Random seasons in random sheet dialects. SHEET_SEASONS asks for a longer run."""

import os
import random

import pytest
from django.core.management import CommandError
from django.db import transaction

from encounters.ledger import state
from encounters.ledger.cast import Cast
from tests.support.club import Club, command
from tests.support.sheet_dialects import LAND, Game, Side, season, write

QUICK = 40
seeds = pytest.mark.parametrize(
    "seeds",
    [
        range(QUICK),
        pytest.param(
            range(QUICK, int(os.environ.get("SHEET_SEASONS", 200))),
            marks=[pytest.mark.slow, pytest.mark.one_database],
        ),
    ],
    ids=["quick", "long"],
)


@pytest.fixture
def club(db):
    return Club({number: (master, False) for master, held in LAND.items() for number in held})


def stored(club):
    cast, games = Cast(club.campaign), []
    for entry in state.games(club.campaign):
        report = cast.report(entry)
        a, b = (Side(cast.names[side.master], side.player, side.stake, side.vp) for side in report.sides)
        games.append(Game(entry.date, a, b, report.soulstones, report.notes))
    return games


@seeds
def test_a_season_reads_back_exactly(club, file, seeds):
    for seed in seeds:
        chance = random.Random(seed)
        written = write(season(chance), chance)
        with transaction.atomic():
            said = command("import_results", "war", file(written.data, f"seed-{seed}"))
            expected = written.games
            if "If the sheet runs newest first" in said:
                # Two days, newest first, look just like one night and then some forgotten games.
                assert len({game.date for game in expected}) == 2, f"seed {seed}"
                expected = sorted(expected, key=lambda game: game.date, reverse=True)[::-1]
            assert stored(club) == expected, f"seed {seed}"
            transaction.set_rollback(True)


@seeds
def test_a_season_with_one_slip_is_refused_with_its_row(club, file, seeds):
    for seed in seeds:
        chance = random.Random(f"slip {seed}")
        written = write(season(chance), chance, spoil=True)
        with pytest.raises(CommandError, match=rf"row {written.spoilt_row}\b"):
            command("import_results", "war", file(written.data, f"seed-{seed}"))
        assert club.games() == 0
