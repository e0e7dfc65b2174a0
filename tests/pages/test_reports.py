import pytest
from django.test import Client

from tests.club import DRAW, GAME_1, GAME_2, OPENING, confirmed, text

SWAPPED = "von Schill (Emrys, #9) 1-3 Ramos (Jon M, #35), 25ss"


@pytest.fixture
def players(club, django_user_model):
    clients = []
    for name in ("Jon M", "Emrys", "Sam"):
        user = django_user_model.objects.create_user(name.split()[0].lower())
        club.campaign.memberships.create(
            user=user, role="player", player=club.campaign.players.create(name=name)
        )
        clients.append(Client())
        clients[-1].force_login(user)
    return clients


def report(client, club, line, date="2021-03-01"):
    return confirmed(client, club.url("record"), {"line": line, "date": date})


def confirmed_by(club, who):
    club.campaign.confirmation = who
    club.campaign.save()


def answer(client, club, index=0, **data):
    return text(
        client.post(club.url("answer", club.campaign.waiting.order_by("pk")[index].pk), data, follow=True)
    )


def confirm_all(organiser, club):
    return text(
        organiser.post(
            club.url("todo"), {"confirm": [game.pk for game in club.campaign.waiting.all()]}, follow=True
        )
    )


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
    queue = organiser.get(club.url("todo"))
    assert "Disputed: It was 3-2" in text(queue)
    assert not queue.context["queued"][0].is_ready


def test_two_reports_of_one_game_are_matched(club, players):
    confirmed_by(club, "opponent")
    report(players[0], club, GAME_1)
    report(players[1], club, SWAPPED)
    assert (club.games(), club.campaign.waiting.count()) == (1, 0)


def test_their_differences_are_shown_and_only_one_is_recorded(club, players, organiser):
    report(players[0], club, DRAW)
    report(players[1], club, "von Schill (Emrys, #9) 3-3 Ramos (Jon M, #35), 35ss")
    assert "Emrys's report differs in the size and score" in text(organiser.get(club.url("todo")))
    confirm_all(organiser, club)
    assert (club.games(), club.campaign.waiting.count()) == (1, 0)
