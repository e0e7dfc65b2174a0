"""Writing a backup: by command, and for the site admin to download."""

import errno
import io
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.management.files import written
from campaign.models import Campaign
from encounters.archive import write
from encounters.archive.read import checked_archive, restore
from territories.maps import store
from tests.support.archives import whole_site
from tests.support.club import command, text
from tests.support.furnished import furnish
from tests.support.process import Site

WRITERS = [("backup",), ("export_campaign", "war")]


def no_room(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def last_night(tmp_path):
    """An earlier backup, which must be all that the folder holds when the test ends."""
    path = tmp_path / "site.zip"
    path.write_text("last night's")
    yield path
    assert [each.read_text() for each in tmp_path.iterdir()] == ["last night's"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize("writer", WRITERS)
def test_the_file_is_for_its_owner_alone(club, tmp_path, writer):
    path = tmp_path / "site.zip"
    path.touch(0o644)
    command(*writer, path)
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("writer", WRITERS)
def test_a_file_that_would_not_open_is_not_kept(club, last_night, writer):
    club.campaign.masters.update(colour="red")
    with pytest.raises(CommandError, match=r"not kept.*campaign\.master row 1, column colour"):
        command(*writer, last_night)


def test_a_number_that_was_never_given_out_is_found(club, last_night):
    club.campaign.players.create(name="Jo", number=7)
    with pytest.raises(CommandError, match=r"not kept.*never given out"):
        command("backup", last_night)


def test_the_check_reads_the_bytes_that_were_written(club, last_night, monkeypatch):
    whole = write._write

    def with_a_bad_byte(file, *arguments):
        whole(file, *arguments)
        file.seek(0)
        file.seek(file.read().index(b"campaign.master.jsonl") + 60)
        file.write(b"\xff\xff")

    monkeypatch.setattr(write, "_write", with_a_bad_byte)
    with pytest.raises(CommandError, match=r"not kept.*damaged"):
        command("backup", last_night)


def test_a_full_target_is_named(club, last_night, monkeypatch):
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(CommandError, match=r"site\.zip could not be written: No space left"):
        command("backup", last_night)


def test_being_told_to_stop_leaves_no_draft(last_night):
    with pytest.raises(SystemExit), written(str(last_night)):
        signal.raise_signal(signal.SIGTERM)


def test_a_killed_backups_draft_is_cleared_but_not_a_running_ones(club, tmp_path):
    killed, running = (tmp_path / f".salted-earth-{name}.partial" for name in ("killed", "running"))
    killed.touch()
    running.touch()
    os.utime(killed, (0, time.time() - 7200))
    command("backup", tmp_path / "site.zip")
    assert (killed.exists(), running.exists()) == (False, True)


def test_neither_a_folder_nor_the_database_is_written_over(club, last_night, monkeypatch):
    with pytest.raises(CommandError, match="is a folder"):
        command("backup", last_night.parent)
    monkeypatch.setattr(
        "campaign.management.files.connection", SimpleNamespace(settings_dict={"NAME": last_night})
    )
    with pytest.raises(CommandError, match="is the database itself"):
        command("export_campaign", "war", last_night)


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "sqlite", reason="it is about SQLite's files")
def test_a_backup_goes_to_another_disk_while_the_data_disk_is_full(tmp_path):
    site, disk = Site(tmp_path / "data"), tmp_path / "disk"
    disk.mkdir()
    # The small disk exists only for the command that mounts it.
    mounting = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    mount = f"mount -t tmpfs -o size=2m tmpfs {disk}"
    if not shutil.which("unshare") or subprocess.run([*mounting, mount], capture_output=True).returncode:
        pytest.skip("a small disk cannot be mounted here")
    site.run("create_campaign", "war")
    fill = f"cp {site.folder}/* {disk}; cat /dev/zero > {disk}/filler || true"
    program = [*mounting, f'{mount}; {fill}; exec "$@"', "sh", *site.program]
    full = Site(site.folder, program=program, SALTED_EARTH_DATA=str(disk), TMPDIR=str(disk))
    full.run("backup", tmp_path / "site.zip")
    assert "could not be written: No space left" in full.run("backup", disk / "x.zip", check=False).stderr
    assert "Restored 1 campaign" in Site(tmp_path / "new").run("restore", tmp_path / "site.zip").stdout


@pytest.mark.parametrize("picture", [True, False])
def test_an_archive_is_checked_and_its_map_planned_without_the_database(club, client, monkeypatch, picture):
    furnish(club, picture)
    client.post(f"{club.url('new-sheet')}?a_master=2&b_master=3")
    finish = {"do": "finish", "a_player": "Jo", "b_player": "Sam", "soulstones": 50, "conceded": ""}
    assert club.campaign.sheets.update(events=[finish])
    file = io.BytesIO()
    write.write_archive(club.campaign, file)
    with CaptureQueriesContext(connection) as queries, checked_archive("a.zip", file) as archive:
        assert len(queries) == 0
        with monkeypatch.context() as patch:
            patch.setattr(store, "refresh", None)
            (copy,) = archive.store("copy").campaigns
    planned_before = store.plan_of(copy)
    store.refresh(copy)
    assert planned_before == store.plan_of(copy) != {}


def test_the_admin_downloads_a_backup_that_restores(club, admin_client):
    furnish(club)
    assert 'href="/backup/"' in admin_client.get("/admin/").content.decode()
    assert not admin_client.get("/backup/", {"password": "password"}).streaming
    site = whole_site()
    with CaptureQueriesContext(connection) as queries:
        answer = admin_client.post("/backup/", {"password": "password"})
    assert not [query for query in queries if query["sql"].startswith(("INSERT", "UPDATE"))]
    assert "attachment" in answer["Content-Disposition"]
    assert "no-store" in answer["Cache-Control"]
    backup = io.BytesIO(b"".join(answer.streaming_content))
    Campaign.objects.all().delete()
    User.objects.all().delete()
    restore("site.zip", backup)
    assert whole_site() == site


def test_nobody_else_downloads_one(client, organiser):
    olive = User.objects.get(username="olive")
    olive.is_staff = True
    olive.set_password("password")
    olive.save()
    organiser.force_login(olive)
    assert client.post("/backup/", {"password": "password"}).url.startswith("/login/")
    assert organiser.post("/backup/", {"password": "password"}).status_code == 403
    assert "backup" not in text(organiser.get("/admin/")).lower() + text(organiser.get("/")).lower()


def test_wrong_passwords_lead_to_the_same_pause_as_signing_in(admin_client, client):
    def fail_four_times():
        for _ in range(4):
            assert "not your password" in text(admin_client.post("/backup/", {"password": "wrong"}))

    fail_four_times()
    assert b"".join(admin_client.post("/backup/", {"password": "password"}).streaming_content)
    fail_four_times()
    for password in ("wrong", "password"):
        assert admin_client.post("/backup/", {"password": password}).status_code == 429
    assert client.post("/login/", {"username": "admin", "password": "password"}).status_code == 429


def test_a_download_that_cannot_be_written_says_why(club, admin_client, monkeypatch):
    monkeypatch.setattr(tempfile, "SpooledTemporaryFile", no_room)
    assert "No space left" in text(admin_client.post("/backup/", {"password": "password"}))
    assert "No space left" in text(admin_client.get(club.url("archive"), follow=True))
