"""A stored game's sides, as typed values and as flat columns."""

import pytest

from campaign.moved import MovedWarning
from encounters.ledger import decrees
from encounters.models.sides import Marks
from encounters.rules.values import Act, Decree
from tests.support.club import GAME_1, MARCH_1


def test_a_games_sides_and_marks_are_all_of_its_flat_columns(club):
    club.play(GAME_1)
    game = club.game(1)
    assert [(side.letter, side.master_id, side.vp) for side in game.sides] == [
        ("a", club.masters["Ramos"].pk, 3),
        ("b", club.masters["von Schill"].pk, 1),
    ]
    assert game.marks == {"a": Marks(buff="Buff 35"), "b": Marks(buff="Buff 9")}
    columns = {}
    for side in game.sides:
        columns |= side.columns() | game.marks[side.letter].columns(side.letter)
    assert columns == {name: value for name, value in game.values().items() if name.startswith(("a_", "b_"))}


def test_a_decree_has_no_sides(club):
    with club.writing() as book:
        (decree,) = decrees.issue(book, MARCH_1, [Decree(Act.SALT, 9)], "A flood")
    assert decree.sides == ()


def test_the_retired_way_to_read_a_side_still_works(club):
    game = club.play(GAME_1)
    with pytest.warns(MovedWarning):
        assert game.side("b", "stake_id") == game.b.stake_id
