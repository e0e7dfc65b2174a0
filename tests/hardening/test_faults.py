"""The product as a process, when the machine under it fails."""

import gzip
import json
import os
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest
from django.db import connection

from tests.hardening.kills import Organiser, kill
from tests.support import postgres
from tests.support.archives import RELEASED, as_released, expected_of
from tests.support.process import Site

pytestmark = pytest.mark.slow

on_sqlite = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="it starts its own database, so one run is enough"
)


@pytest.mark.each_database
def test_kills_lose_nothing_that_was_acknowledged(tmp_path, request):
    url = request.getfixturevalue("postgresql").new_database() if connection.vendor == "postgresql" else None
    assert min(kill(Site(tmp_path, url), 3)) >= 3


def refused_then_recovered(organiser, cause, mend):
    with organiser.client() as client:
        answer = client.post(
            "/api/v1/campaigns/war/encounters", json={"line": "Ann (Lost, #1) 7-7 Bob (B, #2), 5ss"}
        )
        assert (answer.status_code, cause in answer.json()["message"]) == (503, True)
        page = client.post("/c/war/players/", data={"name": "Lost"})
        assert (page.status_code, "Salted Earth" in page.text, cause.replace("'", "&#x27;") in page.text) == (
            503,
            True,
            True,
        )
        mend()
        for _ in range(6):
            organiser.record(client)
        assert "Lost" not in client.get("/c/war/players/").text


@on_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files, which needs Linux")
def test_a_full_disk(tmp_path):
    organiser = Organiser(Site(tmp_path))
    with organiser.site.serving() as site:
        with organiser.client() as client:
            organiser.record(client)
        # No file may grow, as on a full disk.
        room = (tmp_path / "salted-earth.sqlite3-wal").stat().st_size
        resource.prlimit(site.server.pid, resource.RLIMIT_FSIZE, (room, -1))
        refused_then_recovered(
            organiser,
            "disk is full",
            lambda: resource.prlimit(site.server.pid, resource.RLIMIT_FSIZE, (-1, -1)),
        )
    organiser.check()


@on_sqlite
def test_a_read_only_data_folder(tmp_path):
    site = Site(tmp_path / "data")
    site.run("create_campaign", "war")
    # Root ignores permissions, unless it gives up that power.
    site.program = (
        ["setpriv", "--bounding-set=-dac_override", *site.program] if os.geteuid() == 0 else site.program
    )
    paths = [*site.folder.iterdir(), site.folder]
    for path in paths:
        path.chmod(0o500)
    for command in (["serve", "--port", 0], ["create_campaign", "peace"]):
        done = site.run(*command, check=False)
        assert (done.returncode, "read-only" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    for path in paths:
        path.chmod(0o700)
    site.run("verify", "war")


@on_sqlite
def test_a_postgresql_restart(tmp_path, postgresql):
    with postgres.cluster() as server:
        organiser = Organiser(Site(tmp_path, server.url()))
        with organiser.site.serving() as site:
            with organiser.client() as client:
                organiser.record(client)
            server.stop()
            for address in ("/healthz", "/c/war/", "/"):
                assert httpx.get(site.address + address, trust_env=False).status_code == 503
            assert "does not answer" in site.run("verify", check=False).stderr
            refused_then_recovered(organiser, "does not answer", server.start)
        organiser.check()


@on_sqlite
@pytest.mark.parametrize(
    "path", sorted([*RELEASED.glob("database-*"), *RELEASED.glob("backup-*")]), ids=lambda path: path.name
)
def test_what_a_release_stored_opens_whole(tmp_path, path):
    site = Site(tmp_path)
    if path.suffix == ".gz":
        (tmp_path / "salted-earth.sqlite3").write_bytes(gzip.decompress(path.read_bytes()))
    else:
        site.run("restore", path)
    for what, expected in expected_of(path).items():
        shown = json.loads(site.run("show", "war", what, "--format", "json").stdout)
        assert as_released(shown, expected) == expected
        assert what != "territories" or all(row["neighbours"] for row in shown)
    site.run("verify")


@on_sqlite
def test_an_older_database_is_copied_before_its_upgrade_and_a_newer_one_is_refused(tmp_path):
    site = Site(tmp_path)
    site.run("migrate", "encounters", "0001")
    assert "Upgrading the database" in site.run("verify").stderr
    assert len(list(tmp_path.glob("before-upgrade-*.sqlite3"))) == 1
    with closing(sqlite3.connect(tmp_path / "salted-earth.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('encounters', '9999_next', '2099-01-01')"
        )
    assert (
        "newer release of Salted Earth (it has encounters.9999_next)" in site.run("serve", check=False).stderr
    )


@on_sqlite
def test_check_deploy_is_clean_for_an_https_address(tmp_path):
    done = Site(tmp_path, SALTED_EARTH_URL="https://club.example.org").run(
        "check", "--deploy", "--fail-level", "WARNING"
    )
    assert "no issues" in done.stdout


def test_errors_are_logged_without_secrets():
    code = (
        "import django, logging; django.setup(); logging.getLogger('django.request').error('at "
        "/join/se_KEY/ /sheet/KEY/ /reset/MQ/KEY/ postgresql://u:KEY@h/d')"
    )
    logged = subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        text=True,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"},
    ).stderr
    assert ("/join/…/" in logged, "KEY" in logged) == (True, False)
