"""Writing a website to a folder, and keeping to what is its own."""

import errno
import json
import os
import threading
from itertools import product
from pathlib import Path

import pytest
from django.db import connection

from campaign.models import Campaign, Website
from encounters.publishing.writing import folder as folder_module
from encounters.publishing.writing import inventory
from encounters.publishing.writing.folder import Folder
from encounters.publishing.writing.publish import publish
from encounters.publishing.writing.update import DRAFTS, Update
from tests.support.club import Club, command
from tests.support.websites import files_in, refused, website_in

pytestmark = pytest.mark.usefixtures("stand_in")


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www" / "war"


def add_to_list(site, path, content):
    listed = json.loads((site / inventory.NAME).read_bytes())
    listed["files"][path] = [inventory.checksum(content), ""]
    (site / inventory.NAME).write_text(json.dumps(listed))


def test_only_what_changed_is_made_and_written_and_what_is_gone_is_removed(stand_in, site):
    assert "3 files written, 0 removed and 0 unchanged" in command("publish", "war", site)
    (site / "CNAME").write_text("mine")
    kept = (site / "players/2/index.html").stat()
    stand_in["index.html"], stand_in.rendered = "News", []
    del stand_in["players/1/index.html"]
    assert "1 file written, 1 removed and 1 unchanged" in command("publish", "war", site)
    assert stand_in.rendered == ["index.html"]
    assert website_in(site) == {**stand_in, "CNAME": "mine"}
    assert not (site / "players/1").exists()
    assert (site / "players/2/index.html").stat().st_ino == kept.st_ino


def test_the_list_tells_nothing_of_what_a_fingerprint_was_made_from(site):
    command("publish", "war", site)
    listed = (site / inventory.NAME).read_text()
    assert "players/1/index.html" in listed
    assert "Emrys" not in listed
    assert str(site) not in listed


def test_a_file_that_was_edited_or_deleted_by_hand_is_written_again(stand_in, site):
    command("publish", "war", site)
    (site / "index.html").write_text("Overvie!")
    (site / "players/1/index.html").unlink()
    command("publish", "war", site)
    assert website_in(site) == stand_in


def test_a_page_that_is_gone_but_was_edited_is_left_with_a_warning_each_time(stand_in, site):
    command("publish", "war", site)
    (site / "players/1/index.html").write_text("Mine now")
    del stand_in["players/1/index.html"]
    for _ in range(2):
        assert "not removed: players/1/index.html" in command("publish", "war", site)
    (site / "players/1/index.html").unlink()
    assert "not removed" not in command("publish", "war", site)


@pytest.mark.parametrize("theirs", ["index.html", "players", "players/2/index.html/notes.txt"])
def test_someone_elses_file_is_refused_and_nothing_is_written(site, theirs):
    (site / theirs).parent.mkdir(parents=True)
    (site / theirs).write_text("Mine")
    assert str(site) in refused("not-ours", "publish", "war", site)
    assert files_in(site) == {theirs: b"Mine"}


def test_another_campaigns_website_is_refused_but_a_new_slug_is_not(club, site, tmp_path):
    command("publish", "war", site)
    before = files_in(site)
    Club(slug="peace")
    command("export_campaign", "war", tmp_path / "war.zip")
    command("import_campaign", tmp_path / "war.zip", "--slug", "copy")
    for other in ("peace", "copy"):
        assert '"war"' in refused("another-site", "publish", other, site)
    assert files_in(site) == before
    Campaign.objects.filter(slug="war").update(slug="great-war")
    assert "Published" in command("publish", "great-war", site)


@pytest.mark.parametrize(
    "content",
    ["", "[]", '{"format": 2}', '{"format": 1, "files": {"a": 1}}', pytest.param("[" * 10**5, id="deep")],
)
def test_a_damaged_list_is_refused(site, content):
    site.mkdir(parents=True)
    (site / inventory.NAME).write_text(content)
    assert inventory.NAME in refused("unreadable", "publish", "war", site)


def test_the_list_cannot_lead_outside_or_to_a_file_that_was_not_written(site, tmp_path):
    command("publish", "war", site)
    outside = tmp_path / "outside.txt"
    (site / ".git").mkdir()
    precious = [outside, site / ".git/config", site / "README"]
    for path in precious:
        path.write_text("Precious")
    (site / "door").symlink_to(tmp_path)
    (site / "window").symlink_to(outside)
    for path in ("../../outside.txt", str(outside), "door/outside.txt", "window", ".git/config", "", "a\0b"):
        add_to_list(site, path, b"Precious")
    add_to_list(site, "README", b"Something else")
    add_to_list(site, "é" * 200, b"Too long a name for the disk")
    command("publish", "war", site)
    assert [path.read_text() for path in (*precious, site / "window")] == ["Precious"] * 4


@pytest.mark.parametrize(
    "path", ["..\\a", "C:a", "a/./b", ".GIT/config", "GIT~1/config", "a./b", "a //b", "a\n"]
)
def test_a_path_that_windows_would_read_otherwise_is_none_of_a_websites(path):
    assert not inventory.is_site_path(path)


@pytest.mark.parametrize("name", ["index.html", "players", "players/1", inventory.NAME, DRAFTS])
def test_nothing_is_written_through_a_link(stand_in, site, tmp_path, name):
    command("publish", "war", site)
    elsewhere = tmp_path / "elsewhere"
    (site / DRAFTS).mkdir()
    (site / name).rename(elsewhere)
    (site / name).symlink_to(elsewhere)
    stand_in.update(dict.fromkeys(stand_in, "New"))
    refused("link", "publish", "war", site)
    assert b"New" not in files_in(tmp_path).values()


def test_places_where_no_website_may_go(settings, tmp_path):
    settings.DATA_FOLDER = data = tmp_path / "home" / "data"
    data.mkdir(parents=True)
    (tmp_path / "to-data").symlink_to(data)
    for place in (data, data.parent, data / "www", tmp_path / "to-data/www", data / ".." / "data"):
        refused("data-folder", "publish", "war", place)
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    for place in (
        "",
        "a\0b",
        tmp_path / "file",
        tmp_path / "file/www",
        tmp_path / ("a" * 300),
        tmp_path / "loop/a",
    ):
        refused("bad-folder", "publish", "war", place)
    (tmp_path / "link").symlink_to(tmp_path / "www")
    assert str(tmp_path / "www") in refused("link", "publish", "war", tmp_path / "link")
    assert list(data.iterdir()) == []


def test_members_only_must_be_asked_for(stand_in, site):
    Campaign.objects.update(visibility="members")
    assert "--members-only-too" in refused("members-only", "publish", "war", site)
    assert not site.exists()
    command("publish", "war", site, "--members-only-too")
    assert stand_in.options["members_only_too"]


def test_the_address_is_remembered_until_it_is_forgotten(club, stand_in, site):
    assert "now use https://club.example.org/war/" in command(
        "publish", "war", site, "--url", "club.example.org/war"
    )
    command("publish", "war", site)
    assert stand_in.options["url"] == "https://club.example.org/war/"
    assert "hunter2" not in refused(
        "unreadable", "publish", "war", site, "--url", "https://me:hunter2@example.org"
    )
    command("publish", "war", site, "--url", "")
    assert stand_in.options["url"] == Website.address_of(club.campaign) == ""


def test_a_full_disk_leaves_the_old_website_whole(stand_in, site, monkeypatch):
    command("publish", "war", site)
    before, write = files_in(site), Update._write_draft

    def fills_up(update, number, content):
        draft = write(update, number, content[:1])
        if number == 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return draft

    stand_in.update(dict.fromkeys(stand_in, "New"))
    with monkeypatch.context() as patch:
        patch.setattr(Update, "_write_draft", fills_up)
        assert "No space left" in refused("cannot-write", "publish", "war", site)
    assert files_in(site) == before
    command("publish", "war", site)
    assert website_in(site) == stand_in


class Killed(BaseException):
    pass


@pytest.mark.parametrize(("is_first_run", "moves"), [*product([True, False], range(4)), (False, 4)])
def test_after_a_kill_at_any_step_the_next_run_completes_the_website(
    stand_in, site, monkeypatch, moves, is_first_run
):
    if not is_first_run:
        command("publish", "war", site)
    whole, replace, done = set(stand_in.values()), Path.replace, []
    del stand_in["players/2/index.html"]
    stand_in.update(
        {"index.html": "Second", "players/1/index.html": "Renamed", "players/3/index.html": "Noor"}
    )

    def dies(draft, target):
        if len(done) == moves:
            # A process that is killed tidies nothing.
            patch.setattr(Update, "_clear_drafts", lambda update: None)
            raise Killed
        done.append(replace(draft, target))

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "replace", dies)
        command("publish", "war", site)
    shown = {text for path, text in website_in(site).items() if not path.startswith(DRAFTS)}
    assert shown <= whole | set(stand_in.values())
    # The campaign moves on meanwhile, so the next run cannot know the files by making them again.
    stand_in.clear()
    stand_in["index.html"] = "Third"
    command("publish", "war", site)
    assert website_in(site) == stand_in


def test_a_second_run_waits_for_the_first(club, stand_in, site, transactional_db):
    waiting, outcomes = threading.Event(), []

    def second_run():
        outcomes.append(publish(club.campaign, Folder(str(site)), on_wait=waiting.set))
        connection.close()

    thread = threading.Thread(target=second_run)
    with Folder(str(site)).locked(on_wait=waiting.set):
        thread.start()
        assert waiting.wait(60)
        assert files_in(site) == {}
        stand_in["index.html"] = "Changed while it waited"
    thread.join()
    assert len(outcomes) == 1
    assert website_in(site) == stand_in


def test_it_does_not_wait_for_ever(site, monkeypatch):
    monkeypatch.setattr(folder_module, "MOST_WAIT_SECONDS", -1)
    with Folder(str(site)).locked(on_wait=print):
        refused("busy", "publish", "war", site)
