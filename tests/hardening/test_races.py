"""A request that waited for the lock works on the rows as the writer before it left them."""

from functools import partial

import pytest
from django.contrib.auth.models import User
from django.test import Client

from campaign.idempotency import ALREADY_SENT
from campaign.models import Campaign
from encounters.services import anonymise, roster
from encounters.services.ledger_change import Terms
from tests.support.club import DRAW, GAME_1, MARCH_8, Club, text
from tests.support.database import everything_stored
from tests.support.locking import overtaken_by
from tests.support.pressing import press
from tests.support.threads import together

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def club():
    club = Club()
    club.play(DRAW.replace("Jon M", "Jonny"))
    club.play(GAME_1)
    return club


def signed_in():
    client = Client()
    client.force_login(User.objects.get_or_create(username="olive", is_superuser=True, is_staff=True)[0])
    return client


def player(club, name):
    return club.campaign.players.get(name=name)


@pytest.mark.parametrize("anonymised", ["Jon M", "Jonny"])
def test_a_merge_that_arrives_during_an_anonymise_does_not_bring_the_name_back(club, anonymised):
    client, jonny, jon = signed_in(), player(club, "Jonny"), player(club, "Jon M")
    first = partial(anonymise.anonymise, player_id=player(club, anonymised).pk)
    answer = overtaken_by(
        club.campaign, first, lambda: client.post(club.url("merge", jonny.number), {"into": jon.number})
    )
    assert answer.status_code == 302
    assert club.campaign.players.count() == 2
    assert anonymised not in str(everything_stored())


@pytest.mark.parametrize("door", ["page", "admin"])
def test_editing_a_master_does_not_clear_a_retirement(club, door):
    client, pandora = signed_in(), club.masters["Pandora"]
    address = club.url("edit-master", 4) if door == "page" else f"/admin/campaign/master/{pandora.pk}/change/"
    save = press(client.get(address), "Save", {"aliases": "Dora"})
    retire = partial(roster.retire, master_id=pandora.pk, date=MARCH_8, act=None, heir_id=None, terms=Terms())
    overtaken_by(club.campaign, retire, lambda: save.send(client))
    pandora.refresh_from_db()
    assert (pandora.aliases, pandora.retired_on) == ("Dora", MARCH_8)


def test_two_merges_into_one_player_keep_both_aliases(club):
    client, jon, third = signed_in(), player(club, "Jon M"), club.campaign.players.create(name="JM")
    first = partial(roster.merge_players, player_id=player(club, "Jonny").pk, into_id=jon.pk)
    overtaken_by(
        club.campaign, first, lambda: client.post(club.url("merge", third.number), {"into": jon.number})
    )
    assert player(club, "Jon M").aliases == "Jonny; JM"


@pytest.mark.parametrize("door", ["page", "admin"])
def test_a_players_form_left_open_does_not_undo_an_anonymise(club, door):
    client, jon = signed_in(), player(club, "Jon M")
    address = (
        club.url("edit-player", jon.number) if door == "page" else f"/admin/campaign/player/{jon.pk}/change/"
    )
    save = press(client.get(address), "Save")
    answer = overtaken_by(
        club.campaign, partial(anonymise.anonymise, player_id=jon.pk), lambda: save.send(client)
    )
    assert "has been changed since the form was opened" in text(answer)
    assert "Jon M" not in str(everything_stored())


def test_a_merge_into_a_player_who_has_just_gone_is_refused(club):
    client, jonny, jon = signed_in(), player(club, "Jonny"), player(club, "Jon M")
    first = partial(roster.merge_players, player_id=jon.pk, into_id=player(club, "Emrys").pk)
    answer = overtaken_by(
        club.campaign, first, lambda: client.post(club.url("merge", jonny.number), {"into": jon.number})
    )
    assert "That player is no longer in the campaign" in text(answer)


def tapped_at_once(sending):
    """Sends one press four times at the same moment. All four must go to one place, with no word of failure."""
    clients = [signed_in() for _ in range(4)]
    answers = together(lambda number: sending.send(clients[number], follow=True), len(clients))
    assert len({answer.redirect_chain[0] for answer in answers}) == 1
    assert sum(ALREADY_SENT in text(answer) for answer in answers) == 3
    assert not any(b"banner error" in answer.content or b"errornote" in answer.content for answer in answers)


def test_a_double_tap_on_merge(club):
    tapped_at_once(press(signed_in().get(club.url("merge", 1)), "Merge", {"into": 3}))
    assert player(club, "Jon M").aliases == "Jonny"


def test_a_double_tap_outside_any_campaign(club):
    tapped_at_once(press(signed_in().get("/new/"), "Create campaign", {"name": "Peace"}))
    assert Campaign.objects.count() == 2


def test_a_double_tap_in_the_admin(club):
    typed = {"campaign": club.campaign.pk, "question": "Why?"}
    tapped_at_once(press(signed_in().get("/admin/encounters/ruling/add/"), "Save", typed))
    assert club.campaign.rulings.count() == 1
