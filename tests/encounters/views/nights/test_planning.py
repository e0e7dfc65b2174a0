import datetime as dt

import pytest

from encounters.services import roster
from tests.support.challenges import agreed
from tests.support.club import GAME_1, text
from tests.support.nights import attendee, do, give_players, plan, sitting_out, tables
from tests.support.pressing import press

FOUR = ["Jon M", "Emrys", "Sam", "Alex"]


def token(club, name):
    return f"p{club.campaign.players.get(name=name).number}"


def here(night):
    return {(str(each.player or ""), each.master.name) for each in night.attendance.all()}


def test_the_first_night_needs_no_players_and_one_press(club, organiser):
    answer = press(organiser.get(club.url("new-night")), "Save and pair").send(organiser)
    night = club.campaign.nights.get()
    assert (answer.url, night.date, night.soulstones) == (club.url("night", 1), club.campaign.today(), 50)
    assert set.union(*tables(night).values()) == set(club.masters)


def test_the_first_night_starts_from_the_last_day_of_games(club, organiser):
    club.play(GAME_1)
    press(organiser.get(club.url("new-night")), "Pair later").send(organiser)
    night = club.campaign.nights.get()
    assert (night.soulstones, tables(night)) == (25, {})
    assert here(night) == {("Jon M", "Ramos"), ("Emrys", "von Schill")}


@pytest.mark.parametrize(("last", "suggested"), [(0, 7), (3, 10), (-7, 0), (-8, 6), (-20, 1)])
def test_a_night_starts_from_last_time(club, organiser, last, suggested):
    give_players(club)
    before = plan(club, "Sam", "Mo:Lilith", "Jon M:Pandora", days=last, soulstones=40, notes="Old schemes")
    press(organiser.get(club.url("new-night")), "Save and pair").send(organiser)
    night = club.campaign.nights.get(number=2)
    assert (night.date - club.campaign.today()).days == suggested
    assert (night.soulstones, night.notes, here(night)) == (40, "", here(before))


def test_choosing_a_master_and_adding_a_player_who_has_none(club, organiser):
    give_players(club)
    club.campaign.masters.filter(name="Pandora").update(played_by=club.campaign.players.get(name="Sam"))
    mo = club.campaign.players.create(name="Mo")
    page = organiser.get(club.url("new-night"))
    typed = {"here": [token(club, "Sam")], f"master-{token(club, 'Sam')}": 4, "other_player": mo.number}
    refused = press(page, "Save and pair", typed).send(organiser)
    assert "Choose the Master that Mo brings." in text(refused)
    press(refused, "Save and pair", {"other_master": 1}).send(organiser)
    assert here(club.campaign.nights.get()) == {("Sam", "Pandora"), ("Mo", "Ramos")}


def test_a_player_whose_master_is_now_anothers_is_offered_the_one_they_last_played(club, organiser):
    club.play(GAME_1.replace("Jon M", "Mo"))
    give_players(club)
    plan(club, "Sam")
    press(organiser.get(club.url("new-night")), "Pair later", {"here": token(club, "Mo")}).send(organiser)
    assert here(club.campaign.nights.last()) == {("Mo", "Ramos")}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"date": "1066-10-14"}, "before 1970"),
        ({"date": "soon"}, "Enter a date like"),
        ({"soulstones": "0"}, "greater than or equal to 1"),
        ({"here": ["m1", "p99"]}, "no longer on this list"),
        ({"title": "x" * 101}, "100"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(club, organiser, typed, words):
    page = organiser.get(club.url("new-night"))
    answer = press(page, "Save and pair", {"notes": "Turf war", **typed}).send(organiser)
    assert words in text(answer)
    assert "Turf war" in text(answer)
    assert not club.campaign.nights.exists()


@pytest.fixture
def night(club):
    give_players(club)
    return plan(club, "Jon M", "Emrys")


def test_two_organisers_who_each_change_the_list_keep_both_changes(club, organiser, night):
    first, second = (organiser.get(club.url("night-people", 1)) for _ in range(2))
    press(first, "Save", {"here": [token(club, name) for name in ("Jon M", "Sam")]}).send(organiser)
    press(second, "Save", {"here": [token(club, name) for name in ("Jon M", "Emrys", "Alex")]}).send(
        organiser
    )
    assert (tables(night), sitting_out(night)) == ({1: {"Jon M", "Sam"}}, {"Alex": "odd"})


def test_two_organisers_who_change_one_person_are_told(club, organiser, night):
    first, second = (organiser.get(club.url("night-people", 1)) for _ in range(2))
    jon = club.campaign.players.get(name="Jon M").number
    press(first, "Save", {"other_player": jon, "other_master": 3}).send(organiser)
    refused = press(second, "Save", {"other_player": jon, "other_master": 4}).send(organiser)
    assert "Jon M now brings Lilith." in text(refused)
    assert ("Jon M", "Lilith") in here(night)
    press(refused, "Save").send(organiser)
    assert here(night) == {("Jon M", "Pandora"), ("Emrys", "von Schill")}


def test_someone_deleted_meanwhile_is_not_dropped_in_silence(club, organiser, night):
    ticked = [token(club, name) for name in ("Jon M", "Emrys", "Alex")]
    sending = press(organiser.get(club.url("night-people", 1)), "Save", {"here": ticked})
    do(club, roster.delete_player, player_id=club.campaign.players.get(name="Alex").pk)
    assert "no longer on this list" in text(sending.send(organiser))


def test_two_organisers_cannot_overwrite_the_details_or_delete_them_unseen(club, organiser, night):
    first, second = (organiser.get(club.url("edit-night", 1)) for _ in range(2))
    deleting = organiser.get(club.url("delete-night", 1))
    press(first, "Save", {"notes": "Turf war"}).send(organiser)
    assert "changed since" in text(press(second, "Save", {"title": "Final"}).send(organiser))
    assert "not deleted" in text(press(deleting, "Delete").send(organiser))
    assert club.campaign.nights.get().notes == "Turf war"


@pytest.mark.parametrize("button", ["Swap them", "Clear table 1", "Pair again"])
def test_two_organisers_cannot_overwrite_the_tables_unseen(club, organiser, button):
    give_players(club)
    night = plan(club, *FOUR)
    (first, _), (second, _) = tables(night).values()
    typed = {"first": attendee(night, first), "second": attendee(night, second)}
    mine, theirs = (organiser.get(club.url("night-tables", 1)) for _ in range(2))
    assert press(theirs, "Swap them", typed).send(organiser).status_code == 302
    swapped = list(night.tables.values())
    assert "have changed since" in text(press(mine, button, typed).send(organiser, follow=True))
    assert list(night.tables.values()) == swapped


def test_a_table_is_cleared_and_set_by_hand(club, organiser, night):
    page = press(organiser.get(club.url("night-tables", 1)), "Clear table 1").send(organiser, follow=True)
    assert sitting_out(night) == {"Jon M": "by-hand", "Emrys": "by-hand"}
    jon, emrys = attendee(night, "Jon M"), attendee(night, "Emrys")
    refused = press(page, "Seat them", {"first": jon, "second": jon}).send(organiser)
    assert "Choose two different people." in text(refused)
    press(refused, "Seat them", {"second": emrys}).send(organiser)
    assert (tables(night), sitting_out(night)) == ({1: {"Jon M", "Emrys"}}, {})


def test_a_date_that_may_be_a_slip_is_kept_with_a_warning(club, organiser, night):
    typed = {"date": night.date - dt.timedelta(365)}
    page = press(organiser.get(club.url("edit-night", 1)), "Save", typed).send(organiser, follow=True)
    assert "is in the past" in text(page)
    assert tables(night) == {1: {"Jon M", "Emrys"}}


def add_newcomer(club, organiser, night, typed):
    """Follows the link from the night's list, and returns the page that adding them leads to."""
    address = f"{club.url('add-player')}?night={night.number}"
    assert address in organiser.get(club.url("night-people", night.number)).content.decode()
    answer = press(organiser.get(address), "Add them", {"name": "Kit", **typed}).send(organiser)
    if answer.status_code == 200:
        answer = press(answer, "Add them").send(organiser)
    return organiser.get(answer.url)


def test_a_newcomer_is_led_back_to_the_night_with_a_foothold_to_stake_there(club, organiser):
    give_players(club)
    night = plan(club, *FOUR[:3], days=-1)
    page = add_newcomer(club, organiser, night, {"master": "typed", "master_name": "Wong", "territory": 35})
    assert "to put Kit on this night's list" in text(page)
    press(page, "Save").send(organiser)
    assert "Kit" in tables(night)[2]
    assert club.campaign.entries.get().date == night.date


def test_a_newcomer_who_shares_a_master_is_asked_which(club, organiser):
    give_players(club)
    night = plan(club, "Jon M", "Emrys")
    page = add_newcomer(
        club, organiser, night, {"master": club.masters["Lilith"].number, "if_taken": "share"}
    )
    assert "Choose the Master that Kit brings." in text(press(page, "Save").send(organiser))


@pytest.mark.parametrize("night", ["", "9", "new", "9" * 30])
def test_a_player_can_be_added_for_a_night_that_has_gone(club, organiser, night):
    page = organiser.get(club.url("add-player"), {"night": night})
    typed = {"name": "Kit", "master": club.masters["Lilith"].number}
    assert press(page, "Add them", typed).send(organiser).url == club.url("standings")


def test_organisers_are_told_of_a_challenge_that_came_after_pairing(club, organiser):
    give_players(club)
    night = plan(club, "Jon M", "Sam")
    page = organiser.get(club.url("night-people", 1))
    press(page, "Save", {"here": [token(club, name) for name in FOUR]}).send(organiser)
    agreed(club)
    told = "Jon M and Emrys have agreed a challenge, but are not at one table."
    assert told in text(organiser.get(night.get_absolute_url()))
    press(organiser.get(club.url("night-tables", 1)), "Pair again").send(organiser)
    assert {"Jon M", "Emrys"} in tables(night).values()
    assert told not in text(organiser.get(night.get_absolute_url()))
