"""The challenge pages, used with care and in a hurry."""

import pytest

from encounters.services import challenges, roster, seasons
from encounters.services.ledger_change import NO_TERMS
from tests.support.challenges import ORGANISER, accept, actor, agreed, as_shown, grant, record, send
from tests.support.club import DRAW, GAME_1, Tags, confirmed, text
from tests.support.histories import counting
from tests.support.nights import add_people, do, plan
from tests.support.pressing import press


def form_address(club, master=1, against=2, player=2):
    """By default Ramos, against Emrys's von Schill."""
    return f"{club.url('new-challenge')}?master={master}&against={against}&player={player}"


def pressed(client, page, button, **typed):
    return press(page, button, typed).send(client, follow=True)


def ticked(page):
    return {tag["name"]: tag["value"] for tag in Tags(page).found if "checked" in tag}


def reasons(page):
    return {str(each.player): each.reasons for each in page.context["opponents"]}


def test_each_opponent_comes_with_reasons(club, players):
    _, emrys, _ = players
    club.play(GAME_1)
    found = reasons(emrys.get(club.url("challenges")))
    assert list(found) == ["Jon M", "Sam"]
    assert found["Jon M"][:2] == [
        "Holds #9 M&SU Ridley Office, which you lost.",
        "You last met on 1 March 2021.",
    ]
    assert {"You have never met.", "Has not played yet."} <= set(found["Sam"])


def test_whom_the_rules_bar_is_listed_apart_and_has_no_form(club, players):
    _, emrys, _ = players
    club.play(GAME_1)
    (barred,) = emrys.get(club.url("challenges")).context["barred"]
    page = text(emrys.get(barred.address))
    assert (str(barred.player), "landless" in barred.obstacle) == ("Alex", True)
    assert barred.obstacle in page
    assert "Send the challenge" not in page


def test_a_player_can_bring_another_master_and_is_asked_if_they_have_none(club, players):
    jon, _, _ = players
    club.campaign.masters.filter(name="Ramos").update(played_by=None)
    assert "Say which Master you bring" in text(jon.get(club.url("challenges"), {"master": "x"}))
    assert "You bring Lilith" in text(jon.get(club.url("challenges"), {"master": 3}))


def test_someone_who_is_challenged_already_is_not_offered_again(club, players):
    jon, emrys, _ = players
    send(club, "Jon M", 35, "Emrys")
    assert "Emrys" not in reasons(jon.get(club.url("challenges")))
    assert "Ramos · Jon M challenges you" in text(emrys.get(club.url("challenges")))


def test_readers_see_challenges_and_no_form(club, client, organiser, players):
    assert "No challenge is open" in text(client.get(club.url("challenges")))
    assert "not tied to a player" in text(organiser.get(form_address(club), follow=True))
    send(club, "Jon M", 35, "Emrys")
    for reader in (client, players[2]):
        page = reader.get(club.url("challenge", 1))
        assert "stakes #35 Broken Crypt" in text(page)
        assert not [tag for tag in Tags(page).found if tag.get("name") in ("accept", "withdraw")]


def test_the_list_takes_no_more_queries_for_more_challenges(club, players):
    first, *others = add_people(club, 6)

    def cost_with(names):
        for name in names:
            agreed(club, "Jon M", 35, name, None)
            send(club, name, None, "Sam")
        with counting() as cost:
            assert players[0].get(club.url("challenges")).context["others"]
        return cost.queries

    assert cost_with([first]) >= cost_with(others)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({}, "Choose what Ramos stakes"),
        ({"stake": "<b>"}, "Choose a stake from the list"),
        ({"stake": "other"}, "Choose what Ramos stakes"),
        ({"stake": "12"}, "Ramos does not hold #12"),
    ],
)
def test_a_bad_stake_is_explained_and_the_size_is_kept(club, players, typed, words):
    jon, _, _ = players
    page = pressed(jon, jon.get(form_address(club)), "Send the challenge", soulstones="42", **typed)
    assert words in text(page)
    assert (page.context["form"]["soulstones"].value(), club.campaign.challenges.count()) == ("42", 0)


@pytest.mark.parametrize("size", ["", "0", "many", "9" * 30])
def test_a_bad_size_is_explained_and_the_stake_is_kept(club, players, size):
    jon, _, _ = players
    page = pressed(jon, jon.get(form_address(club)), "Send the challenge", stake=35, soulstones=size)
    assert (list(page.context["form"].errors), ticked(page)) == (["soulstones"], {"stake": "35"})


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"master": "x"}, "names no opponent"),
        ({"player": 99}, "names no opponent"),
        ({"player": 1}, "cannot challenge yourself"),
        ({"against": 4}, "Pandora retired on"),
        ({"master": 4}, "Pandora retired on"),
    ],
)
def test_an_address_with_no_one_to_challenge_says_so(club, players, query, words):
    pandora, today = club.masters["Pandora"], club.campaign.today()
    do(club, roster.retire, master_id=pandora.pk, date=today, act=None, heir_id=None, terms=NO_TERMS)
    assert words in text(players[0].get(form_address(club, **query), follow=True))


def test_two_who_challenge_each_other_at_once_make_one_challenge(club, players):
    jon, emrys, _ = players
    his, theirs = jon.get(form_address(club)), emrys.get(form_address(club, 2, 1, 1))
    assert "Your challenge to Emrys is sent" in text(pressed(jon, his, "Send the challenge", stake=35))
    assert "already have an open challenge" in text(pressed(emrys, theirs, "Send the challenge", stake=9))
    assert club.campaign.challenges.count() == 1


def test_an_opponent_who_is_deleted_meanwhile_is_not_challenged(club, players):
    jon, _, _ = players
    page = jon.get(form_address(club, against=4, player=4))
    do(club, roster.delete_master, master_id=club.masters["Pandora"].pk)
    assert "names no opponent" in text(pressed(jon, page, "Send the challenge", stake=35))


def test_accepting_needs_a_stake_and_declining_does_not(club, players):
    _, emrys, _ = players
    send(club, "Jon M", 35, "Emrys")
    page = pressed(emrys, emrys.get(club.url("challenge", 1)), "Accept")
    assert "Choose what von Schill stakes" in text(page)
    assert "Emrys declined it" in text(pressed(emrys, page, "Decline"))


def test_a_second_tab_cannot_undo_the_first_ones_answer(club, players):
    _, emrys, _ = players
    challenge = send(club, "Jon M", 35, "Emrys")
    first, second = emrys.get(club.url("challenge", 1)), emrys.get(club.url("challenge", 1))
    pressed(emrys, first, "Accept", stake=9)
    for button in ("Decline", "Accept"):
        assert "has already been accepted" in text(pressed(emrys, second, button, stake=9))
    assert as_shown(challenge).is_ready


def test_an_answer_to_a_challenge_that_has_gone_stores_nothing(club, players):
    _, emrys, _ = players
    challenge = send(club, "Jon M", 35, "Emrys")
    page = emrys.get(club.url("challenge", 1))
    do(club, challenges.withdraw_challenge, number=1, actor=ORGANISER)
    assert "no longer open. It was withdrawn" in text(pressed(emrys, page, "Accept", stake=9))
    challenge.delete()
    assert pressed(emrys, page, "Accept", stake=9).status_code == 404


def test_a_stake_that_changed_unseen_is_shown_before_it_is_accepted(club, players):
    jon, emrys, _ = players
    challenge = send(club, "Jon M", 35, "Emrys")
    stale = emrys.get(club.url("challenge", 1))
    grant(club, 12, "Ramos")
    grant(club, 35, "Lilith")
    asked = jon.get(club.url("challenge", 1))
    assert "no longer holds #35" in text(asked)
    pressed(jon, asked, "Stake it", stake=12)
    page = pressed(emrys, stale, "Accept", stake=9)
    assert "Jon M has changed their stake" in text(page)
    assert "stakes #12 Hollow Marsh" in text(page)
    pressed(emrys, page, "Accept")
    assert as_shown(challenge).is_ready


def test_a_bystander_can_do_nothing_to_it(club, players):
    _, _, sam = players
    challenge = send(club, "Jon M", 35, "Emrys")
    for button in ({"accept": ""}, {"decline": ""}, {"withdraw": ""}, {"again": "a"}):
        assert "Only " in text(sam.post(club.url("answer-challenge", 1), {"stake": 9, **button}, follow=True))
    accept(club, challenge, 9)
    page = sam.post(club.url("challenge-score", 1), {"a_vp": 1, "b_vp": 0}, follow=True)
    assert "Only its two players" in text(page)
    assert as_shown(challenge).is_ready


def test_an_organiser_answers_for_a_player_with_no_account(club, organiser):
    challenge = send(club, "Jon M", 35, "Alex")
    page = organiser.get(club.url("challenge", 1))
    assert "Answer for Alex" in text(page)
    pressed(organiser, page, "Accept")
    assert as_shown(challenge).is_ready


def test_the_pregame_card_opens_on_its_stakes(club, client):
    page = text(client.get(as_shown(agreed(club)).card_address))
    assert all(words in page for words in ("Buff 35", "Buff 9", "Jon M", "Emrys"))


def test_the_score_form_opens_on_its_nights_size(club, players):
    agreed(club)
    plan(club, "Jon M", "Emrys", soulstones=50)
    assert players[0].get(club.url("challenge-score", 1)).context["form"]["soulstones"].value() == 50


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({}, "b_vp"),
        ({"b_vp": "-1"}, "b_vp"),
        ({"b_vp": 1, "date": "2999-01-01"}, "date"),
        ({"b_vp": 1, "date": "2021-03-01"}, "date"),
        ({"b_vp": 1, "conceded": "c"}, "conceded"),
    ],
)
def test_a_bad_score_is_explained_and_the_rest_is_kept(club, players, typed, field):
    jon, _, _ = players
    agreed(club)
    page = pressed(jon, jon.get(club.url("challenge-score", 1)), "Send the report", a_vp=3, **typed)
    assert (list(page.context["form"].errors), ticked(page)["a_vp"]) == ([field], "3")
    assert not club.campaign.waiting.exists()


def test_both_players_reporting_the_score_make_one_report(club, players):
    jon, emrys, _ = players
    agreed(club)
    score = {"a_vp": 3, "b_vp": 1, "date": club.campaign.today(), "soulstones": 35}
    for client in (jon, emrys):
        confirmed(client, club.url("challenge-score", 1), score)
    assert club.campaign.waiting.get().agreed


@pytest.mark.parametrize(
    ("meanwhile", "words"),
    [
        (lambda club: record(club, DRAW), "It was played, as game 1"),
        (lambda club: do(club, seasons.set_closed, closed=True), "The campaign was closed"),
        (
            lambda club: do(club, challenges.withdraw_challenge, number=1, actor=actor(club, "Emrys")),
            "It was withdrawn",
        ),
    ],
)
def test_a_score_for_a_challenge_that_ended_meanwhile_is_not_stored(club, players, meanwhile, words):
    jon, _, _ = players
    agreed(club)
    page = pressed(jon, jon.get(club.url("challenge-score", 1)), "Preview", a_vp=3, b_vp=1)
    meanwhile(club)
    assert f"Your score was not stored. {words}" in text(pressed(jon, page, "Send the report"))
    assert not club.campaign.waiting.exists()


def test_names_stay_text(club, players):
    club.campaign.players.filter(name="Emrys").update(name="<i>Em</i>")
    pages = [players[0].get(club.url("challenges")), players[0].get(form_address(club))]
    agreed(club, receiver="<i>Em</i>")
    pages += [players[0].get(club.url(name, 1)) for name in ("challenge", "challenge-score")]
    for page in pages:
        assert b"<i>" not in page.content
        assert "<i>Em</i>" in text(page)
