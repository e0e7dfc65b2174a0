"""An imported game keeps its order among the other games of its file, and returns to its place after an undo."""

import random

import pytest

from tests.support.club import GAME_1, GAME_2, command, confirmed

SALTING = "Ramos (Jon M, #35) 2-2 Lilith (Sam, #12), 25ss"


def bring_in(file, *lines):
    command("import_results", "war", file("\n".join(["1 March 2021", *lines])))


def undo(club, organiser, number):
    confirmed(organiser, club.url("undo-import", club.game(number).recorded_id))
    assert club.game(number).void


def draw(vp):
    return SALTING.replace("2-2", f"{vp}-{vp}")


def scores(club):
    return [entry.a_vp for entry in club.campaign.entries.live()]


@pytest.mark.parametrize("again", [[GAME_1], [GAME_1, GAME_2]], ids=["the first file", "the longer file"])
def test_undoing_and_importing_again_gives_the_same_map(club, organiser, file, again):
    bring_in(file, GAME_1)
    bring_in(file, GAME_1, GAME_2)
    before = club.holdings()
    undo(club, organiser, 1)
    assert club.holdings() != before
    bring_in(file, *again)
    assert (club.holdings(), club.lapsed()) == (before, set())


def test_a_game_recorded_by_hand_stays_after_a_reimported_one(club, organiser, file):
    bring_in(file, draw(1), draw(2))
    club.play(draw(3))
    undo(club, organiser, 1)
    bring_in(file, draw(0), draw(1), draw(2), draw(4))
    assert scores(club) == [0, 1, 2, 3, 4]


def test_a_file_that_was_put_in_another_order_is_followed(club, organiser, file):
    bring_in(file, draw(1), draw(2))
    club.play(draw(3))
    undo(club, organiser, 1)
    bring_in(file, draw(2), draw(1))
    assert [vp for vp in scores(club) if vp != 3] == [2, 1]


@pytest.mark.parametrize("seed", range(5))
def test_a_longer_file_fills_the_gaps_of_each_day(club, file, seed):
    lines = [f"2021-03-0{1 + vp // 5} {draw(vp)}" for vp in range(15)]
    chance = random.Random(seed)
    bring_in(file, *(line for line in lines if chance.random() < 0.5))
    bring_in(file, *lines)
    assert scores(club) == list(range(15))
    club.holdings()
