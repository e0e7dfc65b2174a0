"""The outbox, against a stand-in for Discord on loopback."""

import datetime as dt
import logging
import zipfile

import pytest
from django.utils import timezone

from campaign.refusal import Refusal
from encounters.discord import deliver, webhook_api
from encounters.models import Post, Webhook
from tests.support.club import DRAW, GAME_1, GAME_2, Club, command, text
from tests.support.discord import SECRET, later
from tests.support.threads import together


def test_a_receipt_is_posted_with_the_map_and_without_mentions(hooked, mock):
    hooked.play(GAME_1.replace("Emrys", "@everyone *bold*"))
    assert not mock.got
    assert command("deliver_posts") == "Sent 1 post.\n"
    (post,) = mock.got
    assert "Ramos takes \\#9 M&SU Ridley Office from von Schill." in post["content"]
    assert "\\@\u200beveryone \\*bold\\*" in post["content"]
    assert (post["allowed_mentions"], post["picture"][:4], post["path"][-9:]) == (
        {"parse": []},
        b"\x89PNG",
        "wait=true",
    )
    assert deliver.deliver_due() == 0


def test_an_import_and_a_run_of_corrections_are_one_post_each(hooked, mock, file):
    command("import_results", "war", file(f"{GAME_1}\n{GAME_2}"))
    for score in range(4, 34):
        command("amend", "war", 1, GAME_1.replace("3-1", f"{score}-1"), "--reason", "🎲" * 30)
    assert deliver.deliver_due() == 1
    later()
    assert deliver.deliver_due() == 1
    assert "Imported 2 games" in mock.got[0]["content"]
    assert 1990 <= len(mock.got[1]["content"].encode("utf-16-le")) / 2 <= 2000


def test_what_is_refused_or_only_previewed_is_not_posted(hooked, file):
    command("import_results", "war", file(GAME_1), "--dry-run")
    with pytest.raises(Refusal):
        hooked.play(GAME_2)
    assert not Post.objects.exists()


@pytest.mark.parametrize(
    ("answer", "least_wait", "told"),
    [
        ((429, {"Retry-After": "65"}, '{"retry_after": 64.5}'), 60, ""),
        ((503, {}, ""), 5, "answered 503"),
        (("hang", {}, ""), 5, "did not answer in time"),
    ],
)
def test_a_post_is_kept_and_tried_again_in_order(
    hooked, mock, organiser, monkeypatch, caplog, answer, least_wait, told
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(webhook_api, "SECONDS", 0.5 if answer[0] == "hang" else 15)
    mock.answers = [answer]
    hooked.both_games()
    assert (deliver.deliver_due(), deliver.deliver_due(), len(mock.got)) == (0, 0, 1)
    assert Webhook.objects.get().not_before > timezone.now() + dt.timedelta(seconds=least_wait)
    page = organiser.get(hooked.url("discord"))
    assert told in text(page)
    later()
    monkeypatch.undo()
    assert deliver.deliver_due() == 2
    assert ["Game 1" in post["content"] for post in mock.got] == [True, True, False]
    assert SECRET not in page.content.decode() + caplog.text


def test_a_webhook_that_is_gone_is_not_tried_again(hooked, mock, organiser):
    mock.answers = [(404, {}, "")]
    organiser.post(hooked.url("discord"), {"test": ""})
    deliver.deliver_due()
    hooked.play(GAME_1)
    later()
    assert (deliver.deliver_due(), len(mock.got), Webhook.objects.get().address) == (0, 1, "")
    assert "the webhook is gone" in text(organiser.get(hooked.url("discord")))


def test_a_redirect_is_not_followed(hooked, mock):
    mock.answers = [(307, {"Location": f"{mock.address}x"}, "")]
    hooked.play(GAME_1)
    assert (deliver.deliver_due(), len(mock.got)) == (0, 1)


def test_only_discords_own_addresses_are_accepted():
    """These are only compared as text. Nothing is sent."""
    webhook_api.check_address("https://discord.com/api/webhooks/1/a")
    for start in (
        "http://discord.com",
        "https://discord.com.example.org",
        "https://discord.com@example.org",
        "https://discord.com:8443",
        "http://127.0.0.1:9",
    ):
        with pytest.raises(Refusal):
            webhook_api.check_address(f"{start}/api/webhooks/1/a")
    with pytest.raises(Refusal):
        webhook_api.check_address("https://discord.com/api/webhooks/1/a/../../x")


def test_the_address_is_not_in_the_archive(hooked, tmp_path):
    command("export_campaign", "war", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert not any(SECRET.encode() in archive.read(name) for name in archive.namelist())


@pytest.mark.django_db(transaction=True)
def test_with_several_servers_only_one_takes_each_post(mock):
    club = Club()
    Webhook.objects.create(campaign=club.campaign, address=mock.address)
    for score in range(4):
        club.play(DRAW.replace("2-2", f"{score}-{score}"))
    assert (
        sum(together(lambda _: deliver.deliver_due()))
        == len({post["content"] for post in mock.got})
        == len(mock.got)
        == 4
    )


@pytest.mark.parametrize("outcome", ["gone", "refused"])
def test_a_late_refusal_from_an_old_address_loses_nothing(hooked, mock, monkeypatch, outcome):
    def replaced_meanwhile(*sent):
        Webhook.objects.update(address=f"{mock.address}2")
        return webhook_api.Answer(outcome, "No.")

    hooked.play(GAME_1)
    monkeypatch.setattr(webhook_api, "send", replaced_meanwhile)
    deliver.deliver_due()
    assert (Post.objects.count(), Webhook.objects.get().address) == (1, f"{mock.address}2")
