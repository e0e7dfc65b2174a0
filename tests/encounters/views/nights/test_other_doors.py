"""Club nights in `show`, the API, the admin, archives, the demo and Discord."""

import datetime as dt
import io
import json

import pytest
from django.core.management import CommandError

from campaign.models import Campaign
from encounters import demo
from encounters.archive.write import write_archive
from encounters.discord import deliver
from encounters.models import Attendance, Night, NightTable
from encounters.services import seasons
from tests.support.club import command, text
from tests.support.nights import do, give_players, plan, play_table, sitting_out
from tests.support.pressing import press


@pytest.fixture
def night(club):
    """Sam plays a Master with no player next week. Tonight Ramos has beaten Pandora, and Mo sat out."""
    give_players(club)
    plan(club, "Sam", ":von Schill", days=7)
    night = plan(club, "Jon M", "Alex", title="=Final", notes="Turf war")
    play_table(club, night, 1)
    mo = club.campaign.players.create(name="Mo")
    night.attendance.create(player=mo, master=club.masters["Lilith"], sitting_out="odd")
    return night


def shown(slug="war", *more):
    return json.loads(command("show", slug, "nights", "--format", "json", *more))


def test_show_and_the_api_list_the_same_nights(club, client, night):
    tonight, coming = shown()
    assert tonight == {
        "number": 2,
        "date": night.date.isoformat(),
        "title": "=Final",
        "soulstones": 35,
        "notes": "Turf war",
        "sitting_out": ["Mo"],
        "tables": [
            {
                "number": 1,
                "a": {"master": "Ramos", "player": "Jon M", "stake": 35},
                "b": {"master": "Pandora", "player": "Alex", "stake": None},
                "encounter": 1,
            }
        ],
    }
    (table,) = coming["tables"]
    assert {"master": "von Schill", "player": None, "stake": None} in (table["a"], table["b"])
    assert table["encounter"] is None
    address = "/api/v1/campaigns/war/nights"
    assert client.get(address).json() == {"items": [tonight, coming], "count": 2}
    assert client.get(address, {"offset": 1, "limit": 1}).json() == {"items": [coming], "count": 2}
    assert client.get(address, {"as_of": night.date}).json() == {"items": [tonight], "count": 1}
    assert shown("war", "--as-of", dt.date.max) == [tonight, coming]
    assert shown("war", "--as-of", night.date - dt.timedelta(1)) == []
    assert "Ramos (Jon M, #35) v Pandora (Alex)" in command("show", "war", "nights")
    assert ",'=Final," in command("show", "war", "nights", "--format", "csv")


def test_the_admin_goes_through_the_services(club, admin_client, night):
    address = f"/admin/encounters/night/{night.pk}/"
    page = admin_client.get(f"{address}change/")
    assert "Table 1: Ramos (Jon M) beat Pandora (Alex)" in text(page)
    taken = {"title": "", "date": night.date + dt.timedelta(7)}
    assert "There is already a night on" in text(press(page, "Save", taken).send(admin_client))
    press(page, "Save", {"soulstones": 40}).send(admin_client)
    typed = {"campaign": club.campaign.pk, "date": night.date + dt.timedelta(14), "soulstones": 50}
    press(admin_client.get("/admin/encounters/night/add/"), "Save", typed).send(admin_client)
    assert list(club.campaign.nights.values_list("number", "soulstones")) == [(2, 40), (1, 35), (3, 50)]
    do(club, seasons.set_closed, closed=True)
    assert "is closed" in text(admin_client.post(f"{address}delete/", {"post": "yes"}))
    do(club, seasons.set_closed, closed=False)
    admin_client.post(f"{address}delete/", {"post": "yes"})
    assert (club.campaign.nights.count(), club.games()) == (2, 1)


def import_copy(club, file):
    archive = io.BytesIO()
    write_archive(club.campaign, archive)
    command("import_campaign", file(archive.getvalue(), "war.zip"), "--slug", "copy")


def test_an_archive_carries_nights(club, file, night):
    import_copy(club, file)
    assert shown("copy") == shown()
    assert Night.objects.filter(campaign__slug="copy", paired=True).count() == 2


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda night: Night.objects.filter(pk=night.pk).update(number=9), "never given out"),
        (lambda night: Night.objects.update(date=dt.date.max), "Check the year"),
        (lambda night: NightTable.objects.update(number=65), "64"),
        (lambda night: night.tables.update(b_master=night.tables.get().a_master), "one Master on both sides"),
        (lambda night: Attendance.objects.update(player=None, master=night.tables.get().a_master), "twice"),
    ],
)
def test_an_archive_with_a_broken_night_is_refused(club, file, night, damage, words):
    damage(night)
    with pytest.raises(CommandError, match=words):
        import_copy(club, file)
    assert not Campaign.objects.filter(slug="copy").exists()


@pytest.mark.slow
def test_the_demo_has_a_night_that_was_played_and_one_to_come(db):
    campaign = demo.load_demo()
    last, coming = campaign.nights.all()
    assert last.date < campaign.today() < coming.date
    assert [table.entry.date for table in last.tables.all()] == [last.date] * 4
    assert (coming.tables.count(), list(sitting_out(coming).values())) == (5, ["odd"])


def test_a_night_is_posted_to_discord_only_when_asked(club, organiser, mock, night):
    assert "Post to Discord" not in text(organiser.get(night.get_absolute_url()))
    assert "no Discord webhook" in text(organiser.post(club.url("announce-night", 2), follow=True))
    organiser.post(club.url("discord"), {"address": mock.address})
    asked = plan(club, "Jon M", "Sam", "Emrys", days=1, notes="@everyone\n**Turf** war " + "x" * 5000)
    assert deliver.deliver_due() == 0
    for number in (asked.number, asked.number, 1):
        press(organiser.get(club.url("night", number)), "Post to Discord").send(organiser)
    organiser.post(club.url("discord"), {"test": ""})
    assert deliver.deliver_due() == 3
    post = mock.got[0]["content"]
    for words in (
        "35 soulstones",
        "\\@\u200beveryone\n\\*\\*Turf",
        "Table 1\\: ",
        "sits out. There is an odd",
    ):
        assert words in post
    assert "This is a test" in mock.got[2]["content"]
