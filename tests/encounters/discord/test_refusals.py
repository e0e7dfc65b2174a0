"""What is sent to Discord, and what becomes of the posts when it refuses them."""

import datetime as dt
import json
import tomllib
from pathlib import Path

import pytest
from django.utils import timezone

from campaign.drawing.process import NotDrawn
from campaign.models import Version
from encounters.discord import deliver, webhook_api
from encounters.models import Post, Webhook
from tests.support.club import GAME_1, text
from tests.support.discord import SECRET, later

pytestmark = pytest.mark.usefixtures("without_maps")


def refusal(status, code):
    return status, {}, json.dumps({"message": "No", "code": code})


def games_in(posts):
    return [post["content"].split("\n")[1][:6] for post in posts]


def a_week_passes():
    Webhook.objects.update(not_before=timezone.now())
    Post.objects.update(created=timezone.now() - dt.timedelta(days=7))


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_any_stored_address_is_posted_to_version_10(mock, version):
    address = f"{mock.address.replace('/api', f'/api{version}')}?thread_id=7"
    assert webhook_api.send(address, "Hello", b"").outcome == "sent"
    assert mock.got[0]["path"] == f"/api/v10/webhooks/1/{SECRET}?thread_id=7&wait=true"


@pytest.mark.parametrize(
    ("public", "named"),
    [("", "http://localhost"), ("https://bücher.example", "https://xn--bcher-kva.example")],
)
def test_the_user_agent_names_the_site_and_the_version(mock, settings, public, named):
    settings.PUBLIC_URL = public
    webhook_api.send(mock.address, "Hello", b"")
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    assert mock.got[0]["agent"] == f"DiscordBot ({named}, {project['version']})"


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (refusal(404, 10015), "the webhook is gone"),
        (refusal(401, 50027), "Copy the whole address again"),
        (refusal(403, 50013), "Check the channel's permissions"),
        (refusal(403, 40333), "Cloudflare"),
        ((403, {}, "<html>error code: 1010</html>"), "answered 403"),
        (refusal(400, 220001), "forum channel, which needs a thread"),
        (refusal(400, 10003), "cannot find the channel or the thread"),
        ((410, {}, "[]"), "answered 410"),
    ],
)
def test_posts_wait_for_a_new_address_and_to_do_says_why(hooked, mock, organiser, answer, told):
    mock.answers = [answer]
    hooked.both_games()
    assert deliver.deliver_due() == 0
    assert Webhook.objects.get().address == ("" if answer[0] == 404 else mock.address)
    page = text(organiser.get(hooked.url("todo")))
    assert (told in page, "2 posts are waiting" in page, "Nothing is waiting" in page) == (True, True, False)
    organiser.post(hooked.url("discord"), {"address": f"{mock.address}2"})
    assert deliver.deliver_due() == 2
    assert games_in(mock.got[1:]) == ["Game 1", "Game 2"]
    assert "Discord" not in text(organiser.get(hooked.url("todo")))


@pytest.mark.parametrize("status", [403, 404])
def test_time_held_up_by_the_address_does_not_make_a_post_too_old(hooked, mock, organiser, status):
    mock.answers = [(status, {}, ""), (503, {}, "")]
    hooked.both_games()
    a_week_passes()
    deliver.deliver_due()
    if status == 404:
        organiser.post(hooked.url("discord"), {"address": mock.address})
    Webhook.objects.update(not_before=timezone.now())
    assert (deliver.deliver_due(), len(mock.got), Post.objects.count()) == (0, 2, 2)


def test_a_post_is_left_out_after_three_days_out_of_reach(hooked, mock, organiser):
    mock.answers = [(503, {}, "")]
    hooked.play(GAME_1)
    a_week_passes()
    assert (deliver.deliver_due(), Post.objects.count()) == (0, 0)
    assert "That post was left out" in text(organiser.get(hooked.url("todo")))


def test_a_post_that_is_itself_refused_does_not_hold_up_the_next(hooked, mock, organiser):
    mock.answers = [refusal(400, 200000)]
    hooked.both_games()
    assert deliver.deliver_due() == 0
    assert "AutoMod" in text(organiser.get(hooked.url("todo")))
    assert (deliver.deliver_due(), games_in(mock.got)) == (1, ["Game 1", "Game 2"])
    assert "Discord" not in text(organiser.get(hooked.url("todo")))
    assert "AutoMod" in text(organiser.get(hooked.url("discord")))


def test_a_map_that_cannot_be_drawn_is_left_off(hooked, mock, monkeypatch):
    def fail(*painted):
        raise NotDrawn

    monkeypatch.setattr(deliver, "as_png", fail)
    hooked.play(GAME_1)
    assert deliver.deliver_due() == 1
    assert [post["picture"] for post in mock.got] == [None]


def test_a_map_that_is_too_large_is_left_off(mock):
    mock.answers = [refusal(413, 40005)]
    assert webhook_api.send(mock.address, "Hello", b"a map").outcome == "sent"
    assert [post["picture"] for post in mock.got] == [b"a map", None]


def test_a_test_ends_a_long_pause(hooked, mock, organiser):
    mock.answers = [refusal(401, 50027)]
    hooked.play(GAME_1)
    deliver.deliver_due()
    assert Webhook.objects.get().not_before > timezone.now() + dt.timedelta(hours=23)
    organiser.post(hooked.url("discord"), {"test": ""})
    assert deliver.deliver_due() == 2


def test_pages_are_made_again_only_when_trouble_comes_or_goes(hooked, mock, organiser):
    def moves_the_version(action):
        before = Version.objects.get().pages
        action()
        return Version.objects.get().pages > before

    hooked.play(GAME_1)
    assert not moves_the_version(deliver.deliver_due)
    assert moves_the_version(lambda: organiser.post(hooked.url("discord"), {"test": ""}))
    mock.answers = [(503, {}, "")]
    assert moves_the_version(deliver.deliver_due)
    later()
    assert moves_the_version(deliver.deliver_due)
    assert moves_the_version(lambda: organiser.post(hooked.url("discord"), {"address": f"{mock.address}2"}))
    assert moves_the_version(lambda: organiser.post(hooked.url("discord"), {"remove": ""}))
