"""The folder that `serve` keeps current."""

import datetime as dt
import io
import zipfile

import pytest
from django.contrib.auth.models import Permission, User
from django.core.management import CommandError
from django.utils import timezone

from campaign.models import Campaign, KeptFolder, Website
from campaign.refusal import Refusal
from encounters.archive.read import restore
from encounters.archive.write import write_archive, write_backup
from encounters.publishing import schedule
from tests.support.club import GAME_1, Club, command, hidden, text
from tests.support.websites import files_in, refused, website_in

ADDRESS = "https://club.example.org/war/"


class Server:
    """The schedule, with a clock that can be moved on. It runs the child's command in this process."""

    def __init__(self):
        self.schedule, self.now, self.runs = schedule.Schedule(), timezone.now(), 0

    def run(self, *arguments):
        self.runs += 1
        try:
            command(*arguments)
        except CommandError as error:
            raise Refusal("not-written", str(error)) from error

    def look(self, times=2, **later):
        """How many runs that made."""
        self.now, before = self.now + dt.timedelta(**later), self.runs
        for _ in range(times):
            self.schedule.republish_what_is_due()
        return self.runs - before


@pytest.fixture
def site(club, admin_client, tmp_path):
    folder = tmp_path / "secret-place"
    assert (
        admin_client.post(club.url("website-folder"), {"path": folder, "address": ADDRESS}).status_code == 302
    )
    return folder


@pytest.fixture
def server(stand_in, site, monkeypatch):
    server = Server()
    monkeypatch.setattr(schedule, "write_in_a_child", server.run)
    monkeypatch.setattr(timezone, "now", lambda: server.now)
    return server


def test_it_is_published_at_first_after_a_change_and_when_the_day_turns(
    club, server, stand_in, site, organiser
):
    assert "The website is being published" in text(organiser.get(club.url("share")))
    assert [server.look(), server.look()] == [1, 0]
    assert (website_in(site), stand_in.options["url"]) == (stand_in, ADDRESS)
    assert "Last published on" in text(organiser.get(club.url("share")))
    club.play(GAME_1)
    assert "The latest changes are being published" in text(organiser.get(club.url("share")))
    assert [server.look(), server.look(), server.look(days=1), server.look()] == [1, 0, 1, 0]
    organiser.post(club.url("republish"))
    assert server.look() == 1


@pytest.mark.slow
def test_the_time_of_publication_moves_only_with_something_to_read(club, site, monkeypatch):
    """With push, anything else would be a commit at each start of the server, each day and each retry."""
    club.play(GAME_1)
    command("republish", "war")
    before, tomorrow = files_in(site), timezone.now() + dt.timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    command("republish", "war")
    assert [path for path, content in files_in(site).items() if content != before[path]] == []
    (site / "rules/index.html").unlink()
    command("republish", "war")
    for path in ("index.html", "published.js"):
        assert f"{tomorrow:%Y-%m-%d}T" in (site / path).read_text()


def test_a_change_that_only_the_overview_shows_is_published(stand_in, site):
    stand_in.dated = {"index.html"}
    command("republish", "war")
    stand_in["index.html"] = "News"
    command("republish", "war")
    assert website_in(site) == stand_in


def test_a_run_of_changes_is_published_as_one_but_not_held_for_ever(club, server):
    server.look()
    runs = []
    for _ in range(4):
        club.campaign.save()
        runs.append(server.look(times=1, seconds=20))
    assert runs == [0, 0, 0, 1]


def test_a_change_during_a_run_is_published_by_the_next(club, server, stand_in, monkeypatch):
    monkeypatch.setattr(stand_in, "render", lambda path: club.campaign.save() or b"A page")
    assert [server.look(times=1), server.look(), server.look()] == [1, 1, 0]


def test_it_stops_while_the_campaign_is_for_members_only(club, server, organiser):
    server.look()
    club.campaign.visibility = "members"
    club.campaign.save()
    assert server.look(days=1) == 0
    refused("members-only", "republish", "war")
    assert "Republishing has stopped" in text(organiser.get(club.url("share")))
    assert "It is not published while" in text(organiser.post(club.url("republish"), follow=True))
    club.campaign.visibility = "unlisted"
    club.campaign.save()
    assert server.look() == 1


def test_a_failure_is_shown_with_its_path_only_to_the_site_admin(club, server, site, organiser, admin_client):
    site.mkdir()
    (site / "index.html").write_text("Mine")
    assert [server.look(), server.look(minutes=1)] == [1, 0]
    assert f"{site / 'index.html'} was not written by" in text(admin_client.get(club.url("share")))
    told = text(organiser.get(club.url("share")))
    assert "Someone else's file is in the way" in told
    assert site.name not in told
    (site / "index.html").unlink()
    assert server.look(minutes=5) == 1
    assert "failed" not in text(admin_client.get(club.url("share")))


def test_a_child_that_is_killed_is_noted_and_not_started_again_at_once(
    club, server, admin_client, monkeypatch
):
    def killed(*arguments):
        server.runs += 1
        raise Refusal("not-written", "The process that was writing it was stopped.")

    monkeypatch.setattr(schedule, "write_in_a_child", killed)
    assert server.look(times=4) == 1
    assert "was stopped" in text(admin_client.get(club.url("share")))


def test_the_command_publishes_what_is_behind(club, stand_in, site):
    Club(slug="peace")
    assert "3 files written" in command("republish")
    assert command("republish") == "Nothing needs publishing.\n"
    refused("not-found", "republish", "peace")


def test_only_the_site_admin_sets_it_or_sees_it(club, site, organiser, client):
    for data in ({"path": site.with_name("other")}, {"stop": ""}):
        assert organiser.post(club.url("website-folder"), data).status_code == 403
    assert organiser.post(club.url("website-address"), {"address": "example.org"}).status_code == 403
    staff = User.objects.create_user("staff", is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    client.force_login(staff)
    assert client.get("/admin/campaign/keptfolder/").status_code == 403
    assert (KeptFolder.objects.get().path, Website.objects.get().address) == (str(site), ADDRESS)


def test_the_form_tells_what_would_not_work_and_keeps_what_was_typed(site, admin_client, settings, tmp_path):
    page = Club(slug="peace").url("website-folder")
    for typed, field, words in [
        ({"path": "www"}, "path", "whole path"),
        ({"path": "~nobody-at-all/www"}, "path", "cannot be used"),
        ({"path": settings.DATA_FOLDER / "www"}, "path", "data folder"),
        ({"path": site}, "path", "War is published there"),
        ({"path": tmp_path / "new", "push": "on"}, "push", "git"),
        ({"path": tmp_path / "new", "address": "ftp://example.org"}, "address", "a browser opens"),
    ]:
        answer = admin_client.post(page, typed)
        assert words in answer.context["form"].errors[field][0]
        assert f'value="{typed["path"]}"' in answer.text
    assert KeptFolder.objects.count() == 1


def test_a_folder_with_its_own_front_page_does_not_replace_one_that_works(club, site, admin_client, tmp_path):
    (own := tmp_path / "own").mkdir()
    (own / "index.html").write_text("Mine")
    answer = admin_client.post(club.url("website-folder"), {"path": own})
    assert "was not written by Salted Earth" in answer.context["form"].errors["path"][0]
    assert KeptFolder.objects.get().path == str(site)


def test_a_published_folder_can_be_given_in_quotes(club, server, site, admin_client):
    server.look()
    answer = admin_client.post(club.url("website-folder"), {"path": f'"{site}"'}, follow=True)
    assert "The folder is saved" in text(answer)
    assert "Nothing uploads it" in text(answer)
    assert KeptFolder.objects.get().path == str(site)


def test_a_form_from_a_second_tab_does_not_replace_a_change_unseen(club, site, admin_client):
    page = club.url("website-folder")
    stale = hidden(admin_client.get(page))
    admin_client.post(page, {"stop": ""})
    answer = admin_client.post(page, stale | {"path": site})
    assert "changed since the form was opened" in text(answer)
    assert not KeptFolder.objects.exists()
    assert admin_client.post(page, hidden(answer) | {"path": site}).status_code == 302


def test_the_folder_never_travels_and_the_address_only_in_a_backup(club, site, organiser):
    archive, backup = io.BytesIO(), io.BytesIO()
    write_archive(club.campaign, archive)
    write_backup(backup)
    for file, has_address in ((archive, False), (backup, True)):
        with zipfile.ZipFile(file) as opened:
            everything = b"".join(map(opened.read, opened.namelist())).decode()
        assert (site.name in everything, ADDRESS in everything) == (False, has_address)
    season = {
        "name": "War II",
        "time_zone": "UTC",
        "visibility": "public",
        "confirmation": "nobody",
        "land": "carry",
    }
    organiser.post(club.url("next-season"), season)
    assert (Campaign.objects.count(), KeptFolder.objects.count(), Website.objects.count()) == (2, 1, 1)
    Campaign.objects.all().delete()
    User.objects.all().delete()
    restore("backup.zip", backup)
    assert (KeptFolder.objects.count(), Website.objects.get().address) == (0, ADDRESS)
