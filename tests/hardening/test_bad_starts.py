"""The product as a process, on a database that it must not use or cannot upgrade."""

import resource
import shutil
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import httpx
import pytest
from django.db import connection

from tests.support import damage as spoil
from tests.support.process import ROOT, Site

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(connection.vendor != "sqlite", reason="these start their own database"),
]

DATABASE = "salted-earth.sqlite3"
GUNICORN = [sys.executable, "-m", "gunicorn", "--pythonpath", str(ROOT), "campaign.site.wsgi:application"]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("made"))
    site.run("create_campaign", "war")
    return site.folder


@pytest.fixture
def site(made, tmp_path):
    return Site(shutil.copytree(made, tmp_path / "data"))


def make_newer(site):
    with closing(sqlite3.connect(site.folder / DATABASE)) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('encounters', '9999_next', '2099-01-01')"
        )


def assert_refused(done, cause):
    assert (done.returncode > 0, cause in done.stderr, "Traceback" in done.stderr) == (True, True, False), (
        done
    )


def test_a_newer_database_is_refused_by_every_server(site):
    make_newer(site)
    for command in (["runserver", "127.0.0.1:0"], ["migrate"]):
        assert_refused(site.run(*command, check=False), "(it has encounters.9999_next)")
    site.program = GUNICORN
    assert_refused(site.run("--bind", "127.0.0.1:0", check=False), "(it has encounters.9999_next)")


def test_a_running_server_refuses_a_database_that_is_upgraded_under_it(site):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [*GUNICORN, "--preload", "--bind", f"fd://{listener.fileno()}"]
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with subprocess.Popen(command, env=site.env, cwd=site.folder, pass_fds=[listener.fileno()]) as server:
            try:
                with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                    # A stylesheet needs no database, so the worker's first connection is still to come.
                    assert client.get("/static/salted/site.css").status_code == 200
                    make_newer(site)
                    for page in ("/c/war/", "/api/v1/campaigns/war/standings", "/healthz"):
                        answer = client.get(page)
                        assert (answer.status_code, "newer release" in answer.text) == (503, True)
            finally:
                server.terminate()


def test_a_damaged_database_is_refused_then_restored(site, tmp_path):
    site.run("backup", tmp_path / "backup.zip")
    spoil.overwrite_table(site.folder / DATABASE, "django_session")
    for command in (["serve", "--port", 0], ["migrate"]):
        done = site.run(*command, check=False)
        assert_refused(done, "is damaged")
        assert done.stderr.count("\n") == 1
    (site.folder / DATABASE).rename(tmp_path / DATABASE)
    site.run("restore", tmp_path / "backup.zip")
    assert not (site.folder / "damage-found").exists()


def test_damage_under_a_running_server_is_named_and_fails_health(site):
    start = spoil.start_of(site.folder / DATABASE, "campaign_master")
    with site.serving(), httpx.Client(base_url=site.address, trust_env=False, timeout=60) as client:
        assert client.get("/healthz").text == "ok\n"
        for name in ("-wal", "-shm", ""):
            assert stat.S_IMODE((site.folder / f"{DATABASE}{name}").stat().st_mode) == 0o600
        spoil.overwrite(site.folder / DATABASE, start, 20 * spoil.PAGE)
        for page in ("/c/war/standings/", "/api/v1/campaigns/war/standings", "/healthz"):
            answer = client.get(page)
            assert (answer.status_code, "The database is damaged." in answer.text) == (503, True)


def test_an_upgrade_on_a_full_disk_leaves_no_partial_copy(tmp_path):
    site = Site(tmp_path)
    site.run("migrate", "encounters", "0001")
    (tmp_path / "before-upgrade-20200101-000000.sqlite3").touch()
    before = (tmp_path / DATABASE).read_bytes()
    room = len(before) // 2
    done = site.run(
        "verify", check=False, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert_refused(done, "must be copied before it is upgraded, and could not be. The server's disk is full")
    assert not list(tmp_path.glob("before-upgrade-*"))
    assert (tmp_path / DATABASE).read_bytes() == before
    site.run("verify")
    (copy,) = tmp_path.glob("before-upgrade-*")
    assert (copy.stat().st_size, stat.S_IMODE(copy.stat().st_mode)) == (len(before), 0o600)


def test_a_campaign_is_rescued_from_a_database_that_is_damaged_elsewhere(site, tmp_path):
    spoil.overwrite_table(site.folder / DATABASE, "django_session")
    assert "may not be whole" in site.run("export_campaign", "war", tmp_path / "war.zip").stderr
    fresh = Site(tmp_path / "fresh")
    fresh.run("import_campaign", tmp_path / "war.zip")
    assert "war: the stored holdings agree" in fresh.run("verify").stdout
