"""The Organise page."""

import datetime as dt

from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters.ledger import waiting
from encounters.services import seasons
from tests.support.club import DRAW, GAME_2, Club, Tags, text
from tests.support.nights import do, give_players, plan, play_table


def unfolded(response):
    """The page above its folded lists of tools."""
    return text(response).partition("Set it up")[0]


def open_lists(response):
    return sum("open" in tag for tag in Tags(response).found)


def test_it_leads_with_what_is_next_and_folds_the_rest(club, organiser):
    give_players(club)
    club.play("Lilith (Sam, #12) 2-2 Ramos (Jon M, #35), 25ss")
    for weeks in (3, 2, 1):
        club.play(DRAW, club.campaign.today() - dt.timedelta(weeks=weeks))
    with club.writing() as book:
        waiting.keep(book, club.dated(GAME_2))
    night = plan(club, "Jon M", "Sam")
    page = organiser.get(club.url("organise"))
    for words in (
        "1 thing to settle",
        "Tonight",
        "1 of 1 result to come",
        "three nights: Sam.",
        "Yet to play: Alex.",
        "Pandora",
    ):
        assert words in unfolded(page)
    assert club.url("night-results", night.number).encode() in page.content
    assert open_lists(page) == 0

    play_table(club, night, 1)
    page = unfolded(organiser.get(club.url("organise")))
    assert "Every result is in" in page
    assert "Enter results" not in page


def test_last_nights_missing_results_come_before_the_next_night(club, organiser):
    give_players(club)
    plan(club, "Jon M", "Sam", days=-1)
    plan(club, "Jon M", "Sam", days=6, pair=False)
    before, _, after = unfolded(organiser.get(club.url("organise"))).partition("Next night")
    assert "Results missing" in before
    assert "No tables yet" in after


def test_a_campaign_with_no_land_held_opens_on_its_set_up(db, admin_client):
    page = admin_client.get(Club(opening={}).url("organise"))
    assert "Start with the Masters" in text(page)
    assert "Plan a night" not in text(page)
    assert open_lists(page) > 0


def test_a_closed_campaign_has_no_agenda(club, organiser):
    do(club, seasons.set_closed, closed=True)
    page = organiser.get(club.url("organise"))
    assert unfolded(page).endswith("This campaign is closed. You can still give awards. ")
    assert open_lists(page) == 1


def test_queries_do_not_grow_with_history(club, organiser):
    give_players(club)
    counts = []
    for weeks in (range(1, 4), range(4, 12)):
        for week in weeks:
            club.play(DRAW, plan(club, "Jon M", "Emrys", days=-7 * week).date)
        with CaptureQueriesContext(connection) as captured:
            organiser.get(club.url("organise"))
        counts.append(len(captured))
    assert counts[1] <= counts[0]
