import datetime as dt

import pytest

from encounters.presenters.agenda import Agenda
from encounters.presenters.moment import Moment
from tests.support.club import DRAW, GAME_1, MARCH_8
from tests.support.nights import give_players, plan, play_table

SAM_AND_ALEX = "Lilith (Sam, #12) 2-1 Pandora (Alex), 25ss"


@pytest.fixture(autouse=True)
def _usual_players(club):
    give_players(club)


def agenda(club):
    return Agenda(Moment.today(club.campaign))


def absent(club):
    return {player.name for player in agenda(club).absent}


def ago(club, days):
    return club.campaign.today() - dt.timedelta(days)


def test_the_next_night_counts_the_results_to_come(club):
    plan(club, "Sam", days=7, pair=False)
    tonight = plan(club, "Jon M", "Emrys", "Sam", "Alex")
    play_table(club, tonight, 1)
    night = agenda(club).next_night
    assert (night, night.table_count, night.to_play) == (tonight, 2, 1)


def test_missing_results_are_asked_for_until_they_are_in_or_a_week_has_passed(club):
    plan(club, "Jon M", "Emrys", days=-7)
    plan(club, "Sam", days=-2, pair=False)
    assert agenda(club).unfinished_night is None
    yesterday = plan(club, "Jon M", "Emrys", days=-1)
    assert agenda(club).unfinished_night == yesterday
    play_table(club, yesterday, 1)
    assert agenda(club).unfinished_night is None


def test_absence_is_counted_in_nights_that_are_over(club):
    club.play(SAM_AND_ALEX, ago(club, 28))
    club.play(DRAW, ago(club, 21))
    for days in (-28, -21, -14, 0):
        plan(club, "Jon M", days=days, pair=False)
    assert absent(club) == set()
    plan(club, "Jon M", days=-7, pair=False)
    assert absent(club) == {"Sam", "Alex"}
    club.play(SAM_AND_ALEX, ago(club, 0))
    assert absent(club) == set()


def test_without_nights_a_day_with_a_game_counts_as_one(club):
    club.play(SAM_AND_ALEX, ago(club, 28))
    for days in (21, 14, 14):
        club.play(DRAW, ago(club, days))
    assert absent(club) == set()
    club.play(DRAW, ago(club, 7))
    assert absent(club) == {"Sam", "Alex"}
    club.campaign.masters.filter(name="Lilith").update(retired_on=MARCH_8)
    assert absent(club) == {"Alex"}


def test_someone_who_has_never_played_is_not_called_absent(club):
    for days in (21, 14):
        club.play(DRAW, ago(club, days))
    assert agenda(club).yet_to_play == []
    club.play(DRAW, ago(club, 7))
    assert (absent(club), [player.name for player in agenda(club).yet_to_play]) == (set(), ["Alex", "Sam"])


def test_the_landless_that_somebody_plays_come_first_and_the_retired_not_at_all(club):
    club.play(GAME_1)
    club.campaign.masters.create(name="Anya")
    club.campaign.masters.exclude(name__in=["Anya", "von Schill"]).update(retired_on=MARCH_8)
    assert [master.name for master in agenda(club).landless] == ["von Schill", "Anya"]
