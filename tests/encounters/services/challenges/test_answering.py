"""Sending a challenge, answering it, and choosing a stake again."""

import pytest

from campaign.refusal import Refusal
from encounters.rules.values import HouseRules
from encounters.services import challenges, seasons
from encounters.services.decrees import change_rules
from encounters.services.ledger_change import NO_TERMS
from tests.support.challenges import ORGANISER, accept, actor, age, agreed, as_shown, grant, send
from tests.support.nights import add_people, do


def stakes(challenge):
    return [side.stake and side.stake.number for side in as_shown(challenge).sides]


def test_an_accepted_challenge_has_both_stakes_and_moves_no_land(club):
    before = club.holdings()
    challenge = send(club, "Jon M", 35, "Emrys")
    assert (as_shown(challenge).status, stakes(challenge)) == ("sent", [35, None])
    accept(club, challenge, 9)
    assert (as_shown(challenge).is_ready, stakes(challenge)) == (True, [35, 9])
    assert club.holdings() == before


@pytest.mark.parametrize(
    ("sender", "stake", "receiver", "code", "words"),
    [
        ("Jon M", 12, "Emrys", "stake-not-held", "Ramos does not hold #12"),
        ("Jon M", None, "Emrys", "stake-missing", "#35"),
        ("Jon M", 77, "Emrys", "unknown-territory", "#77"),
        ("Jon M", 35, "Emrys:Ramos", "same-master", "Ramos"),
        ("Jon M", 35, "Jon M:Lilith", "same-player", "cannot challenge yourself"),
        ("Alex", None, "Player 1", "both-landless", "landless"),
        ("Alex", 35, "Emrys", "stake-not-held", "Pandora does not hold #35"),
    ],
)
def test_what_the_rules_forbid_is_refused_in_their_words(club, sender, stake, receiver, code, words):
    add_people(club, 1)
    with pytest.raises(Refusal, match=words) as refused:
        send(club, sender, stake, receiver)
    assert (refused.value.code, club.campaign.challenges.count()) == (code, 0)


@pytest.mark.parametrize("size", [0, 10_000])
def test_an_impossible_size_is_refused(club, size):
    with pytest.raises(Refusal) as refused:
        send(club, "Jon M", 35, "Emrys", soulstones=size)
    assert refused.value.field == "soulstones"


def test_an_answer_is_held_to_the_rules_too(club):
    challenge = send(club, "Jon M", 35, "Emrys")
    with pytest.raises(Refusal, match="von Schill does not hold #35"):
        accept(club, challenge, 35)
    assert as_shown(challenge).status == "sent"


def test_a_won_or_closed_campaign_takes_no_challenge(club):
    challenge = send(club, "Jon M", 35, "Emrys")
    for territory in (9, 12):
        grant(club, territory, "Ramos")
    with pytest.raises(Refusal) as refused:
        send(club, "Jon M", 35, "Sam")
    assert (refused.value.code, as_shown(challenge).obstacle) == ("campaign-won", refused.value.message)
    do(club, seasons.set_closed, closed=True)
    with pytest.raises(Refusal, match="is closed"):
        accept(club, challenge, None)
    assert as_shown(challenge).status == "cancelled"


def test_two_players_have_one_open_challenge_at_a_time(club):
    first = send(club, "Jon M", 35, "Emrys")
    with pytest.raises(Refusal, match="already have an open challenge"):
        send(club, "Emrys", 9, "Jon M")
    do(club, challenges.decline_challenge, number=first.number, actor=actor(club, "Emrys"))
    assert (as_shown(first).summary, send(club, "Emrys", 9, "Jon M").number) == ("Emrys declined it.", 2)


def test_a_player_has_at_most_ten_open(club):
    *ten, another = add_people(club, 11)
    first, *_ = (send(club, "Jon M", 35, name) for name in ten)
    with pytest.raises(Refusal, match="You have 10 open challenges"):
        send(club, "Jon M", 35, another)
    with pytest.raises(Refusal, match="Jon M has 10 open challenges"):
        send(club, another, None, "Jon M")
    age(first, 15)
    assert send(club, another, None, "Jon M").number == 11


def test_only_an_unanswered_challenge_expires(club):
    unanswered, accepted = send(club, "Sam", 12, "Alex"), agreed(club)
    age(unanswered, 14)
    assert as_shown(unanswered).status == "sent"
    age(unanswered, 1)
    age(accepted, 100)
    with pytest.raises(Refusal, match="It expired"):
        accept(club, unanswered, None)
    assert list(club.campaign.challenges.open(club.campaign.today())) == [accepted]


def test_an_organiser_answers_only_for_a_player_with_no_account(club, django_user_model):
    challenge = send(club, "Jon M", 35, "Emrys")
    user = django_user_model.objects.create_user("emrys")
    member = club.campaign.memberships.create(user=user, player=challenge.b_player)
    for who in (actor(club, "Jon M"), actor(club, "Sam"), ORGANISER):
        with pytest.raises(Refusal, match="Only Emrys can answer"):
            do(club, challenges.accept_challenge, number=1, actor=who, stake=9)
    member.delete()
    do(club, challenges.accept_challenge, number=1, actor=ORGANISER, stake=9)
    assert as_shown(challenge).is_ready


def test_the_opponent_can_withdraw_only_after_accepting(club):
    challenge = send(club, "Jon M", 35, "Emrys")
    for name in ("Emrys", "Sam"):
        with pytest.raises(Refusal, match="Only Jon M or an organiser"):
            do(club, challenges.withdraw_challenge, number=1, actor=actor(club, name))
    accept(club, challenge, 9)
    do(club, challenges.withdraw_challenge, number=1, actor=actor(club, "Emrys"))
    assert as_shown(challenge).status == "withdrawn"


def test_a_lost_stake_is_asked_for_again_and_one_that_stands_is_not(club):
    challenge = agreed(club)

    def choose(name, letter, stake):
        do(club, challenges.choose_stake_again, number=1, actor=actor(club, name), letter=letter, stake=stake)

    grant(club, 12, "Ramos")
    with pytest.raises(Refusal, match="does not need choosing again"):
        choose("Jon M", "a", 12)
    grant(club, 35, "Lilith")
    assert as_shown(challenge).summary == "Accepted, but Jon M must choose a stake again."
    with pytest.raises(Refusal, match="Only Jon M can choose"):
        choose("Emrys", "a", 12)
    with pytest.raises(Refusal, match="does not hold #35"):
        choose("Jon M", "a", 35)
    choose("Jon M", "a", 12)
    assert (as_shown(challenge).is_ready, stakes(challenge)) == (True, [12, 9])


def test_one_who_is_left_landless_stakes_nothing_until_both_are(club):
    challenge = agreed(club)
    grant(club, 35, "Lilith")
    assert (as_shown(challenge).is_ready, stakes(challenge)) == (True, [None, 9])
    grant(club, 9, "Pandora")
    assert not as_shown(challenge).is_ready
    assert "landless" in as_shown(challenge).obstacle


def test_one_who_gains_land_must_stake_it_unless_staking_is_optional(club):
    challenge = agreed(club, "Alex", None)
    grant(club, 12, "Pandora")
    assert as_shown(challenge).sender.must_choose_again
    do(club, change_rules, date=None, rules=HouseRules(staking_optional=True), notes="Kinder", terms=NO_TERMS)
    assert as_shown(challenge).is_ready
