"""What changes to the roster, and the next season, do to club nights."""

import pytest

from encounters.ledger import people
from encounters.services import roster, seasons
from encounters.services.anonymise import anonymise
from encounters.services.night_tables import pair_night, set_table
from tests.support.club import text
from tests.support.nights import attendee, do, give_players, plan, play_table, sitting_out, tables
from tests.support.pressing import press


@pytest.fixture(autouse=True)
def _usual_players(club):
    give_players(club)


def two_tables(club, days=0, **details):
    night = plan(club, "Jon M", "Emrys", "Sam", "Alex", days=days, pair=False, **details)
    for first, second in (("Jon M", "Emrys"), ("Sam", "Alex")):
        do(
            club,
            set_table,
            night_id=night.pk,
            first_id=attendee(night, first),
            second_id=attendee(night, second),
        )
    do(club, pair_night, night_id=night.pk)
    return night


def player(club, name):
    return club.campaign.players.get(name=name).pk


def test_a_master_who_retires_leaves_the_nights_to_come_and_no_played_table(club):
    past, tonight, coming = (two_tables(club, days) for days in (-7, 0, 7))
    play_table(club, tonight, 1)
    with club.writing() as book:
        people.retire(book, club.masters["Ramos"], tonight.date, None, None, "")
    assert tables(past) == tables(tonight) == {1: {"Jon M", "Emrys"}, 2: {"Sam", "Alex"}}
    assert (tables(coming), sitting_out(coming)) == ({2: {"Sam", "Alex"}}, {"Emrys": "no-opponent"})
    assert coming.attendance.count() == 3


@pytest.mark.parametrize("who", ["master", "player"])
def test_deleting_someone_frees_their_opponent(club, who):
    night = two_tables(club)
    if who == "master":
        do(club, roster.delete_master, master_id=club.masters["Pandora"].pk)
    else:
        do(club, roster.delete_player, player_id=player(club, "Alex"))
    assert (tables(night), sitting_out(night)) == ({1: {"Jon M", "Emrys"}}, {"Sam": "no-opponent"})


@pytest.mark.parametrize(
    ("merged", "left", "without"),
    [
        ("Emrys", {2: {"Sam", "Alex"}}, {"Jon M": "no-opponent"}),
        ("Sam", {1: {"Jon M", "Emrys"}}, {"Alex": "no-opponent"}),
    ],
)
def test_two_players_who_are_merged_play_once(club, merged, left, without):
    night, alone = two_tables(club), plan(club, merged, "Alex", days=7)
    do(club, roster.merge_players, player_id=player(club, merged), into_id=player(club, "Jon M"))
    assert (tables(night), sitting_out(night), night.attendance.count()) == (left, without, 3)
    assert (tables(alone), alone.attendance.count()) == ({1: {"Jon M", "Alex"}}, 2)


def test_merging_keeps_a_played_table(club):
    night = two_tables(club)
    game = play_table(club, night, 1)
    do(club, roster.merge_players, player_id=player(club, "Emrys"), into_id=player(club, "Sam"))
    assert (tables(night), night.tables.get(number=1).entry) == (
        {1: {"Jon M", "Sam"}, 2: {"Sam", "Alex"}},
        game,
    )


def test_anonymising_takes_the_name_out_of_a_night(club, client):
    night = two_tables(club, title="Emrys Cup " + "x" * 90, notes="Emrys has the key.")
    do(club, anonymise, player_id=player(club, "Emrys"))
    for address in (night.get_absolute_url(), club.url("nights"), club.url("nights-ics"), club.url("print")):
        assert b"Emrys" not in client.get(address).content
    assert "Former player 2 has the key." in text(client.get(night.get_absolute_url()))


def next_season(club, organiser):
    press(organiser.get(club.url("next-season")), "Start it", {"name": "War II"}).send(organiser)
    return club.campaign.sequels.get()


def test_the_next_season_takes_the_nights_that_a_closed_one_will_not_play(club, organiser):
    two_tables(club, -7)
    coming = two_tables(club, 7, notes="Turf war")
    do(club, seasons.set_closed, closed=True)
    season = next_season(club, organiser)
    night = season.nights.get()
    assert (night.number, night.date, night.notes, tables(night)) == (1, coming.date, "Turf war", {})
    assert night.attendance.filter(master__campaign=season, player__campaign=season).count() == 4


def test_a_seasons_first_night_starts_from_the_last_seasons(club, organiser):
    last = plan(club, "Sam", "Mo:Ramos", days=2)
    season = next_season(club, organiser)
    press(organiser.get(season.url("new-night")), "Save and pair").send(organiser)
    night = season.nights.get()
    assert ((night.date - last.date).days, night.soulstones, tables(night)) == (7, 35, {1: {"Sam", "Mo"}})
