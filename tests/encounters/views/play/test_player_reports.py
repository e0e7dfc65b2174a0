from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_8, OPENING, confirmed, text
from tests.support.reporting import answer, confirm_all, confirmed_by, report

SWAPPED = "von Schill (Emrys, #9) 1-3 Ramos (Jon M, #35), 25ss"


def test_a_report_changes_nothing_until_an_organiser_confirms_it(club, players, organiser):
    report(players[0], club, GAME_1)
    assert "1 report for you to check" in text(players[1].get(club.url("overview")))
    answer(players[1], club)
    club.holds(OPENING)
    assert "both players agree" in text(organiser.get(club.url("todo")))
    assert "Recorded game 1" in confirm_all(organiser, club)
    club.holds("Ramos 9 35; Lilith 12")
    assert "Reported by Jon M" in text(organiser.get(club.url("encounter", 1)))


def test_only_ones_own_game_can_be_reported_and_a_refusal_keeps_it(club, players):
    for client, line, message in (
        (players[2], GAME_1, "only your own games"),
        (players[0], GAME_2, "does not hold #9"),
        (players[0], GAME_1.replace("von Schill", "Ramos"), "both sides"),
    ):
        refused = report(client, club, line)
        assert message in text(refused)
        assert line in refused.content.decode()
    assert not club.campaign.waiting.exists()


def test_only_the_opponent_can_confirm(club, players):
    confirmed_by(club, "opponent")
    report(players[0], club, GAME_1)
    for client in (players[0], players[2]):
        assert "Only the opponent" in answer(client, club)
    assert "recorded as game 1" in answer(players[1], club)


def test_with_nobody_to_confirm_it_counts_at_once_unless_a_stake_would_lapse(club, players):
    confirmed_by(club, "nobody")
    report(players[0], club, GAME_1, "2021-03-08")
    report(players[2], club, "Lilith (Sam, #12) 4-0 von Schill (Emrys, #9), 25ss")
    club.holds("Ramos 9 35; Lilith 12")
    assert club.campaign.waiting.count() == 1


def test_a_report_waits_for_the_one_that_it_depends_on(club, players):
    confirmed_by(club, "opponent")
    report(players[0], club, GAME_1)
    report(players[2], club, GAME_2)
    assert "waits for it" in answer(players[0], club, 1)
    club.holds(OPENING)
    answer(players[1], club)
    club.holds("Ramos 35; Lilith 9 12")


def test_it_is_checked_again_when_it_is_confirmed(club, players, organiser):
    report(players[0], club, GAME_1)
    club.play("Lilith (Sam, #12) 4-0 von Schill (Emrys, #9), 25ss")
    assert "von Schill does not hold #9" in confirm_all(organiser, club)
    assert club.games() == 1


def test_a_game_that_the_organiser_has_recorded_is_not_confirmed_twice(club, players, organiser):
    report(players[0], club, DRAW)
    club.play(DRAW)
    assert "It repeats game 1" in confirm_all(organiser, club)
    assert club.games() == 1


def test_a_dispute_reaches_the_organiser(club, players, organiser):
    confirmed_by(club, "opponent")
    report(players[0], club, GAME_1)
    assert "Say what is wrong" in answer(players[1], club, dispute="")
    answer(players[1], club, dispute="", note="It was 3-2")
    page = organiser.get(club.url("todo"))
    assert "Disputed: It was 3-2" in text(page)
    assert not page.context["waiting_games"][0].is_ready


def test_two_reports_of_one_game_are_matched(club, players):
    confirmed_by(club, "opponent")
    report(players[0], club, GAME_1)
    report(players[1], club, SWAPPED)
    assert (club.games(), club.campaign.waiting.count()) == (1, 0)


OTHER_DRAW = "von Schill (Emrys, #9) 3-3 Ramos (Jon M, #35), 35ss"


def test_their_differences_are_shown_and_the_other_is_not_recorded_too(club, players, organiser):
    confirmed_by(club, "opponent")
    report(players[0], club, DRAW)
    report(players[1], club, OTHER_DRAW)
    assert "Emrys's report differs in the size and score" in text(organiser.get(club.url("todo")))
    answer(players[1], club, same_as=club.campaign.waiting.last().pk)
    assert (club.games(), club.campaign.waiting.count()) == (1, 0)


def test_reports_that_differ_in_stake_and_score_are_still_matched(club, players, organiser):
    confirmed_by(club, "opponent")
    club.play("Ramos (Jon M, #35) 1-0 Lilith (Sam, #12), 25ss")
    report(players[0], club, DRAW)
    report(players[1], club, "von Schill (Emrys, #9) 5-3 Ramos (Jon M, #12), 25ss")
    assert [each.is_ready for each in organiser.get(club.url("todo")).context["waiting_games"]] == [
        False,
        False,
    ]
    answer(players[1], club, same_as=0)
    assert "Game 2 may be this same game" in answer(players[0], club)
    assert club.games() == 2


def test_a_second_account_of_a_recorded_game_is_asked_about(club, players):
    confirmed_by(club, "nobody")
    report(players[0], club, DRAW)
    assert "game 1 (which differs in the size and score)" in text(report(players[1], club, OTHER_DRAW))
    assert club.games() == 1


def test_two_real_games_of_one_night_are_both_recorded(club, players, organiser):
    report(players[0], club, GAME_1)
    report(players[1], club, "von Schill (Emrys) 4-0 Ramos (Jon M, #35), 50ss")
    confirm_all(organiser, club)
    club.holds("Ramos 9; von Schill 35; Lilith 12")


def test_confirming_never_makes_a_stake_lapse_or_overrides_a_new_dispute(club, players, organiser):
    report(players[0], club, DRAW)
    loaded = {"confirm": organiser.get(club.url("todo")).context["waiting_games"][0].tick}
    answer(players[1], club, dispute="", note="No")
    organiser.post(club.url("todo"), loaded)
    assert club.games() == 0
    club.campaign.waiting.all().delete()
    club.play("von Schill (Emrys, #9) 1-1 Lilith (Sam, #12), 25ss", MARCH_8)
    report(players[0], club, GAME_1)
    assert "staked later, in game 1" in confirm_all(organiser, club)
    assert (club.games(), club.lapsed()) == (1, set())


def test_owning_up_to_one_repeat_does_not_excuse_the_next(club, players, organiser):
    club.play(DRAW)
    confirmed(players[0], club.url("record"), {"line": DRAW, "date": "2021-03-01", "rematch": "on"})
    assert organiser.get(club.url("todo")).context["waiting_games"][0].is_ready
    club.play(DRAW)
    assert "It repeats game 2" in confirm_all(organiser, club)


def test_a_withdrawn_report_leaves_no_new_player(club, players):
    report(players[0], club, GAME_1.replace("Emrys", "Typo"))
    answer(players[0], club, withdraw="")
    assert club.campaign.players.count() == 3
