"""A recap's page, its headline, and where else it is shown."""

import datetime as dt
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters import demo
from encounters.ledger import correct, decrees, people, proclamations
from encounters.presenters.recaps import recap as recap_module
from encounters.presenters.recaps import recap_of
from encounters.presenters.recaps.claims import Victory
from encounters.rules.values import Act, Decree, HouseRules
from territories.maps import store
from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_1, MARCH_8, REVERSED_1, Club, Tags, painted, text
from tests.support.nights import plan, play_table

MARCH_15 = dt.date(2021, 3, 15)
ROOMY = "Ramos 1 2 3 4 5 6; von Schill 7 8 9; Lilith 10 11 12"


def game(first, stake, score, second, other_stake):
    stakes = [f"#{each}" if each else "no stake" for each in (stake, other_stake)]
    return f"{first} (P, {stakes[0]}) {score} {second} (Q, {stakes[1]}), 25ss"


def page_of(client, club, day):
    return client.get(club.url("recap", str(day)))


def decree(club, day, *acts):
    with club.writing() as book:
        return proclamations.issue(book, day, acts, "Blight", None)


def test_it_tells_the_day(club, client):
    store.refresh(club.campaign)
    club.both_games()
    page = page_of(client, club, MARCH_8)
    words = text(page)
    assert (
        "Monday 8 March 2021 Lilith takes the lead from Ramos 1 game, and 1 territory changed hands." in words
    )
    assert "Lilith is the third Master to hold #9 M&SU Ridley Office." in words
    assert "#9 M&SU Ridley Office: to Lilith from Ramos." in words
    assert "Lilith Sam 2 Ramos Jon M 0 game 2" in words
    assert "Up 1 Lilith to 1st ▼Down 1 Ramos to 2nd" in words
    assert painted(page) == {9: ("Lilith", False)}
    assert {"rel": "prev", "href": club.url("recap", "2021-03-01")} in Tags(page).found


@pytest.mark.parametrize(
    ("lines", "headline"),
    [
        ([game("Lilith", 10, "2-1", "von Schill", 7)], "Lilith takes Place 7 from von Schill"),
        ([game("Lilith", 10, "2-1", "Pandora", 0)], "Lilith beats Pandora"),
        ([game("Lilith", 10, "2-2", "Pandora", 0)], "Lilith and Pandora fight to a draw"),
        ([game("Lilith", 10, "2-2", "von Schill", 7)], "Salt falls on two territories"),
        ([game("Lilith", 10, "7-0", "Pandora", 0)], "Lilith routs Pandora"),
        ([game("Lilith", 10, "1-2", "Pandora", 0)], "Pandora gains a foothold"),
        ([game("Lilith", 10, "2-1", "Ramos", 1)], "Lilith humbles the leader, Ramos"),
        ([game("Lilith", 10, "1-2", "Ramos", 1)], "Ramos pulls further ahead"),
        (
            [game("Lilith", 10, "2-1", "von Schill", n) for n in (7, 8)],
            "Lilith gains two territories in a day",
        ),
        ([game("Ramos", 1, "2-1", "von Schill", n) for n in (7, 8, 9)], "von Schill is swept off the map"),
        ([game("Lilith", 10, "2-1", "Ramos", n) for n in (1, 2)], "Lilith takes the lead from Ramos"),
        (
            [game("Lilith", 10, "2-1", "von Schill", 7), game("Lilith", 10, "2-1", "Ramos", 1)],
            "Lilith edges past Ramos",
        ),
        (
            [game("Pandora", n - 1, "2-1", "Ramos", n) for n in range(1, 5)],
            "Pandora leaps from 4th into the lead",
        ),
        ([game("Lilith", 10, "2-1", "Pandora", 0)] * 3, "Lilith makes it three wins from three"),
        (
            [game("Ramos", 1, "2-1", "von Schill" if n < 10 else "Lilith", n) for n in range(7, 13)],
            "Ramos wins the campaign",
        ),
    ],
)
def test_the_headline_follows_from_what_happened(db, lines, headline):
    club = Club(ROOMY)
    club.play(game("Ramos", 1, "1-0", "Pandora", 0))
    for line in lines:
        club.play(line, MARCH_8)
    assert str(recap_of(club.campaign, MARCH_8).headline) == headline


def test_a_first_foothold_is_told_from_a_return(club, client):
    club.play(GAME_1)
    club.play(game("von Schill", 0, "2-1", "Ramos", 9), MARCH_8)
    club.play(game("Pandora", 0, "2-1", "Ramos", 35), MARCH_8)
    words = text(page_of(client, club, MARCH_8))
    assert "Pandora has a first foothold, with #35 Broken Crypt." in words
    assert "von Schill is back on the map, with #9 M&SU Ridley Office." in words
    assert "Ramos is left landless." in words


def test_land_that_went_and_came_back_did_change_hands(club, client):
    club.play(GAME_1)
    club.play(game("von Schill", 0, "2-1", "Ramos", 9))
    assert "#9 M&SU Ridley Office: lost and regained by von Schill." in text(page_of(client, club, MARCH_1))


def test_it_follows_a_correction_and_tells_of_the_lapse(club, client):
    first, _ = club.both_games()
    assert "Ramos takes an early lead" in text(page_of(client, club, MARCH_1))
    with club.writing() as book:
        correct.amend(book, first, club.dated(REVERSED_1))
    assert "von Schill takes an early lead" in text(page_of(client, club, MARCH_1))
    words = text(page_of(client, club, MARCH_8))
    assert "1 game, and no land changed hands." in words
    assert "Ramos did not hold #9 M&SU Ridley Office at this point, so that stake lapsed." in words


def test_a_victory_that_was_undone_is_not_called_one(club, client):
    club.play(GAME_1)
    club.play(game("Ramos", 9, "2-0", "Lilith", 12))
    assert "Ramos wins the campaign" in text(page_of(client, club, MARCH_1))
    decree(club, MARCH_8, Decree(Act.SALT, 9))
    words = text(page_of(client, club, MARCH_1))
    assert "Ramos reaches the winning share" in words
    assert "wins the campaign" not in words


def test_it_tells_the_days_decrees_and_retirements(club, client):
    club.play(GAME_1)
    decree(club, MARCH_1, Decree(Act.SALT, 9), Decree(Act.SALT, 35))
    with club.writing() as book:
        people.retire(book, club.masters["Lilith"], MARCH_1, Act.RELEASE, None, "Moved away")
    words = text(page_of(client, club, MARCH_1))
    assert "#9 M&SU Ridley Office and #35 Broken Crypt are salted by decree." in words
    assert "Lilith retires, and their land is released." in words
    assert "#12 Hollow Marsh: unclaimed, after Lilith." in words
    assert "von Schill is left landless." in words


def test_a_day_with_no_game_that_counts_has_none_and_points_to_those_near_it(club, client):
    club.play(GAME_1)
    second = club.play(GAME_2, MARCH_8)
    decree(club, MARCH_8, Decree(Act.SALT, 12))
    with club.writing() as book:
        correct.void(book, second)
    page = page_of(client, club, MARCH_8)
    assert page.status_code == 404
    assert "No recap for 8 March 2021" in text(page)
    assert {"rel": "prev", "href": club.url("recap", "2021-03-01")} in Tags(page).found


@pytest.mark.parametrize("day", ["2021-02-30", "0000-01-01", "0001-01-01", "9999-12-31", "2021-3-1"])
def test_no_date_is_a_fault(club, client, day):
    club.play(GAME_1)
    assert client.get(f"{club.url('news')}{day}/").status_code == 404


def test_the_overview_has_the_latest_headline_whatever_was_decreed_since(club, client):
    assert b"latest-headline" not in client.get(club.url("overview")).content
    club.both_games()
    for act in (Act.SALT, Act.UNSALT) * 3:
        decree(club, MARCH_15, Decree(act, 12))
    page = client.get(club.url("overview"))
    assert "Latest results Lilith takes the lead from Ramos decree 6" in text(page)
    assert len(page.context["latest"]) == 5
    assert {"href": club.url("recap", "2021-03-08")} in Tags(page).found


def test_a_very_long_day_is_cut_short(club, client, monkeypatch):
    monkeypatch.setattr(recap_module, "MOST_RESULTS", 2)
    monkeypatch.setattr(recap_module, "MOST_FOR_THE_FRONT_PAGE", 5)
    for _ in range(6):
        club.play(DRAW)
    assert "The history has 4 more." in text(page_of(client, club, MARCH_1))
    page = client.get(club.url("overview"))
    assert (page.context["recap"], len(page.context["latest"])) == (None, 5)


def test_a_nights_page_has_the_recap_of_its_date(club, client):
    night = plan(club, "Jon M:Ramos", "Emrys:von Schill")
    assert "The recap" not in text(client.get(night.get_absolute_url()))
    winner = play_table(club, night, 1).a_master
    page = client.get(night.get_absolute_url())
    assert f"The recap {winner} takes an early lead" in text(page)
    assert {"href": club.url("recap", str(night.date))} in Tags(page).found


def test_the_queries_do_not_grow_with_the_ledger(db, client):
    club = Club(ROOMY)
    won, lost = game("Lilith", 10, "2-1", "von Schill", 7), game("Lilith", 7, "1-2", "von Schill", 8)

    def queries_after(days, start):
        dates = [start + dt.timedelta(day) for day in range(days)]
        with club.writing() as book:
            demo.play(book, [club.dated(line, date) for date in dates for line in (won, lost)])
        with CaptureQueriesContext(connection) as captured:
            assert page_of(client, club, dates[-1]).status_code == 200
        return len(captured)

    assert queries_after(3, MARCH_1) == queries_after(40, MARCH_8)


@pytest.mark.parametrize(("at_first", "later"), [(100, 60), (60, 100), (60, None)])
def test_the_overviews_headline_goes_by_the_rules_of_its_day(club, client, at_first, later):
    with club.writing() as book:
        decrees.set_starting_rules(book, HouseRules(winning_share=Decimal(at_first)), "To start")
    club.play(GAME_1)
    if later:
        with club.writing() as book:
            decrees.issue(book, MARCH_8, [HouseRules(winning_share=Decimal(later))], "Second thoughts")
    lead = client.get(club.url("overview")).context["recap"].lead
    assert lead == recap_of(club.campaign, MARCH_1).lead
    assert isinstance(lead, Victory) == (at_first == 60)
