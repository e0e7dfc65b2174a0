"""The daily backups that the server keeps."""

import datetime as dt
import sys

import pytest
from django.db import connection
from django.utils import timezone

from campaign.serving import child_command
from encounters.archive import daily
from tests.support.club import GAME_1, text

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="they are kept only on SQLite")


class Laptop:
    """A clock that can be moved on, and a stand-in for the child process."""

    def __init__(self):
        self.now, self.written = dt.datetime(2021, 3, 1, 20, tzinfo=dt.UTC), 0

    def write(self, path):
        path.touch()
        self.written += 1

    def wake(self, **later):
        self.now += dt.timedelta(**later)
        daily.schedule.back_up_if_due()


@pytest.fixture
def laptop(db, settings, tmp_path, monkeypatch):
    laptop, settings.DATA_FOLDER = Laptop(), tmp_path
    monkeypatch.setattr(daily, "schedule", daily.Schedule())
    monkeypatch.setattr(daily, "_write_in_a_child", laptop.write)
    monkeypatch.setattr(timezone, "now", lambda: laptop.now)
    return laptop


def days_kept():
    return [backup.day.day for backup in daily.kept()]


def test_one_is_made_each_day_and_a_week_is_kept(laptop, club):
    laptop.wake()
    others = [daily.folder() / name for name in ("mine.zip", "daily-2099-01-01.zip")]
    for path in others:
        path.touch()
    for _ in range(18):
        laptop.wake(hours=12)
    assert (laptop.written, days_kept()) == (10, [10, 9, 8, 7, 6, 5, 4])
    assert all(path.exists() for path in others)


def test_a_laptop_that_slept_for_weeks_makes_one_and_keeps_the_old(laptop, club):
    laptop.wake()
    laptop.wake(days=25)
    assert days_kept() == [26, 1]


def test_the_evenings_games_are_kept_beside_the_days_backup(laptop, club):
    latest = daily.folder() / daily.LATEST
    laptop.wake()
    club.play(GAME_1)
    laptop.wake(minutes=9)
    assert not latest.exists()
    laptop.wake(minutes=1)
    laptop.wake(minutes=30)
    assert (latest.exists(), laptop.written, days_kept()) == (True, 2, [1])
    laptop.wake(days=1)
    assert (latest.exists(), days_kept()) == (False, [2, 1])


def test_a_server_that_starts_again_keeps_what_the_last_one_missed(laptop, club):
    laptop.wake()
    club.play(GAME_1)
    daily.Schedule().back_up_if_due()
    assert (daily.folder() / daily.LATEST).exists()


def test_an_empty_site_makes_none(laptop):
    laptop.wake()
    assert not daily.folder().exists()


def test_a_failure_is_shown_to_the_admin_until_a_later_try_works(laptop, admin_client, client):
    pages = ("/", "/admin/", "/backup/")
    assert "no daily backup yet" in text(admin_client.get("/admin/"))
    daily.folder().write_text("in the way")
    laptop.wake()
    for page in pages:
        assert "The daily backup failed on 1 March 2021, 20:00" in text(admin_client.get(page))
        assert "cannot be used: File exists" in text(admin_client.get(page))
    assert "failed" not in text(client.get("/"))
    daily.folder().unlink()
    laptop.wake(minutes=1)
    assert laptop.written == 0
    laptop.wake(minutes=15)
    assert not any("failed" in text(admin_client.get(page)) for page in pages)
    assert "last daily backup was made on 1 March 2021" in text(admin_client.get("/admin/"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "seconds", "cause"),
    [
        ("import sys; sys.exit('CommandError: No room.')", 60, "No room."),
        ("import os; os._exit(9)", 60, "The process that was writing it was stopped."),
        ("import time; time.sleep(60)", 0.1, "It had not finished after an hour, and was stopped."),
    ],
)
def test_a_child_that_fails_gives_its_cause(club, settings, tmp_path, monkeypatch, script, seconds, cause):
    settings.DATA_FOLDER, schedule = tmp_path, daily.Schedule()
    monkeypatch.setattr(child_command, "PROGRAM", [sys.executable, "-c", script])
    monkeypatch.setattr(child_command, "MOST_SECONDS", seconds)
    schedule.back_up_if_due()
    assert schedule.failure.cause == cause
