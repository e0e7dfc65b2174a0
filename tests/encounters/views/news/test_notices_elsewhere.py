"""Notices in `show`, the API, the feed, Discord, the admin, archives, anonymising and the demo."""

import io
import json

import feedparser
import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import CommandError

from campaign import limits
from campaign.models import Campaign
from encounters import demo
from encounters.archive.write import write_archive
from encounters.discord import deliver
from encounters.discord.notice_post import notice_message
from encounters.models import Notice, Post
from encounters.services.anonymise import anonymise
from tests.support.archives import altered
from tests.support.club import GAME_1, MARCH_1, command, text
from tests.support.nights import do
from tests.support.notices import post_notice
from tests.support.pressing import press


def shown(slug="war", *more):
    return json.loads(command("show", slug, "notices", "--format", "json", *more))


def edit(club, organiser, **typed):
    press(organiser.get(club.url("edit-notice", 1)), "Save", typed).send(organiser)


def test_show_and_the_api_list_the_same_notices(club, client):
    post_notice(club, "=Plague", pinned=True)
    post_notice(club, "Earlier", "", MARCH_1)
    earlier, plague = shown()
    assert plague == {
        "id": 1,
        "date": "2021-03-08",
        "title": "=Plague",
        "text": "It **spreads**.",
        "pinned": True,
    }
    address = "/api/v1/campaigns/war/notices"
    assert client.get(address).json() == {"items": [earlier, plague], "count": 2}
    assert client.get(address, {"offset": 1, "limit": 1}).json() == {"items": [plague], "count": 2}
    assert client.get(address, {"as_of": MARCH_1}).json() == {"items": [earlier], "count": 1}
    assert shown("war", "--as-of", MARCH_1) == [earlier]
    assert command("show", "war", "notices").splitlines()[2].split() == ["1", "2021-03-08", "=Plague", "yes"]
    assert "1,2021-03-08,'=Plague," in command("show", "war", "notices", "--format", "csv")


def test_the_feed_has_a_notice_once_however_it_is_edited(club, client, organiser):
    def entries():
        return feedparser.parse(client.get(club.url("feed")).content, sanitize_html=False).entries

    post_notice(club, text="It **spreads** <b>.")
    club.play(GAME_1)
    game, notice = entries()
    assert game.title.startswith("Game 1")
    assert (notice.title, notice.link) == ("Plague", "http://testserver/c/war/news/1/")
    assert notice.summary == "<p>It <strong>spreads</strong> &lt;b&gt;.</p>"
    edit(club, organiser, pinned="on")
    assert entries()[1].updated == notice.updated
    edit(club, organiser, title="Cured")
    _, edited = entries()
    assert (edited.id, edited.title) == (notice.id, "Cured")
    assert edited.updated > notice.updated
    press(organiser.get(club.url("delete-notice", 1)), "Delete").send(organiser)
    assert [entry.id for entry in entries()] == [game.id]


def test_discord_gets_a_new_notice_once_and_as_plain_words(club, organiser, mock, settings):
    settings.PUBLIC_URL = "https://club.example.org"
    organiser.post(club.url("discord"), {"address": mock.address})
    post_notice(
        club, "@everyone **run**", "# Head\n\n[Here](https://example.org) <@123> ||x||\n\n" + "y" * 5000
    )
    assert deliver.deliver_due() == 1
    (post,) = mock.got
    assert post["content"].startswith(
        "**War**\n**\\@\u200beveryone \\*\\*run\\*\\***\nHead\nHere <https://example.org> "
        "\\<\\@\u200b123\\> \\|\\|x\\|\\|\nyyy"
    )
    assert post["content"].endswith("y…\nhttps://club.example.org/c/war/news/1/")
    assert len(post["content"]) == 2000
    assert (post["allowed_mentions"], post["picture"]) == ({"parse": []}, None)
    edit(club, organiser, text="Changed", pinned="on")
    assert not Post.objects.exists()


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("[Sign **up**](https://example.org/a_b) now", "Sign up <https://example.org/a_b> now"),
        ("At https://example.org/é", "At <https://example.org/%C3%A9>"),
        ("![A cat](https://example.org/cat.png)", "A cat <https://example.org/cat.png>"),
        ("[Nowhere]() at all", "Nowhere at all"),
        (f"[Long](https://example.org/{'a' * 2000})", "Long …"),
    ],
)
def test_discord_gets_the_whole_address_of_a_link_or_none_of_it(club, typed, posted):
    post_notice(club, "Links", typed)
    assert notice_message(club.campaign.notices.get()).splitlines()[2] == posted


def test_a_waiting_notice_is_no_test_message_and_is_not_posted_once_deleted(club, organiser, mock):
    organiser.post(club.url("discord"), {"address": mock.address})
    post_notice(club)
    organiser.post(club.url("discord"), {"test": ""})
    assert Post.objects.count() == 2
    press(organiser.get(club.url("delete-notice", 1)), "Delete").send(organiser)
    assert [str(post) for post in Post.objects.all()] == ["A test"]


def test_the_admin_goes_through_the_services(club, admin_client):
    post_notice(club, pinned=True)
    adding = admin_client.get("/admin/encounters/notice/add/")
    typed = {"campaign": club.campaign.pk, "title": "Cured", "date": "2999-01-01", "pinned": "on"}
    assert "is in the future" in text(press(adding, "Save", typed).send(admin_client))
    press(adding, "Save", typed | {"date": MARCH_1}).send(admin_client)
    assert [(each["id"], each["pinned"]) for each in shown()] == [(2, True), (1, False)]
    admin_client.post(f"/admin/encounters/notice/{club.campaign.notices.last().pk}/delete/", {"post": "yes"})
    assert club.campaign.log.first().summary == "Deleted notice 1"


def import_copy(club, file, change=bytes):
    archive = io.BytesIO()
    write_archive(club.campaign, archive)
    data = altered(archive.getvalue(), "encounters.notice.jsonl", change)
    command("import_campaign", file(data, "war.zip"), "--slug", "copy")


def test_an_archive_carries_notices_and_the_own_rules(club, file):
    post_notice(club, pinned=True)
    Campaign.objects.update(own_rules="No *proxies*")
    import_copy(club, file)
    assert shown("copy") == shown()
    assert Notice.objects.values("written", "changed").distinct().count() == 1
    assert Campaign.objects.get(slug="copy").own_rules == "No *proxies*"


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"number": 9}, "never given out"),
        ({"title": ""}, "do not agree"),
        ({"date": "9999-01-01"}, "Check the year"),
        ({"text": "x" * 10_001}, "at most 10,000"),
    ],
)
def test_an_archive_with_a_broken_notice_is_refused(club, file, damage, words):
    post_notice(club)
    Notice.objects.update(**damage)
    with pytest.raises(CommandError, match=words):
        import_copy(club, file)
    assert not Campaign.objects.filter(slug="copy").exists()


def test_an_archive_with_two_pinned_notices_is_refused(club, file):
    post_notice(club, pinned=True)
    post_notice(club, "Another")
    with pytest.raises(CommandError, match=r"encounters\.notice"):
        import_copy(club, file, lambda rows: rows.replace(b"false", b"true"))
    assert not Campaign.objects.filter(slug="copy").exists()


def test_an_archive_with_too_many_notices_is_refused(club, file, monkeypatch):
    post_notice(club)
    monkeypatch.setattr(limits, "NOTICES", 0)
    with pytest.raises(CommandError, match="at most 0 notices"):
        import_copy(club, file)


def test_anonymising_reaches_the_admins_history_of_what_is_deleted_but_no_other_campaigns(club, admin_user):
    sam = club.campaign.players.create(name="Sam")
    other = Campaign.objects.create(name="Other", slug="other")
    deleted, elsewhere = post_notice(club, "Sam wins"), other.notices.create(date=MARCH_1, title="Sam loses")
    LogEntry.objects.log_actions(admin_user.pk, [deleted, elsewhere], CHANGE)
    deleted.delete()
    do(club, anonymise, player_id=sam.pk)
    assert {edit.object_repr for edit in LogEntry.objects.all()} == {"Former player 1 wins", "Sam loses"}


def test_anonymising_reaches_notices_and_the_own_rules(club, admin_client):
    sam = club.campaign.players.create(name="Sam")
    notice = post_notice(
        club, "Sam wins", "**Sam**, _Sam_, __Sam won__ and [Sam](https://example.org), not Sam_Vimes"
    )
    full = post_notice(club, "Sam " * 24, "Sam " * 2500)
    press(admin_client.get(f"/admin/encounters/notice/{notice.pk}/change/"), "Save").send(admin_client)
    Campaign.objects.update(own_rules="Ask Sam. " * 1111)
    do(club, anonymise, player_id=sam.pk)
    scrubbed = Notice.objects.get(pk=notice.pk)
    assert scrubbed.title == LogEntry.objects.get().object_repr == "Former player 1 wins"
    assert scrubbed.text == notice.text.replace("Sam", "Former player 1", 4)
    assert scrubbed.changed > notice.changed
    full.refresh_from_db()
    for words, limit in (
        (full.title, limits.NAME),
        (full.text, limits.TEXT),
        (Campaign.objects.get().own_rules, limits.TEXT),
    ):
        assert "Sam" not in words
        assert limit - 20 < len(words) <= limit


@pytest.mark.slow
def test_the_demo_has_notices_awards_and_its_own_rules(db, client):
    campaign = demo.load_demo()
    *earlier, latest = campaign.notices.all()
    assert len(earlier) >= 2
    assert latest.pinned
    assert "Bring a painted crew" in text(client.get(campaign.url("overview")))
    assert "Proxies are welcome" in text(client.get(campaign.url("rules")))
    assert "Awards Best painted Noor" in text(client.get(campaign.url("story-end")))
