import pytest

from campaign.models import Player
from campaign.near_names import near_players

KNOWN = {"Jon M": "", "Jon Baker": "", "Emrys": "", "Samantha": "Sunny; The Baron", "Zoë": "", "Sally": ""}
PLAYERS = [Player(pk=pk, name=name, aliases=KNOWN[name]) for pk, name in enumerate(KNOWN, 1)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Jon", ["Jon M", "Jon Baker"]),
        ("John", ["Jon M", "Jon Baker"]),
        ("Jon Miller", ["Jon M"]),
        ("Baker, Jon", ["Jon Baker"]),
        ("Emris", ["Emrys"]),
        ("Emyrs", ["Emrys"]),
        ("Sam", ["Samantha"]),
        ("Suny", ["Samantha"]),
        ("Zoe K", ["Zoë"]),
    ],
)
def test_a_near_name_gives_those_it_may_mean(typed, meant):
    assert [player.name for player in near_players(typed, PLAYERS)] == meant


@pytest.mark.parametrize("typed", ["jon m.", "ZOE", "sunny", "Mo", "Al", "Priya", "Jon Smith", "", "!!"])
def test_a_known_name_or_one_like_nobodys_gives_none(typed):
    assert near_players(typed, PLAYERS) == []
