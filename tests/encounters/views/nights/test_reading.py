import datetime as dt

import icalendar
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.services.rows import Edit
from encounters.ledger import decrees
from encounters.rules.values import Act, Decree
from encounters.services import seasons
from encounters.services.night_attendance import set_attendance
from encounters.services.nights import save_night
from tests.support.club import DRAW, GAME_1, MARCH_8, text
from tests.support.nights import add_people, do, give_players, plan, play_table, seat_of

FOUR = ["Jon M", "Emrys", "Sam", "Alex"]
AWKWARD = "<b>A, B; C</b>\nEND:VEVENT"


@pytest.fixture(autouse=True)
def _usual_players(club):
    give_players(club)


def queries(client, address):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code == 200
    return len(captured)


def test_a_nights_page_shows_its_tables_who_sits_out_and_a_recap(club, client):
    night = plan(club, "Jon M", "Emrys", notes=AWKWARD)
    address = night.get_absolute_url()
    assert "Ramos · Jon M" in text(client.get(address))
    do(club, set_attendance, night_id=night.pk, here=[seat_of(club, who) for who in FOUR[:3]])
    assert "Sitting out Lilith · Sam There is an odd number of players." in text(client.get(address))
    game = play_table(club, night, 1)
    page = client.get(address)
    winner, loser = game.a_master, game.b_master
    assert f"1 game played. {winner} gained land. {loser} lost land." in text(page)
    assert f"Table 1 game 1 {winner} ({game.a_player}) beat" in text(page)
    assert b"<b>A, B" not in page.content
    assert b"<form" not in page.content


def test_a_game_that_had_no_table_is_shown_too(club, client):
    night = plan(club, "Sam", "Alex")
    club.play(DRAW, night.date)
    page = text(client.get(night.get_absolute_url()))
    assert "1 game played, and 1 to come. 2 territories were salted." in page
    assert "Also played that day game 1" in page


def test_a_table_that_has_become_illegal_says_why(club, client):
    night = plan(club, "Sam", "Alex")
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.RELEASE, 12)], "Flood")
    assert "Two landless Masters cannot meet." in text(client.get(night.get_absolute_url()))


def test_a_nights_queries_grow_with_neither_tables_nor_history(club, organiser):
    night = plan(club, *FOUR)
    # A night that moves no land is spared the map's query, so this game must move some.
    table = night.tables.exclude(b_master=club.masters["Pandora"]).first()
    assert play_table(club, night, table.number).changes.exists()
    few = queries(organiser, night.get_absolute_url())
    landless = add_people(club, 3)
    with club.writing() as book:
        grants = zip((9, 12, 35), (seat_of(club, who).master_id for who in landless), strict=True)
        decrees.issue(book, night.date, [Decree(Act.GRANT, *grant) for grant in grants], "Coup")
    for days in (-14, -7):
        plan(club, *FOUR, days=days)
    busy = plan(club, *landless, *FOUR, title="Busy")
    for number in (1, 2):
        play_table(club, busy, number)
    assert busy.tables.count() == 3
    assert queries(organiser, busy.get_absolute_url()) <= few


def test_the_overview_shows_the_next_night_and_otherwise_no_trace(club, client, organiser):
    plan(club, days=-1)
    unused = client.get(club.url("overview")).content
    assert b"next-night" not in unused
    assert b"nights.css" not in unused
    before = queries(organiser, club.url("overview"))
    plan(club, days=9)
    soon = plan(club, days=2, title="Semi-final")
    assert f"Next night: {soon.date:%a} {soon.date.day} {soon.date:%b} · 35 ss · Semi-final" in text(
        client.get(club.url("overview"))
    )
    assert queries(organiser, club.url("overview")) == before
    plan(club)
    assert "Tonight · 35 ss" in text(client.get(club.url("overview")))
    do(club, seasons.set_closed, closed=True)
    assert b"next-night" not in client.get(club.url("overview")).content


def test_the_list_puts_coming_nights_first(club, client):
    for days, title in ((-14, "Oldest"), (-7, "Old"), (14, "Far"), (7, "Near")):
        plan(club, days=days, title=title)
    page = text(client.get(club.url("nights")))
    places = [page.index(f"· {title} ") for title in ("Near", "Far", "Old", "Oldest")]
    assert places == sorted(places)


def test_the_print_pack_has_the_nights_tables_and_a_slip_for_each(club, client):
    assert "Table 1" not in text(client.get(club.url("print")))
    plan(club, *FOUR[:3], days=1, notes="Turf war")
    plan(club, days=8, notes="Ley lines")
    page = client.get(club.url("print"))
    for words in ("Turf war", "sits out. There is an odd number", "Table 1 · War"):
        assert words in text(page)
    assert page.content.count(b'class="slip"') == 8
    assert "Ley lines" in text(client.get(club.url("print"), {"night": 2}))


def test_the_calendar_keeps_text_whole_and_follows_a_night_that_moves(club, client):
    def events():
        answer = client.get(club.url("nights-ics"))
        assert answer["Content-Type"] == "text/calendar; charset=utf-8"
        return icalendar.Calendar.from_ical(answer.content).events

    assert events() == []
    night = plan(club, days=3, title="Åsa's; cup", notes=AWKWARD + r" C:\Notes")
    (event,) = events()
    assert (event.start, event.end) == (night.date, night.date + dt.timedelta(1))
    assert (event["summary"], event["url"]) == ("War: Åsa's; cup", "http://testserver/c/war/nights/1/")
    assert AWKWARD + r" C:\Notes" in event["description"].replace("\u2060", "")
    do(club, save_night, edit=Edit({"date": event.end}, night.pk))
    assert [(moved["uid"], moved.start) for moved in events()] == [(event["uid"], event.end)]
    do(club, seasons.set_closed, closed=True)
    assert events() == []


@pytest.mark.parametrize("here", [[1, 2, 3, 4], [1, 2, 3]])
def test_quick_pairings_redirect_to_an_address_that_holds_its_seats(club, client, here):
    address = client.get(club.url("pairings"), {"here": here}).url
    seats = client.get(address).context["seats"]
    assert sorted(master.number for master in seats if master) == here
    club.play(GAME_1)
    assert client.get(address).context["seats"] == seats


def test_an_organiser_is_led_to_the_results_once_the_night_has_come(club, client, organiser):
    tonight, coming = (plan(club, *FOUR, days=days).get_absolute_url() for days in (0, 7))
    results = club.url("night-results", 1).encode()
    assert results in organiser.get(tonight).content
    assert results not in client.get(tonight).content
    assert "Enter results" not in text(organiser.get(coming))
