"""A signed-in reader's reload is answered 304, and only when the page would have come out the same."""

import re
import time

import pytest
from django.contrib.auth.models import User
from django.test import Client

from campaign import reloads
from campaign.models import Campaign, Membership
from encounters.discord import deliver
from tests.support.club import GAME_1, hidden, text
from tests.support.furnished import furnish
from tests.support.routes import addresses

CSRF_TOKEN = re.compile(rb'name="csrfmiddlewaretoken" value="\w+"')


@pytest.fixture(autouse=True)
def _one_quarter_hour(monkeypatch):
    """Otherwise a test that ran across the end of one would see every tag change."""
    monkeypatch.setattr(reloads, "QUARTER_HOUR", 10**12)


def reload(client, address, page):
    return client.get(address, headers={"If-None-Match": page.get("ETag", "")})


def olive():
    return User.objects.filter(username="olive")


@pytest.mark.parametrize("name", ["overview", "map", "standings", "territories", "history", "organise"])
def test_an_unchanged_page_is_not_made_again(club, organiser, name, django_assert_max_num_queries):
    club.both_games()
    first = organiser.get(club.url(name))
    with django_assert_max_num_queries(4):
        again = reload(organiser, club.url(name), first)
    assert (again.status_code, again["ETag"], again.templates) == (304, first["ETag"], [])
    assert again["Cache-Control"] == "private, no-cache"
    assert "Cookie" in again["Vary"]


def test_a_304_keeps_the_policy_that_lets_the_svg_show_its_picture(club, organiser):
    first = organiser.get(club.url("map-svg"))
    again = reload(organiser, club.url("map-svg"), first)
    assert (again.status_code, again["Content-Security-Policy"]) == (304, first["Content-Security-Policy"])


# Those that use `update` leave the campaign's version as it was.
CHANGES = {
    "a game": lambda club, client: club.play(GAME_1),
    "signing out": lambda club, client: client.post("/logout/"),
    "signing in as another": lambda club, client: client.force_login(User.objects.create_superuser("sam")),
    "another role": lambda club, client: Membership.objects.update(role="player"),
    "removal": lambda club, client: Membership.objects.all().delete(),
    "a tie to a player": lambda club, client: Membership.objects.update(player=club.campaign.players.first()),
    "a new password": lambda club, client: olive().update(password="another"),
    "deactivation": lambda club, client: olive().update(is_active=False),
    "becoming staff": lambda club, client: olive().update(is_staff=True),
    "becoming the site admin": lambda club, client: olive().update(is_superuser=True),
    "a new CSRF cookie": lambda club, client: client.cookies.load({"csrftoken": "b" * 32}),
    "a lost CSRF cookie": lambda club, client: client.cookies.pop("csrftoken"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_page_is_made_again_after(club, organiser, change):
    club.campaign.players.create(name="Olive")
    first = organiser.get(club.url("overview"))
    CHANGES[change](club, organiser)
    assert reload(organiser, club.url("overview"), first).status_code == 200


def test_the_page_is_made_again_after_an_upgrade_and_as_time_passes(club, organiser, monkeypatch):
    monkeypatch.undo()
    first = organiser.get(club.url("rules"))
    monkeypatch.setattr(reloads, "PROGRAM", "the next release")
    second = reload(organiser, club.url("rules"), first)
    later = time.time() + 15 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert (second.status_code, reload(organiser, club.url("rules"), second).status_code) == (200, 200)


def test_someone_shut_out_is_refused(club, organiser):
    Campaign.objects.update(visibility="members")
    first = organiser.get(club.url("overview"))
    Membership.objects.all().delete()
    assert reload(organiser, club.url("overview"), first).status_code == 404


def test_a_message_is_shown_once(club, organiser):
    address, form = club.url("rules"), {"name": "Guild", "key": "one"}
    organiser.post(club.url("factions"), form, follow=True)
    first = organiser.get(address)
    organiser.post(club.url("factions"), form)
    told = reload(organiser, address, first)
    assert "sent twice" in text(told)
    assert "sent twice" not in text(reload(organiser, address, told))


def test_a_reloaded_form_has_a_new_key(club, organiser):
    first = organiser.get(club.url("factions"))
    assert hidden(reload(organiser, club.url("factions"), first))["key"] != hidden(first)["key"]


def test_a_page_that_reads_outside_the_version_is_made_each_time(club, organiser):
    first = organiser.get(club.url("sheets"))
    assert reload(organiser, club.url("sheets"), first).status_code == 200


def test_joining_a_private_next_season_shows_on_the_last(club, organiser):
    club.campaign.closed_on = club.campaign.today()
    club.campaign.save()
    sequel = Campaign.objects.create(
        slug="two", name="Season Two", visibility="members", previous=club.campaign
    )
    first = organiser.get(club.url("overview"))
    sequel.adopt(olive().get())
    assert "Season Two" not in text(first)
    assert "Season Two" in text(reload(organiser, club.url("overview"), first))


def test_the_reused_page_can_still_sign_out(club, organiser):
    client = Client(enforce_csrf_checks=True)
    client.force_login(olive().get())
    first = client.get(club.url("rules"))
    assert reload(client, club.url("rules"), first).status_code == 304
    assert client.post("/logout/", hidden(first)).status_code == 302


@pytest.mark.slow
def test_every_page_answered_304_would_have_come_out_the_same(club, organiser):
    furnish(club)
    reused = set()
    for name, address in addresses(club).items():
        first = organiser.get(address)
        if reload(organiser, address, first).status_code == 304:
            reused.add(name)
            fresh = organiser.get(address)
            assert CSRF_TOKEN.sub(b"", fresh.getvalue()) == CSRF_TOKEN.sub(b"", first.getvalue()), name
    assert reused >= {"map-png", "map-image", "encounter", "master", "player", "territory", "log", "mine"}


def test_trouble_with_discord_shows_on_a_reloaded_page(club, organiser, mock, monkeypatch):
    monkeypatch.setattr(deliver, "as_png", lambda *painted: b"a map")
    organiser.post(club.url("discord"), {"address": mock.address}, follow=True)
    club.play(GAME_1)
    first = organiser.get(club.url("todo"))
    assert reload(organiser, club.url("todo"), first).status_code == 304
    mock.answers = [(404, {}, b"{}")]
    deliver.deliver_due()
    assert "Posting to Discord has stopped" in text(reload(organiser, club.url("todo"), first))
