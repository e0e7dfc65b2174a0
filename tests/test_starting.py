import re
import socket
import stat
import subprocess
import sys
import urllib.request

import pytest
from django.db import connection

from tests.support.club import command
from tests.support.process import ROOT, Site

pytestmark = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="these start their own database, so one run is enough"
)


def fetch(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=20) as answer:
        return answer.read()


def assert_serves_the_demo(site):
    with site.serving("--demo"):
        page = fetch(f"{site.address}/c/demo/").decode()
        assert page.count("data-territory=") == 60
        assert b"--paper" in fetch(site.address + re.search(r'stylesheet" href="([^"]+)', page)[1])
        assert b"Create the first account" in fetch(re.search(r"works once\): (\S+)", site.printed)[1])


@pytest.mark.slow
def test_the_wheel_serves_styled_pages(tmp_path, missing):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    try:
        import hatchling  # noqa: F401
    except ImportError:
        missing("hatchling, which builds the wheel, is not installed")
    # pip builds the wheel, and installs that.
    subprocess.run([*pip, "--target", tmp_path / "lib", ROOT], check=True, capture_output=True)
    program = [sys.executable, str(tmp_path / "lib/bin/salted-earth")]
    site = Site(tmp_path / "data", program=program, PYTHONPATH=str(tmp_path / "lib"))
    assert_serves_the_demo(site)
    assert stat.S_IMODE((site.folder / "secret-key").stat().st_mode) == 0o600


def test_it_serves_from_postgresql(tmp_path, postgresql):
    site = Site(tmp_path, postgresql.new_database())
    assert_serves_the_demo(site)
    assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.slow
def test_refusals_have_no_traceback(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        in_use = Site(tmp_path).run("serve", "--port", taken.getsockname()[1], check=False)
    bad_address = Site(tmp_path, SALTED_EARTH_URL="club.example").run("verify", check=False)
    for done, cause in ((in_use, "already in use"), (bad_address, "SALTED_EARTH_URL must be")):
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert cause in done.stderr


def test_the_migrations_match_the_models(db):
    assert "No changes detected" in command("makemigrations", "--check", "--dry-run")
