import pytest

from campaign.models import Campaign
from encounters.ledger import correct, decrees
from encounters.presenters.home import LATEST, Home
from encounters.presenters.moment import Moment
from encounters.presenters.places import ordinal
from encounters.rules.control import Totals
from encounters.rules.values import Act, Decree
from encounters.services import seasons
from tests.support.challenges import agreed, send
from tests.support.club import DRAW, GAME_1, MARCH_8, REVERSED_1
from tests.support.nights import do, give_players, plan, play_table, sitting_out


@pytest.fixture(autouse=True)
def _usual_players(club):
    give_players(club)


def home_of(club, name):
    campaign = Campaign.objects.get(pk=club.campaign.pk)
    return Home(Moment.today(campaign), campaign.players.get(name=name))


def realms(club, name):
    return [
        (realm.place, realm.master.name, [held.territory.number for held in realm.land])
        for realm in home_of(club, name).realms
    ]


def lately(club, name):
    return [str(happening.receipt.entry) for happening in home_of(club, name).lately]


def test_ordinals():
    numbers = (1, 2, 3, 4, 11, 12, 13, 21, 102, 111)
    assert " ".join(map(ordinal, numbers)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th"


def test_a_players_masters_come_best_placed_first(club):
    club.play(GAME_1)
    assert realms(club, "Jon M") == [("1st", "Ramos", [9, 35])]
    club.campaign.masters.filter(name="Lilith").update(played_by=club.campaign.players.get(name="Jon M"))
    assert realms(club, "Jon M") == [("1st", "Ramos", [9, 35]), ("2nd", "Lilith", [12])]
    assert realms(club, "Sam") == []


def test_someone_who_shares_a_master_has_the_last_that_they_played(club):
    club.play(GAME_1.replace("Jon M", "Mo"))
    assert realms(club, "Mo") == realms(club, "Jon M") == [("1st", "Ramos", [9, 35])]


def test_a_retired_master_is_shown_only_to_a_player_with_no_other(club):
    club.campaign.masters.filter(name="Lilith").update(retired_on=MARCH_8)
    assert [master for _, master, _ in realms(club, "Sam")] == ["Lilith"]
    club.campaign.masters.filter(name="Pandora").update(played_by=club.campaign.players.get(name="Sam"))
    assert [master for _, master, _ in realms(club, "Sam")] == ["Pandora"]


def test_totals_count_either_side_with_any_master_and_no_void_game(club):
    club.play(DRAW)
    club.play("Pandora (Alex) 1-4 Lilith (Jon M, #12), 25ss")
    void = club.play(GAME_1)
    with club.writing() as book:
        correct.void(book, void)
    assert home_of(club, "Jon M").totals == Totals(played=2, won=1, drawn=1, vp_for=6, vp_against=3)


def test_the_latest_changes_are_their_own_games_and_decrees_on_their_land(club):
    club.play(GAME_1)
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.GRANT, 12, club.masters["Pandora"].pk)], "A foothold")
    assert lately(club, "Jon M") == ["game 1"]
    assert lately(club, "Sam") == lately(club, "Alex") == ["decree 1"]


def test_only_the_last_few_changes_are_listed(club):
    for _ in range(LATEST + 1):
        club.play(DRAW)
    assert lately(club, "Emrys") == [f"game {number}" for number in range(LATEST + 1, 1, -1)]


def test_a_game_is_news_again_when_it_is_corrected_or_voided(club):
    game = club.play(GAME_1)
    marks = home_of(club, "Emrys").json()["marks"]
    club.play("Lilith (Sam, #12) 2-1 Pandora (Alex), 25ss", MARCH_8)
    assert home_of(club, "Emrys").json()["marks"] == marks
    with club.writing() as book:
        correct.amend(book, game, club.dated(REVERSED_1))
    marks += home_of(club, "Emrys").json()["marks"]
    with club.writing() as book:
        correct.void(book, club.game(1))
    marks += home_of(club, "Emrys").json()["marks"]
    assert len(set(marks)) == 3


def test_a_table_is_seen_from_each_players_side(club):
    night = plan(club, "Jon M", "Emrys", days=2)
    for name, opponent in (("Jon M", "von Schill · Emrys"), ("Emrys", "Ramos · Jon M")):
        (outing,) = home_of(club, name).next_games.outings
        assert (outing.night, outing.table.number, str(outing.table.opponent)) == (night, 1, opponent)
    (outing,) = home_of(club, "Sam").next_games.outings
    assert (outing.night, outing.attends) == (night, False)


def test_a_bye_is_followed_by_the_next_night(club):
    tonight = plan(club, "Jon M", "Emrys", "Sam")
    (name,) = sitting_out(tonight)
    later = plan(club, name, days=7, pair=False)
    bye, then = home_of(club, name).next_games.outings
    assert (bye.night, bye.sitting_out) == (tonight, "There is an odd number of players")
    assert (then.night, then.attends, then.table) == (later, True, None)


def test_a_played_table_gives_way_to_the_clubs_next_night(club):
    play_table(club, plan(club, "Jon M", "Emrys"), 1)
    assert not home_of(club, "Emrys").next_games
    later = plan(club, "Sam", days=7, pair=False)
    assert [outing.night for outing in home_of(club, "Emrys").next_games.outings] == [later]


def test_a_second_game_that_is_played_first_does_not_hide_the_first(club):
    night = plan(club, "Jon M", "Emrys")
    second = night.tables.get()
    second.pk, second.number = None, 2
    second.save()
    night.tables.filter(number=2).update(entry=club.play(DRAW))
    assert [outing.table.number for outing in home_of(club, "Emrys").next_games.outings] == [1]


def test_challenges_are_sorted_by_what_the_player_must_do(club):
    accepted, asked = agreed(club), send(club, "Sam", 12, "Jon M")
    games = home_of(club, "Jon M").next_games
    assert [each.challenge.row for each in games.to_answer] == [asked]
    assert [each.challenge.row for each in games.other_challenges] == [accepted]
    games = home_of(club, "Sam").next_games
    assert (games.to_answer, [each.challenge.row for each in games.other_challenges]) == ([], [asked])


def test_a_challenge_that_has_a_table_is_shown_once(club):
    challenge = agreed(club)
    plan(club, "Jon M", "Emrys", days=1)
    games = home_of(club, "Emrys").next_games
    assert ([outing.challenge.challenge.row for outing in games.outings], games.other_challenges) == (
        [challenge],
        [],
    )


def test_nothing_is_to_come_in_a_closed_campaign(club):
    agreed(club)
    plan(club, "Jon M", "Emrys", days=1)
    do(club, seasons.set_closed, closed=True)
    assert not home_of(club, "Emrys").next_games
