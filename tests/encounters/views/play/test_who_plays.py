"""Filling in a Master or a player from the other, and asking about a name that is nearly a known one."""

import pytest

from encounters.models import Sheet
from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_8, Tags, text
from tests.support.forms import FORM
from tests.support.pressing import press

PEOPLE = ("a_master", "a_player", "b_master", "b_player")


@pytest.fixture
def usual(club, players):
    for master, player in (("Ramos", "Jon M"), ("von Schill", "Emrys")):
        club.masters[master].played_by = club.campaign.players.get(name=player)
        club.masters[master].save()


def people(page):
    form = page.context["form"]
    return [str(form[name].value() or "") for name in PEOPLE]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ({"a_master": 1, "b_player": "emrys"}, ["1", "Jon M", "2", "emrys"]),
        ({"a_master": 1, "a_player": "Sam", "b_master": 3}, ["1", "Sam", "3", ""]),
        ({"a_master": 99, "b_player": "Nobody"}, ["99", "", "", "Nobody"]),
    ],
)
def test_either_fills_in_the_other_and_replaces_nothing(club, usual, organiser, given, shown):
    assert people(organiser.get(club.url("record"), given)) == shown
    assert people(organiser.post(club.url("record"), given)) == shown


def test_whoever_played_a_master_last_is_filled_in_and_two_masters_are_no_guess(club, usual, organiser):
    club.play("Lilith (Sam, #12) 1-0 Pandora (Alex, landless), 25ss")
    assert people(organiser.get(club.url("record"), {"a_master": 3, "b_player": "Alex"})) == [
        "3",
        "Sam",
        "4",
        "Alex",
    ]
    club.play("Lilith (Alex, #12) 1-1 Ramos (Sam, #35), 25ss")
    assert people(organiser.get(club.url("record"), {"a_master": 1, "b_player": "Alex"})) == [
        "1",
        "Jon M",
        "",
        "Alex",
    ]


def test_a_reporter_takes_the_side_of_their_own_master(club, usual, players):
    assert people(players[1].get(club.url("record"))) == ["2", "Emrys", "", ""]
    assert people(players[1].get(club.url("record"), {"a_master": 1, "b_master": 2})) == [
        "1",
        "Jon M",
        "2",
        "Emrys",
    ]


def test_the_card_and_its_sheet_carry_the_players(club, usual, client):
    card = client.get(club.url("card"), {"a_player": "Jon M", "b_master": 2, "b_player": "Sam"})
    assert "Ramos · Jon M stakes" in text(card)
    sheet = press(card, "Open a game sheet").send(client).url
    finish = press(client.get(f"{sheet}?step=finish"), "Done").data
    assert (finish["a_player"], finish["b_player"]) == (["Jon M"], ["Sam"])
    assert "Jon M" not in str(Sheet.objects.get().start)


def test_the_card_ticks_no_stake_and_its_sheet_needs_one(club, client):
    club.play(GAME_1)
    card = client.get(club.url("card"), {"a_master": 1, "b_master": 3})
    assert not any("checked" in tag for tag in Tags(card).found)
    assert "Choose a stake for Ramos and Lilith" in text(card)
    main = next(tag for tag in Tags(card).found if "formaction" in tag and "class" not in tag)
    assert main["formaction"] == club.url("record")
    assert "Choose what Ramos stakes" in text(press(card, "Open a game sheet").send(client, follow=True))
    assert not Sheet.objects.exists()


@pytest.mark.parametrize(
    ("query", "is_open"),
    [
        ({}, False),
        ({"soulstones": 50, "conceded": "", "notes": ""}, False),
        ({"date": "2021-03-01"}, True),
        ({"date": "soon"}, True),
        ({"soulstones": 35}, True),
        ({"conceded": "a"}, True),
        ({"notes": "Late"}, True),
    ],
)
def test_the_rare_fields_are_open_when_they_hold_something(club, organiser, query, is_open):
    (fold,) = (
        tag for tag in Tags(organiser.get(club.url("record"), query)).found if tag.get("class") == "rare"
    )
    assert ("open" in fold) == is_open


def test_a_score_too_high_for_the_buttons_survives_an_amendment(club, organiser):
    club.play(GAME_1.replace("3-1", "23-0"))
    press(organiser.get(club.url("amend-encounter", 1)), "Save the correction", {"notes": "Big"}).send(
        organiser
    )
    assert (club.game(1).a_vp, club.game(1).b_vp, club.game(1).notes) == (23, 0, "Big")


@pytest.mark.parametrize(("answer", "players_made"), [("Jon M", 0), ("Jon", 1)])
@pytest.mark.parametrize("door", ["form", "line", "amend", "report"])
def test_a_near_name_is_asked_about(club, players, organiser, door, answer, players_made):
    client, address, button, typed = organiser, club.url("record"), "Record it", FORM | {"a_player": "Jon"}
    if door == "line":
        typed = {"line": GAME_1.replace("Jon M", "Jon"), "date": "2021-03-01"}
    elif door == "amend":
        club.play(DRAW)
        address, button = club.url("amend-encounter", 1), "Save the correction"
    elif door == "report":
        client, button = players[1], "Send the report"
    asked = press(client.post(address, typed), button).send(client)
    assert "Who is Jon? I meant Jon M Jon is a new player" in text(asked)
    assert club.campaign.players.count() == 3
    press(press(asked, "Preview", {"meant-jon": answer}).send(client), button).send(client)
    games = club.campaign.waiting if door == "report" else club.campaign.entries
    assert (games.get().a_player.name, games.get().a_vp) == (answer, 3)
    assert club.campaign.players.count() == 3 + players_made


def test_a_game_that_is_kept_waiting_is_asked_about_too(club, players, organiser):
    early = {"line": GAME_2.replace("Jon M", "Jon"), "date": MARCH_8, "wait": 1}
    asked = organiser.post(club.url("record"), early)
    assert not club.campaign.waiting.exists()
    press(asked, "Keep it as waiting", {"meant-jon": "Jon M"}).send(organiser)
    assert club.campaign.waiting.get().a_player.name == "Jon M"


def test_a_sheets_finish_asks_only_those_who_may_see_the_campaign(club, players, client):
    def finish():
        sheet = players[0].post(club.url("new-sheet"), {"a_master": 1, "b_master": 2}).url
        form = client.get(f"{sheet}?step=finish")
        return press(form, "Done", {"a_player": "Jon", "b_player": "Emrys"}).send(client, follow=True)

    assert "Ramos (Jon M, #35)" in text(
        press(finish(), "Done", {"meant-jon": "Jon M"}).send(client, follow=True)
    )
    club.campaign.visibility = "members"
    club.campaign.save()
    assert "Ramos (Jon, #35)" in text(finish())
