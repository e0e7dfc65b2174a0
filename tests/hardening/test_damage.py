"""Damage to the database's file is found, named and remembered."""

import datetime as dt
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from django import db as django_db
from django.core.management import CommandError, call_command, get_commands, load_command_class
from django.db import connection

from campaign import outage
from campaign.database import damage
from campaign.management.base import SiteCommand
from campaign.models import Campaign
from encounters.archive import daily
from tests.support import damage as spoil

HARM = {
    "emptied": lambda path: spoil.cut(path, 0),
    "cut to a byte": lambda path: spoil.cut(path, 1),
    "cut to a page": lambda path: spoil.cut(path, spoil.PAGE),
    "a page short": lambda path: spoil.cut(path, -spoil.PAGE),
    "a byte short": lambda path: spoil.cut(path, -1),
    "header": lambda path: spoil.overwrite(path, 0, 100),
    "header after its name": lambda path: spoil.overwrite(path, 24, 76),
    "schema": lambda path: spoil.replace_bytes(path, b"CREATE TABLE", b"CREATE \xff\xfe\xfd\xfc\xfb"),
    "gone": Path.unlink,
}
DEEP_HARM = {
    "stale log": lambda path: spoil.leave_a_stale_log(path, "games"),
    "table": lambda path: spoil.overwrite_table(path, "games"),
    "index": lambda path: spoil.overwrite_table(path, "by_name"),
    "middle": lambda path: spoil.overwrite(path, 6 * spoil.PAGE, 2 * spoil.PAGE),
}


@pytest.fixture(autouse=True)
def _own_mark(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr(damage, "_next_check", 0.0)


@pytest.fixture
def file(tmp_path, monkeypatch):
    """A small database, which the checks take for the site's."""
    path = tmp_path / "odd #name? 100%.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE games (name); CREATE INDEX by_name ON games (name)"
        )
        with database:
            database.executemany("INSERT INTO games VALUES (?)", [[f"game {n:04}"] for n in range(2000)])
    monkeypatch.setattr(damage, "connection", SimpleNamespace(vendor="sqlite", settings_dict={"NAME": path}))
    return path


@pytest.mark.parametrize("has_one", [True, False])
def test_the_remedy_says_where_the_daily_backups_are(file, has_one):
    daily.folder().mkdir()
    if has_one:
        (daily.folder() / dt.date(2021, 3, 17).strftime(daily.FILE_NAME)).touch()
    spoil.cut(file, 1)
    with pytest.raises(damage.Damaged) as found:
        damage.check()
    assert (f"The daily ones are in {daily.folder()}." in found.value.message) == has_one


@pytest.mark.parametrize("harm", HARM | DEEP_HARM)
def test_a_check_names_the_file_and_the_remedy_and_changes_nothing(file, harm):
    sound = file.read_bytes()
    (HARM | DEEP_HARM)[harm](file)
    spoilt = file.exists() and file.read_bytes()
    with pytest.raises(damage.Damaged, match="`restore` your latest backup") as found:
        damage.check()
    assert str(file) in found.value.message
    assert ("only the -wal" in found.value.message) == (harm == "stale log")
    assert (file.exists() and file.read_bytes()) == spoilt
    assert damage.is_known()

    Path(f"{file}-wal").unlink(missing_ok=True)
    file.write_bytes(sound)
    damage.check()
    assert not damage.is_known()


@pytest.mark.parametrize("harm", HARM)
def test_health_sees_a_wrong_length_or_header_by_itself(db, client, file, harm):
    assert client.get("/healthz").content == b"ok\n"
    HARM[harm](file)
    answer = client.get("/healthz")
    assert (answer.status_code, answer.content) == (503, b"The database is damaged.\n")


def test_health_stays_cheap(db, client, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(damage, "check", None)
    with django_assert_max_num_queries(3):
        assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE django_migrations SET name = '9999_next' WHERE app = 'territories'", "newer release"),
        ("DELETE FROM django_migrations WHERE app = 'territories'", "run migrate"),
    ],
)
def test_health_fails_on_another_releases_tables(db, client, change, cause):
    with connection.cursor() as cursor:
        cursor.execute(change)
    answer = client.get("/healthz")
    assert (answer.status_code, cause in answer.text) == (503, True)


def test_verify_finds_an_index_that_disagrees_and_a_quick_check_then_keeps_the_mark(db, file):
    spoil.replace_bytes(file, b"game 1000", b"game 100x")
    damage.check()
    with pytest.raises(CommandError, match=r"is damaged .*by_name"):
        call_command("verify")
    with pytest.raises(damage.Damaged):
        damage.check()


def test_verify_finds_garbled_text(db, file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE notes AS SELECT 'a close game' AS text")
    spoil.replace_bytes(file, b"a close game", b"a \xff\xfe\xfdse game")
    with pytest.raises(CommandError, match=r"is damaged \(Could not decode"):
        call_command("verify")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL lets no row be lost in this way")
def test_verify_finds_a_lost_row(db):
    campaign = Campaign.objects.create(name="War", slug="war")
    with connection.cursor() as cursor:
        cursor.execute("UPDATE campaign_campaign SET id = id + 1")
        with pytest.raises(CommandError, match="has lost a row"):
            call_command("verify")
        cursor.execute("UPDATE campaign_campaign SET id = %s", [campaign.pk])


def test_every_command_refuses_before_it_begins(file):
    spoil.cut(file, spoil.PAGE)
    own = [(app, name) for name, app in get_commands().items() if app in ("campaign", "encounters")]
    assert len(own) > 15
    for app, name in own:
        command = load_command_class(app, name)
        assert isinstance(command, SiteCommand)
        with pytest.raises(CommandError, match=r"is damaged .*\[damaged\]"):
            command.execute()


def test_nothing_is_stored_once_damage_is_known(db, client, file):
    spoil.overwrite_table(file, "games")
    with pytest.raises(damage.Damaged):
        damage.check()
    assert client.get("/").status_code == 200
    assert client.get("/healthz").status_code == 503
    page = client.post("/c/war/rulings/new/")
    assert (page.status_code, "is damaged" in page.text, str(file.parent) in page.text) == (503, True, False)
    assert client.post("/api/v1/campaigns/war/encounters").json()["code"] == "unavailable"


def test_the_admin_can_sign_in_and_try_for_a_backup(admin_user, client, file):
    spoil.overwrite_table(file, "games")
    assert damage.behind(None)
    assert client.post("/login/", {"username": "admin", "password": "password"}).status_code == 302
    download = client.post("/backup/", {"password": "password"})
    assert "-from-a-damaged-database.zip" in download["Content-Disposition"]
    assert b"".join(download).startswith(b"PK")


@pytest.mark.parametrize("is_damaged", [True, False])
def test_an_old_mark_stands_only_if_the_file_is_still_damaged(file, tmp_path, is_damaged):
    mark, earlier = tmp_path / "damage-found", time.time() - damage.SECONDS_BETWEEN_CHECKS - 1
    mark.touch()
    os.utime(mark, (earlier, earlier))
    if is_damaged:
        spoil.overwrite_table(file, "games")
    assert (damage.is_known(), mark.exists()) == (is_damaged, is_damaged)
    assert not is_damaged or mark.stat().st_mtime > earlier + 1


def test_a_complaint_about_another_file_marks_nothing(file):
    assert damage.behind(sqlite3.DatabaseError("file is not a database")) is None
    assert not damage.is_known()


def test_a_database_in_memory_is_not_a_lost_file(file):
    damage.connection.settings_dict["NAME"] = "file:memorydb_default?mode=memory&cache=shared"
    damage.check(thorough=True)
    assert damage.behind(KeyError()) is None
    assert not damage.is_known()


@pytest.mark.parametrize(("is_damaged", "status"), [(True, 503), (False, 500)])
def test_a_failure_of_any_kind_has_the_file_checked(db, client, file, monkeypatch, is_damaged, status):
    monkeypatch.setattr("campaign.views.campaigns.listed_for", lambda *_: {}["a garbled row"])
    if is_damaged:
        spoil.overwrite_table(file, "games")
    client.raise_request_exception = False
    assert client.get("/").status_code == status
    assert damage.is_known() == is_damaged


def test_repeated_failures_check_the_file_once(file, monkeypatch):
    checks = []
    monkeypatch.setattr(damage, "check", lambda thorough: checks.append(thorough))
    assert [damage.behind(KeyError()) for _ in range(3)] == [None] * 3
    assert checks == [True]


def test_only_the_database_can_say_that_it_is_damaged():
    assert outage.cause_of(django_db.DatabaseError("file is not a database")) == outage.DAMAGED
    assert outage.cause_of(ValueError("file is not a database")) != outage.DAMAGED
    assert outage.cause_of(django_db.IntegrityError("Key (file is not a database) exists")) != outage.DAMAGED


@pytest.mark.skipif(connection.vendor != "postgresql", reason="it has PostgreSQL report damage")
def test_damage_that_postgresql_reports_is_named(db):
    with pytest.raises(django_db.InternalError) as raised, connection.cursor() as cursor:
        cursor.execute("DO $$ BEGIN RAISE 'invalid page' USING ERRCODE = 'data_corrupted'; END $$")
    assert "damaged (invalid page). Make a new one" in damage.behind(raised.value).message
