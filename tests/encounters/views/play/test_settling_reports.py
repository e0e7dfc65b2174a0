"""What becomes of a report that is doubled, disputed, withdrawn or discarded."""

import pytest

from encounters.ledger import decrees, waiting
from encounters.rules.values import Act, Decree
from tests.support.club import DRAW, GAME_1, MARCH_8, text
from tests.support.database import everything_stored
from tests.support.pressing import press
from tests.support.reporting import answer, confirmed_by, report

OTHER_DRAW = "von Schill (Emrys, #9) 1-1 Ramos (Jon M, #35), 35ss"


@pytest.fixture
def two_reports(club, players):
    report(players[0], club, DRAW)
    report(players[1], club, OTHER_DRAW)
    return list(club.campaign.waiting.order_by("pk"))


def test_agreeing_asks_whether_ones_own_report_is_the_same_game(club, players, two_reports):
    assert "Same game as yours?" in text(players[1].get(club.url("mine")))
    assert "Say whether it is the same game" in answer(players[1], club)
    assert [game.agreed for game in club.campaign.waiting.all()] == [False, False]


@pytest.mark.parametrize(("is_same", "left"), [(True, 1), (False, 2)])
def test_ones_own_report_goes_only_if_it_is(club, players, two_reports, is_same, left):
    told = answer(players[1], club, same_as=two_reports[1].pk if is_same else 0)
    assert ("Your own report of it is withdrawn" in told, club.campaign.waiting.count()) == (is_same, left)


def test_a_matching_report_deletes_no_other(club, players, two_reports):
    again = players[1].post(club.url("record"), {"line": DRAW, "date": "2021-03-01", "preview": ""})
    press(again, "Send the report").send(players[1])
    assert [game.agreed for game in club.campaign.waiting.order_by("pk")] == [True, False]


def opened_by(organiser, club):
    page = organiser.get(f"{club.url('record')}?waiting={club.campaign.waiting.get().pk}")
    return press(page, "Preview").send(organiser)


def test_settling_a_report_that_was_confirmed_meanwhile_records_nothing_more(club, players, organiser):
    confirmed_by(club, "opponent")
    report(players[0], club, DRAW)
    page = opened_by(organiser, club)
    answer(players[1], club)
    assert "has just been recorded" in text(press(page, "Record it", {"rematch": "on"}).send(organiser))
    assert club.games() == 1


def test_a_dispute_is_shown_where_the_organiser_settles_it_even_if_it_comes_late(club, players, organiser):
    report(players[0], club, GAME_1)
    page = opened_by(organiser, club)
    answer(players[1], club, dispute="", note="It was 2-2")
    asked = press(page, "Record it").send(organiser)
    assert ("Disputed: It was 2-2" in text(asked), club.games()) == (True, 0)
    press(asked, "Record it").send(organiser)
    assert club.games() == 1


def test_a_dispute_outlives_withdrawing_and_sending_again(club, players, organiser):
    report(players[0], club, GAME_1)
    answer(players[1], club, dispute="", note="It was 2-2")
    confirmed_by(club, "nobody")
    for _ in range(2):
        answer(players[0], club, withdraw="")
        report(players[0], club, GAME_1.replace("25ss", "26ss"))
        assert "sent again. The dispute was: It was 2-2" in text(organiser.get(club.url("todo")))
    assert (club.games(), club.campaign.log.filter(action="dropped").count()) == (0, 1)
    assert "1 report for you to check" in text(players[1].get(club.url("overview")))
    answer(players[1], club)
    assert club.games() == 1


def discard(organiser, club, reason=""):
    organiser.post(club.url("discard", club.campaign.waiting.first().pk), {"reason": reason})


def test_a_discarded_report_is_logged_and_both_players_are_told(club, players, organiser):
    report(players[0], club, GAME_1)
    discard(organiser, club, "A friendly")
    assert "Discarded Jon M's report" in text(organiser.get(club.url("log")))
    assert "Discarded" not in organiser.get(club.url("feed")).content.decode()
    for player, is_told in zip(players, (True, True, False), strict=True):
        assert (
            f"{GAME_1} It does not count. Why: A friendly" in text(player.get(club.url("mine")))
        ) == is_told
        assert ("An organiser discarded 1 report" in text(player.get(club.url("overview")))) == is_told
    organiser.post(club.url("anonymise", club.campaign.players.get(name="Emrys").number))
    assert "Emrys" not in str(everything_stored())


@pytest.mark.parametrize("games", [1, 2])
def test_discarding_removes_every_player_that_was_added_for_it(club, organiser, games):
    with club.writing() as book:
        for line in (GAME_1, DRAW)[:games]:
            waiting.keep(book, club.dated(line))
    for _ in range(games):
        assert club.campaign.players.count() == 2
        discard(organiser, club)
    assert not club.campaign.players.exists()


def test_a_player_and_the_organiser_are_told_of_a_decree_that_overrides_the_report(club, players, organiser):
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.RELEASE, 9)], "Flooded")
    told = "decree 1 overrides this game"
    assert told in text(
        players[0].post(club.url("record"), {"line": GAME_1, "date": "2021-03-01", "preview": ""})
    )
    report(players[0], club, GAME_1)
    assert told in text(organiser.get(club.url("todo")))


def test_a_discarded_report_leaves_no_name_that_was_made_for_it(club, players, organiser):
    report(players[0], club, GAME_1.replace("Emrys", "Zed Realname"))
    discard(organiser, club)
    assert "von Schill (a new player, #9)" in text(players[0].get(club.url("mine")))
    assert "Zed" not in str(everything_stored())


def test_a_dispute_is_handed_on_once(club, players):
    confirmed_by(club, "opponent")
    report(players[0], club, GAME_1)
    answer(players[1], club, dispute="", note="It was 2-2")
    answer(players[0], club, withdraw="")
    report(players[0], club, DRAW)
    answer(players[1], club)
    asked = players[0].post(club.url("record"), {"line": GAME_1, "date": "2021-03-02", "preview": ""})
    press(asked, "Send the report", {"rematch": "on"}).send(players[0])
    assert club.campaign.waiting.get().dispute == ""


def test_a_report_that_an_organiser_keeps_waiting_keeps_its_dispute_and_its_player(club, players, organiser):
    report(players[0], club, GAME_1)
    answer(players[1], club, dispute="", note="It was 2-2")
    club.play("Lilith (Sam, #12) 3-1 von Schill (Emrys, #9), 25ss")
    press(opened_by(organiser, club), "Keep it as waiting").send(organiser)
    game = club.campaign.waiting.get()
    assert (game.dispute, game.reported_by.name) == ("It was 2-2", "Jon M")
