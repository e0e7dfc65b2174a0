"""Form, head-to-head records and the small map, on a Master's page and a player's."""

import random
from collections import defaultdict

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters import demo
from encounters.ledger import correct
from encounters.ledger.cast import Cast
from encounters.presenters.track_record import TrackRecord
from encounters.rules.control import Totals, totals_of_side
from tests.support.club import DRAW, GAME_1, MARCH_1, MARCH_8, Tags, painted, text


def form(response):
    """Each result's link and words."""
    return [
        (tag["href"], tag["title"])
        for tag in Tags(response).found
        if tag.get("class") in ("won", "drew", "lost")
    ]


def player_page(club, name):
    return club.campaign.players.get(name=name).get_absolute_url()


def test_before_a_game_there_is_only_the_map(club, client):
    club.campaign.players.create(name="Sam")
    for address in (club.url("master", 1), player_page(club, "Sam")):
        page = text(client.get(address))
        assert "Form" not in page
        assert "Head to head" not in page
    assert painted(client.get(club.masters["Ramos"].get_absolute_url())) == {35: ("Ramos", False)}


def test_the_map_picks_out_the_realm_and_a_landless_master_has_none(club, client):
    club.play(GAME_1)
    ramos, schill = (client.get(club.masters[name].get_absolute_url()) for name in ("Ramos", "von Schill"))
    assert painted(ramos) == {9: ("Ramos", False), 35: ("Ramos", False)}
    assert b'class="inset"' not in schill.content


def test_form_is_in_the_ledgers_order_and_says_each_result_in_words(club, client):
    club.play("Lilith (Sam, #12) 5-2 Ramos (Jon M, #35), 25ss, Lilith conceded", MARCH_8)
    club.play(DRAW, MARCH_1)
    assert form(client.get(club.masters["Ramos"].get_absolute_url())) == [
        (club.url("encounter", 1), "Won by concession at 2–5 against Lilith, in game 1"),
        (club.url("encounter", 2), "Drew 2–2 against von Schill, in game 2"),
    ]
    assert form(client.get(player_page(club, "Sam"))) == [
        (club.url("encounter", 1), "Lost by concession at 5–2 against Jon M, in game 1")
    ]


def test_a_signed_in_players_own_home_has_their_form(club, organiser):
    club.play(GAME_1)
    club.campaign.memberships.update(player=club.campaign.players.get(name="Emrys"))
    assert form(organiser.get(club.url("mine"))) == [
        (club.url("encounter", 1), "Lost 1–3 against Jon M, in game 1")
    ]


def test_a_void_game_and_a_game_against_oneself_are_left_out(club, client):
    club.play(DRAW.replace("Emrys", "Jon M"))
    game = club.play(GAME_1)
    assert "Emrys 1 0 0 3–1" in text(client.get(player_page(club, "Jon M")))
    with club.writing() as book:
        correct.void(book, game)
    assert "Head to head" not in text(client.get(player_page(club, "Jon M")))
    assert "von Schill 0 1 0 2–2" in text(client.get(club.masters["Ramos"].get_absolute_url()))


@pytest.mark.parametrize("role", ["master", "player"])
def test_both_agree_with_going_through_the_games(club, role):
    players = {master.pk: f"Player {master.number}" for master in club.masters.values()}
    with club.writing() as book:
        demo.play(book, demo.invented_games(book, players, [MARCH_1, MARCH_8], games_a_night=20, seed=2))
    games = list(club.campaign.entries.all())
    for game in random.Random(1).sample(games, 3):
        game.conceded = "a"
        game.save()
    cast = Cast(club.campaign)
    assert len(games) > 10
    for pk, subject in getattr(cast, f"{role}s").items():
        against, numbers = defaultdict(Totals), []
        for game in games:
            for own, other in (game.sides, game.sides[::-1]):
                if getattr(own, f"{role}_id") == pk:
                    opponent = getattr(other, f"{role}_id")
                    worth = totals_of_side(own.letter, game.a_vp, game.b_vp, game.conceded)
                    against[opponent] = against[opponent].plus(worth)
                    numbers.insert(0, game.number)
        record = TrackRecord(cast, subject)
        assert {row.opponent.pk: row.totals for row in record.head_to_head} == against
        assert [result.number for result in record.form] == numbers[:5]


def test_rarer_opponents_are_folded_away_and_cost_no_more_queries(club, client):
    def visit():
        with CaptureQueriesContext(connection) as queries:
            page = text(client.get(player_page(club, "Jon M")))
        return page, len(queries)

    club.play(DRAW)
    _, at_first = visit()
    for name in ("Ann", "Bob", "Cat", "Dev", "Eve", "Flo", "Zed", "Zed"):
        club.play(DRAW.replace("Emrys", name))
    page, later = visit()
    assert "VP Zed 0 2 0 4–4 Ann" in page
    assert "2 more opponents" in page
    assert later == at_first


def test_a_very_long_record_counts_only_the_latest_games_and_says_so(club, client, monkeypatch):
    monkeypatch.setattr("encounters.presenters.track_record.GAMES_OF_HEAD_TO_HEAD", 2)
    club.play(DRAW.replace("Emrys", "Ann"))
    club.play("Lilith (Bob, #12) 1-1 Ramos (Jon M, #35), 25ss")
    assert "Head to head Against" in text(client.get(player_page(club, "Jon M")))
    club.play(DRAW)
    page = text(client.get(player_page(club, "Jon M")))
    assert "Head to head latest 2 games Against Won Drew Lost VP Bob 0 1 0 1–1 Emrys 0 1 0 2–2" in page
