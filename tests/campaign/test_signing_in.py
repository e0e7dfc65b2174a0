"""The pause after wrong passwords, and a form that is sent after the sign-in has expired."""

import datetime as dt

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from campaign.account_links import reset_path
from tests.support.club import GAME_1, text
from tests.support.pressing import press

PASSWORD = "the old phrase"
NEW_PASSWORD = {"new_password1": "a long phrase", "new_password2": "a long phrase"}


def signs_in(client, password=PASSWORD):
    return client.post("/login/", {"username": "jon", "password": password}).status_code == 302


@pytest.fixture
def paused(client, django_user_model):
    user = django_user_model.objects.create_user("jon", password=PASSWORD)
    assert not any(signs_in(client, "wrong") for _ in range(5))
    return user


def test_trying_during_the_pause_does_not_lengthen_it(client, paused):
    def minutes_pass(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - dt.timedelta(minutes=minutes))

    minutes_pass(14)
    assert not signs_in(client, "wrong")
    assert not signs_in(client)
    minutes_pass(2)
    assert signs_in(client)


def test_a_reset_link_ends_the_pause(client, paused):
    assert "Your password is changed." in text(client.post(reset_path(paused), NEW_PASSWORD, follow=True))
    assert signs_in(client, "a long phrase")


@pytest.mark.parametrize("visibility", ["public", "members"])
def test_a_game_typed_after_the_sign_in_expired_is_kept(club, django_user_model, visibility):
    club.campaign.visibility = visibility
    club.campaign.save()
    client, user = (
        Client(enforce_csrf_checks=True),
        django_user_model.objects.create_user("jon", password=PASSWORD),
    )
    club.campaign.memberships.create(user=user, role="organiser")
    client.force_login(user)
    form = press(client.get(f"{club.url('record')}?by=line"), "Preview", {"line": GAME_1}).send(client)
    del client.cookies["sessionid"]
    page = press(form, "Record it").send(client)
    for password in ("wrong", PASSWORD):
        assert ("What you typed is kept" in text(page), club.games()) == (True, 0)
        page = press(page, "Sign in", {"username": "jon", "password": password}).send(client)
    press(page, "Send it now").send(client)
    club.holds("Ramos 9 35; Lilith 12")


def test_a_kept_form_is_never_offered_to_another_site(client, django_user_model):
    django_user_model.objects.create_user("jon", password=PASSWORD)
    sent = {"username": "jon", "password": PASSWORD, "unsent": "line=x", "next": "https://example.org/"}
    assert client.post("/login/", sent).url == "/"


def test_a_form_in_the_admin_is_kept_too(club, django_user_model):
    client = Client(enforce_csrf_checks=True)
    client.force_login(django_user_model.objects.create_superuser("jon", password=PASSWORD))
    form = client.get("/admin/encounters/ruling/add/")
    del client.cookies["sessionid"]
    page = press(form, "Save", {"campaign": club.campaign.pk, "question": "Why?"}).send(client)
    page = press(page, "Sign in", {"username": "jon", "password": PASSWORD}).send(client)
    press(page, "Send it now").send(client)
    assert club.campaign.rulings.get().question == "Why?"
