import pytest

from tests.support.nights import give_players


@pytest.fixture(autouse=True)
def _usual_players(club, players):
    give_players(club)
