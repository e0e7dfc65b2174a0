import datetime as dt
import re

import pytest
from django.test import Client
from django.utils import timezone

from campaign.models import Invitation
from tests.support.club import GAME_1, text
from tests.support.forms import ACCOUNT

NEWCOMER = ACCOUNT | {"username": "jon", "plays_as": "Jon M"}


def invite(owner, club, **choices):
    return owner.post(club.url("people"), {"role": "player", "days": 7, **choices}).context["secret"]


def test_an_invitation_ties_the_account_to_a_player_once(club, organiser, client):
    club.play(GAME_1)
    link = invite(organiser, club, player=1)
    assert link.split("/")[-2] not in str(Invitation.objects.values().get())
    assert "#35 Broken Crypt" in text(client.post(link, NEWCOMER, follow=True))
    assert club.campaign.memberships.get(user__username="jon").player.name == "Jon M"
    assert "has been used" in text(Client().get(link))


def test_an_open_invitation_cannot_claim_an_existing_player(club, organiser):
    club.play(GAME_1)
    link = invite(organiser, club)
    assert "Jon M is already a player here" in text(Client().post(link, NEWCOMER | {"plays_as": "jon m"}))
    for name, plays_as in (("a", ""), ("b", "Noor")):
        Client().post(link, NEWCOMER | {"username": name, "plays_as": plays_as})
    assert list(
        club.campaign.memberships.filter(role="player").order_by("pk").values_list("player__name", flat=True)
    ) == [None, "Noor"]


@pytest.mark.parametrize("how", ["expired", "revoked"])
def test_an_ended_invitation_says_so(club, organiser, client, how):
    link = invite(organiser, club)
    if how == "expired":
        Invitation.objects.update(expires=timezone.now() - dt.timedelta(seconds=1))
    else:
        organiser.post(club.url("people"), {"revoke": Invitation.objects.get().pk})
    assert how in text(client.post(link, NEWCOMER))
    assert club.campaign.memberships.count() == 1


def test_the_last_owner_cannot_leave(club, organiser, admin_client, django_user_model):
    own = club.campaign.memberships.get()
    for address, data in (
        (club.url("leave"), {}),
        (club.url("edit-member", own.pk), {"role": "player"}),
        (club.url("edit-member", own.pk), {"remove": ""}),
    ):
        assert "A campaign needs an owner" in text(organiser.post(address, data, follow=True))
    for address in (
        f"/admin/campaign/membership/{own.pk}/delete/",
        f"/admin/auth/user/{own.user_id}/delete/",
    ):
        assert "A campaign needs an owner" in text(admin_client.post(address, {"post": "yes"}))
    club.campaign.memberships.create(user=django_user_model.objects.create_user("heir"), role="owner")
    organiser.post(club.url("leave"))
    assert club.campaign.memberships.get().user.username == "heir"


def test_a_reset_link_needs_no_mail_and_works_once(admin_client, client, django_user_model):
    user = django_user_model.objects.create_user("jon", password="forgotten")
    made = admin_client.post(
        "/admin/auth/user/", {"action": "reset_link", "_selected_action": user.pk}, follow=True
    )
    link = re.search(r"http://testserver(/reset/\S+/)", text(made))[1]
    reset = client.post(
        link, {"new_password1": "a long phrase", "new_password2": "a long phrase"}, follow=True
    )
    assert "Your password is changed." in text(reset)
    assert client.post("/login/", {"username": "jon", "password": "a long phrase"}).status_code == 302
    assert "no longer works" in text(Client().get(link))


def test_sign_in_is_throttled_by_name_and_address(client, django_user_model):
    django_user_model.objects.create_user("jon", password="right")
    for _ in range(5):
        client.post("/login/", {"username": "jon", "password": "wrong"})
    right = {"username": "jon", "password": "right"}
    assert "Too many tries" in text(client.post("/login/", right))
    assert client.post("/login/", right, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_an_invitation_ends_with_its_makers_ownership(club, organiser):
    link = invite(organiser, club, role="owner")
    club.campaign.memberships.all().delete()
    assert "was revoked" in text(organiser.post(link))
