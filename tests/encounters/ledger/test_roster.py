"""Retiring, merging, anonymising and deleting, given rows that were loaded before another change."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.refusal import Refusal
from encounters.ledger import land, people
from encounters.ledger.book import ReadOnlyBook
from encounters.rules.values import Act
from tests.support.club import GAME_1, MARCH_1, MARCH_8


def refusal_of(club, act, *arguments):
    with pytest.raises(Refusal) as raised, club.writing() as book:
        act(book, *arguments)
    return raised.value


def players(club, *names):
    return [club.campaign.players.get(name=name) for name in names]


def test_a_master_retires_once(club):
    ramos = club.masters["Ramos"]
    with club.writing() as book:
        people.retire(book, ramos, MARCH_1, None, None, "")
    assert refusal_of(club, people.retire, ramos, MARCH_8, Act.RELEASE, None, "").code == "master-retired"
    assert club.campaign.masters.get(name="Ramos").retired_on == MARCH_1


def test_only_a_retired_master_is_brought_back(club):
    ramos = club.masters["Ramos"]
    with club.writing() as book:
        people.retire(book, ramos, MARCH_1, None, None, "")
    retired = club.campaign.masters.get(name="Ramos")
    with club.writing() as book:
        people.bring_back(book, ramos)
    assert refusal_of(club, people.bring_back, retired).code == "not-retired"


@pytest.mark.parametrize("anonymised", ["Jon M", "Emrys"])
def test_a_merge_does_not_bring_back_an_anonymised_name(club, anonymised):
    club.both_games()
    jon, emrys = players(club, "Jon M", "Emrys")
    with club.writing() as book:
        people.anonymise(book, *players(club, anonymised))
    with club.writing() as book:
        people.merge(book, jon, emrys)
    assert anonymised not in str(list(club.campaign.players.values_list("name", "aliases")))
    assert not club.campaign.log.filter(summary__contains=anonymised).exists()


def test_two_merges_into_one_player_keep_both_names(club):
    club.both_games()
    merges = [players(club, "Jon M", "Sam"), players(club, "Emrys", "Sam")]
    for player, into in merges:
        with club.writing() as book:
            people.merge(book, player, into)
    assert club.campaign.players.get().aliases == "Jon M; Emrys"


def test_anonymising_takes_out_a_name_that_was_merged_in_meanwhile(club):
    club.both_games()
    (sam,) = players(club, "Sam")
    with club.writing() as book:
        people.merge(book, *players(club, "Emrys", "Sam"))
    with club.writing() as book:
        people.anonymise(book, sam)
    assert not club.campaign.log.filter(summary__contains="Emrys").exists()


def test_a_player_who_was_merged_away_is_not_found(club):
    club.both_games()
    jon, emrys = players(club, "Jon M", "Emrys")
    with club.writing() as book:
        people.merge(book, *players(club, "Jon M", "Sam"))
    assert refusal_of(club, people.anonymise, jon).code == "not-found"
    assert refusal_of(club, people.merge, jon, emrys).code == "not-found"
    assert refusal_of(club, people.merge, emrys, jon).code == "not-found"
    assert club.campaign.players.count() == 2


def test_checking_a_removal_only_reads_and_refuses_as_removing_does(club):
    club.play(GAME_1)
    book, territories = ReadOnlyBook(club.campaign), club.campaign.territories
    ramos, jon, staked = club.masters["Ramos"], *players(club, "Jon M"), territories.get(number=9)
    with CaptureQueriesContext(connection) as queries:
        people.check_removable(club.masters["Pandora"])
        land.check_removable(book, territories.get(number=12))
        with pytest.raises(Refusal) as of_master:
            people.check_removable(ramos)
        with pytest.raises(Refusal) as of_player:
            people.check_removable(jon)
        with pytest.raises(Refusal) as of_territory:
            land.check_removable(book, staked)
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert {raised.value.code for raised in (of_master, of_player, of_territory)} == {"has-history"}
    assert refusal_of(club, people.remove, ramos).message == of_master.value.message
    assert refusal_of(club, people.remove, jon).message == of_player.value.message
    assert refusal_of(club, land.remove, staked).message == of_territory.value.message
