"""Challenges under house rules."""

import pytest
from django.test import Client

from campaign.refusal import Refusal
from encounters.discord.night_post import night_message
from encounters.ledger.cast import Cast
from encounters.presenters.challenge_opponents import Opponents
from encounters.presenters.moment import Moment
from encounters.rules.values import HouseRules
from encounters.services.challenges import Score, choose_stake_again, report_score
from tests.support.challenges import ORGANISER, accept, actor, agreed, as_shown, grant, send
from tests.support.club import Club, text
from tests.support.nights import do, give_players, plan

# Lilith and Pandora are landless, and the territories lie in a row.
ROW = "Ramos 1 2; von Schill 3 4; nobody 5 6"


def club_under(**rules):
    club = Club(ROW, "house", HouseRules(**rules), borders=[(number, number + 1) for number in range(1, 6)])
    give_players(club)
    return club


def offered(club, challenge, letter):
    shown = as_shown(challenge)
    return shown.offer_to(Moment.today(club.campaign), shown.sides["ab".index(letter)]).choices


def report(club, challenge):
    score = Score(3, 1, club.campaign.today(), 35)
    return do(club, report_score, number=challenge.number, actor=ORGANISER, score=score)


def opponents(club, player):
    found = Opponents(Moment.today(club.campaign), club.campaign.players.get(name=player)).all()
    return {each.player.name: each for each in found}


def test_a_stake_must_be_on_the_border_and_is_asked_for_again_when_it_leaves():
    club = club_under(borders=True)
    with pytest.raises(Refusal, match=r"#1 is not on Ramos's border with von Schill\. Ramos can stake #2"):
        send(club, "Jon M", 1, "Emrys")
    challenge = agreed(club, stake=2, their_stake=3)
    grant(club, 3, "Ramos")
    page = text(Client().get(challenge.get_absolute_url()))
    assert "can no longer stake #2 Place 2: it is not on the border with von Schill" in page
    assert "Jon M and Emrys must choose a stake again" in page
    assert offered(club, challenge, "a").land == [3]
    do(club, choose_stake_again, number=challenge.number, actor=actor(club, "Jon M"), letter="a", stake=3)
    assert not as_shown(challenge).sender.must_choose_again


def test_a_landless_masters_prize_is_seated_and_played_for():
    club = club_under(unclaimed="landless", underdog=1)
    challenge = agreed(club, "Sam", 5, "Jon M", 1)
    night = plan(club, "Sam", "Jon M")
    for page in (challenge, night):
        assert "names #5 Place 5 as a prize Underdog: 2 extra" in text(Client().get(page.get_absolute_url()))
    assert "naming #5 Place 5 as a prize" in text(Client().get(challenge.a_player.get_absolute_url()))
    assert "as a prize, with 2 extra soulstones against" in night_message(Cast(club.campaign), night)
    report(club, challenge)
    club.holds("Ramos 2; von Schill 3 4; Lilith 1 5; nobody 6")


def test_a_prize_that_is_taken_meanwhile_is_asked_for_again():
    club = club_under(unclaimed="landless")
    challenge = agreed(club, "Sam", 5, "Jon M", 1)
    grant(club, 5, "von Schill")
    sender = as_shown(challenge).sender
    assert (sender.must_choose_again, sender.why_lost) == (True, "von Schill holds it now")
    with pytest.raises(Refusal, match="Lilith does not hold #5"):
        report(club, challenge)
    grant(club, 6, "von Schill")
    assert as_shown(challenge).is_ready
    report(club, challenge)
    club.holds("Ramos 2; von Schill 3 4 5 6; Lilith 1")


def test_both_sides_cannot_name_one_prize():
    club = club_under(unclaimed="anyone")
    challenge = send(club, "Jon M", 5, "Emrys")
    assert offered(club, challenge, "b").prizes == [6]
    with pytest.raises(Refusal, match="#5 cannot be both sides' stake"):
        accept(club, challenge, 5)


def test_of_two_landless_masters_one_must_name_a_prize():
    club = club_under(unclaimed="landless")
    challenge = send(club, "Sam", None, "Alex")
    assert not offered(club, challenge, "b").nothing
    with pytest.raises(Refusal, match="can meet only over a prize"):
        accept(club, challenge, None)
    accept(club, challenge, 6)
    assert as_shown(challenge).is_ready


def test_the_list_says_why_each_would_be_a_game():
    club = club_under(friendlies=True, borders=True, underdog=1, last_stand=True)
    grant(club, 4, "Ramos")
    emrys = opponents(club, "Jon M")["Emrys"]
    assert "Shares a border with you." in emrys.reasons
    assert (
        emrys.terms
        == "Would make a last stand, so their land cannot be captured. They would get 2 extra soulstones."
    )
    alex = opponents(club, "Sam")["Alex"]
    assert (alex.obstacle, alex.reasons[-1]) == ("", "Both are landless, so it is a friendly.")
