"""The screen that takes a night's results, pressed as a browser without scripts would."""

import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.club import DRAW, MARCH_1, MARCH_8, Club, text
from tests.support.pressing import press
from tests.support.tables import night_of

OPENING = "Ramos 35 36; von Schill 9; Lilith 12; Pandora 14"
ONE = {"t1-a_stake": "35", "t1-a_vp": "3", "t1-b_stake": "9", "t1-b_vp": "1"}
TWO = {"t2-a_stake": "12", "t2-a_vp": "0", "t2-b_stake": "14", "t2-b_vp": "2"}
ALL = "Record all with a score"


@pytest.fixture
def club(db):
    return Club(OPENING)


@pytest.fixture
def night(club):
    return night_of(club, "Ramos/Jon M v von Schill/Emrys", "Lilith/Sam v Pandora/Priya")


@pytest.fixture
def screen(club, night, organiser):
    return organiser.get(club.url("night-results", 1))


@pytest.fixture
def send(organiser):
    return lambda page, button, taps=None: press(page, button, taps).send(organiser, follow=True)


def test_a_table_needs_only_stakes_and_scores(club, night, screen, send):
    assert "Still to come: tables 1 2" in text(screen)
    after = send(screen, "Record table 1", ONE)
    assert "Ramos (Jon M) beat von Schill (Emrys) 3–1 in a 35-soulstone game. Ramos takes #9" in text(after)
    assert "Still to come: table 2" in text(after)
    assert (club.game(1).date, night.tables.first().entry) == (MARCH_1, club.game(1))
    assert "Every result is in" in text(send(after, "Record table 2", TWO))
    club.holds("Ramos 9 35 36; Pandora 12 14")


def test_what_was_tapped_for_other_tables_is_kept_even_by_a_second_sending(club, screen, organiser, send):
    tapped = press(screen, "Record table 1", ONE | TWO)
    tapped.send(organiser)
    again = tapped.send(organiser, follow=True)
    assert club.games() == 1
    send(again, "Record table 2")
    club.holds("Ramos 9 35 36; Pandora 12 14")


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ({"t1-a_stake": "12"}, "Ramos does not hold #12"),
        ({"t1-a_stake": []}, "Choose what Ramos staked"),
        ({"t1-a_stake": "other"}, "Choose a stake from the list"),
        ({"t1-a_vp": []}, "Give the score"),
        ({"t1-a_vp": "other", "t1-a_vp_other": "lots"}, "Enter a whole number"),
        ({"t1-meant-jonm": "x\x07"}, "control character"),
    ],
)
def test_one_bad_table_holds_up_no_other(club, screen, send, fault, told):
    after = send(screen, ALL, ONE | TWO | fault)
    assert told in text(after)
    club.holds("Ramos 35 36; von Schill 9; Pandora 12 14")
    assert press(after, ALL).data["t1-b_vp"] == ["1"]


def test_a_concession_a_high_score_a_stand_in_and_another_size(club, night, screen, send):
    rare = {"t1-conceded": "a", "t1-a_vp": "other", "t1-a_vp_other": "14", "t1-b_player": "sam"}
    after = send(screen, "Record table 1", ONE | rare | {"t1-soulstones": "50"})
    assert "von Schill (Sam) beat Ramos (Jon M), who conceded at 1–14, in a 50-soulstone" in text(after)


def test_agreed_stakes_are_filled_in_while_they_are_held(club, night, organiser):
    land = club.campaign.territories
    night.tables.filter(number=1).update(a_stake=land.get(number=36), b_stake=land.get(number=12))
    page = organiser.get(club.url("night-results", 1))
    stakes = {name: value for name, value in press(page, ALL).data.items() if name.endswith("stake")}
    assert stakes == {"t1-a_stake": ["36"]}
    assert "#12 was agreed, but von Schill no longer holds it" in text(page)


def test_two_organisers_side_by_side(club, screen, send):
    send(screen, "Record table 1", ONE)
    assert "Yours was not stored" not in text(send(screen, "Record table 1", ONE))
    differing = send(screen, ALL, ONE | TWO | {"t1-b_vp": "5"})
    assert "with another result. Yours was not stored" in text(differing)
    club.holds("Ramos 9 35 36; Pandora 12 14")


def test_a_score_is_never_given_to_people_who_sat_down_since(club, night, screen, send):
    night.tables.filter(number=1).update(a_player=club.campaign.players.get(name="Sam"))
    night.tables.filter(number=2).delete()
    after = send(screen, ALL, ONE | TWO)
    assert "Other people sit here now" in text(after)
    assert "Table 2 was cleared meanwhile" in text(after)
    assert (club.games(), "t1-a_vp" in press(after, ALL).data) == (0, False)


def test_a_near_name_and_a_repeat_are_asked_about(club, night, screen, send):
    club.play(DRAW, MARCH_1 - dt.timedelta(days=1))
    asked = send(screen, ALL, ONE | TWO | {"t1-a_vp": "2", "t1-b_vp": "2", "t2-a_player": "Jon"})
    assert "This looks like game 1, a day apart" in text(asked)
    assert "Who is Jon?" in text(asked)
    asked = send(asked, ALL)
    assert club.games() == 1
    send(asked, ALL, {"t1-rematch": "on", "t2-meant-jon": "Jon M"})
    assert (club.games(), club.game(3).a_player.name, club.campaign.players.count()) == (3, "Jon M", 4)


def test_a_late_result_that_makes_a_later_stake_lapse_is_shown_first(club, screen, send):
    club.play("von Schill (Emrys, #9) 4-0 Lilith (Sam, #12), 25ss", MARCH_8)
    asked = send(screen, "Record table 1", ONE)
    assert (club.games(), "lapses" in text(asked)) == (1, True)
    send(asked, "Record table 1")
    assert club.lapsed()


def test_a_live_preview_gives_the_receipt_and_stores_nothing(club, screen, organiser):
    preview = press(screen, "Record table 1", ONE | TWO).send(organiser, headers={"HX-Request": "true"})
    assert text(preview) == "Ramos takes #9 M&SU Ridley Office from von Schill."
    assert club.games() == 0


def test_a_live_preview_asks_for_a_stake_only_once_both_scores_are_in(screen, organiser):
    for taps, said in (
        ({"t1-a_vp": "3"}, ""),
        ({"t1-a_vp": "3", "t1-b_vp": "1"}, "Choose what Ramos staked."),
    ):
        pressed = press(screen, "Record table 1", {"t1-b_stake": "9"} | taps)
        assert text(pressed.send(organiser, headers={"HX-Request": "true"})) == said


def test_the_record_form_starts_at_tonights_size(club, organiser):
    club.play("Ramos (Jon M, #35) 3-1 von Schill (Emrys, #9), 25ss")
    night_of(club, "Lilith/Sam v Pandora/Priya", date=club.campaign.today() + dt.timedelta(7))
    assert "today, 25ss" in text(organiser.get(club.url("record")))
    night_of(club, "Lilith/Sam v Pandora/Priya", date=club.campaign.today())
    assert "today, 35ss" in text(organiser.get(club.url("record")))


def test_a_table_with_no_player_asks_for_one(club, night, organiser, send):
    night.tables.filter(number=1).update(a_player=None)
    asked = send(organiser.get(club.url("night-results", 1)), "Record table 1", ONE)
    assert "Say who played Ramos" in text(asked)
    send(asked, "Record table 1", {"t1-a_player": "Jon M"})
    assert club.games() == 1


def test_a_night_to_come_takes_no_results(club, night, screen, organiser, send):
    night.date = club.campaign.today() + dt.timedelta(days=3)
    night.save()
    assert "Its results can be entered from that day" in text(send(screen, ALL, ONE))
    assert club.games() == 0


def test_its_queries_do_not_grow_with_the_tables(club, night, screen, organiser, send):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            organiser.get(club.url("night-results", 1))
        return len(captured)

    send(screen, ALL, ONE)
    few = queries()
    for number in range(3, 9):
        night.tables.create(number=number, a_master=club.masters["Ramos"], b_master=club.masters["Lilith"])
    send(screen, ALL, TWO)
    assert queries() == few
