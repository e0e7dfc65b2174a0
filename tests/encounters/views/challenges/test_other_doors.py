"""Challenges in `show`, the API, the admin, archives and the demo."""

import datetime as dt
import io
import json

import pytest
from django.core.management import CommandError
from django.db.models import F

from campaign.models import Campaign
from encounters import demo
from encounters.archive.write import write_archive
from encounters.models import Challenge
from tests.support.challenges import age, agreed, as_shown, record, send
from tests.support.club import GAME_1, command, text
from tests.support.nights import plan
from tests.support.pressing import press


@pytest.fixture
def played(club):
    """One that was sent two days ago and played at tonight's table, and a second that is not answered."""
    challenge = agreed(club)
    age(challenge, 2)
    plan(club, "Jon M", "Emrys")
    record(club, GAME_1)
    send(club, "Sam", 12, "Alex")
    return challenge


def shown(slug="war", *more):
    return json.loads(command("show", slug, "challenges", "--format", "json", *more))


def import_copy(club, file):
    archive = io.BytesIO()
    write_archive(club.campaign, archive)
    command("import_campaign", file(archive.getvalue(), "war.zip"), "--slug", "copy")


def test_show_and_the_api_list_the_same_challenges(club, client, played):
    first, second = shown()
    assert first == {
        "number": 1,
        "status": "played",
        "sent_on": played.sent_on.isoformat(),
        "expires_on": played.expires_on.isoformat(),
        "soulstones": 35,
        "a": {"master": "Ramos", "player": "Jon M", "stake": 35},
        "b": {"master": "von Schill", "player": "Emrys", "stake": 9},
        "night": 1,
        "table": 1,
        "encounter": 1,
    }
    assert (second["status"], second["night"], second["encounter"]) == ("sent", None, None)
    address = "/api/v1/campaigns/war/challenges"
    assert client.get(address).json() == {"items": [first, second], "count": 2}
    assert client.get(address, {"offset": 1, "limit": 1}).json() == {"items": [second], "count": 2}
    assert client.get(address, {"as_of": played.sent_on}).json() == {"items": [first], "count": 1}
    assert [len(shown("war", "--as-of", day)) for day in (dt.date.min, dt.date.max)] == [0, 2]
    assert "Ramos,Jon M,35,von Schill,Emrys,9" in command("show", "war", "challenges", "--format", "csv")
    assert "played" in command("show", "war", "challenges")


def test_the_admin_shows_withdraws_and_deletes(club, admin_client, played):
    listing = "/admin/encounters/challenge/"
    assert "It was played, as game 1" in text(admin_client.get(f"{listing}{played.pk}/change/"))
    both = {"action": "withdraw", "_selected_action": [each.pk for each in Challenge.objects.all()]}
    page = press(admin_client.get(listing), "Go", both).send(admin_client, follow=True)
    assert "no longer open" in text(page)
    assert [each["status"] for each in shown()] == ["played", "withdrawn"]
    admin_client.post(f"{listing}{played.pk}/delete/", {"post": "yes"})
    assert (len(shown()), club.games(), club.campaign.nights.get().tables.count()) == (1, 1, 1)


def test_an_archive_carries_challenges(club, file, played):
    import_copy(club, file)
    assert shown("copy") == shown()
    assert Challenge.objects.get(campaign__slug="copy", number=1).entry.campaign.slug == "copy"


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"number": 9}, "never given out"),
        ({"state": "lost"}, "state"),
        ({"state": "declined"}, "was not accepted"),
        ({"b_master": F("a_master")}, "one Master on both sides"),
        ({"sent": dt.datetime(1, 1, 2, tzinfo=dt.UTC)}, "impossible day"),
    ],
)
def test_an_archive_with_a_broken_challenge_is_refused(club, file, played, damage, words):
    Challenge.objects.filter(pk=played.pk).update(**damage)
    with pytest.raises(CommandError, match=words):
        import_copy(club, file)
    assert not Campaign.objects.filter(slug="copy").exists()


@pytest.mark.slow
def test_the_demo_has_one_at_the_coming_night_and_one_to_answer():
    campaign = demo.load_demo()
    accepted, sent = map(as_shown, campaign.challenges.all())
    assert (accepted.is_ready, accepted.table.night, sent.status) == (True, campaign.nights.last(), "sent")
