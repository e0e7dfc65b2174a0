from encounters.ledger import correct, order
from encounters.ledger.cast import Cast
from encounters.ledger.line_up import player_of_each_master
from tests.support.club import GAME_1, MARCH_1, MARCH_8

RAMOS_BY_MO = "Lilith (Sam, #12) 2-0 Ramos (Mo, #9), 25ss"


def line_up(club, position=None):
    cast = Cast(club.campaign)
    found = player_of_each_master(cast, position)
    return {cast.names[master]: cast.players[player].name for master, player in found.items()}


def give(club, master, player):
    club.masters[master].played_by = club.campaign.players.create(name=player)
    club.masters[master].save()


def test_a_master_is_whose_played_them_last_on_either_side(club):
    club.play(GAME_1)
    club.play(RAMOS_BY_MO, MARCH_8)
    assert line_up(club) == {"Ramos": "Mo", "von Schill": "Emrys", "Lilith": "Sam"}


def test_a_void_game_was_not_played(club):
    club.play(GAME_1)
    second = club.play(RAMOS_BY_MO, MARCH_8)
    with club.writing() as book:
        correct.void(book, second, "Never played")
    assert line_up(club) == {"Ramos": "Jon M", "von Schill": "Emrys"}


def test_the_usual_player_comes_first_today_and_last_on_a_past_date(club):
    club.play(GAME_1)
    give(club, "Ramos", "Priya")
    give(club, "Lilith", "Ada")
    assert line_up(club) == {"Ramos": "Priya", "von Schill": "Emrys", "Lilith": "Ada"}
    assert line_up(club, order.day_end(MARCH_1)) == {"Ramos": "Jon M", "von Schill": "Emrys", "Lilith": "Ada"}
