"""A running server's daily backup, written by a real child process."""

import time

import pytest
from django.db import connection

from tests.support.process import Site


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "sqlite", reason="they are kept only on SQLite")
def test_a_server_keeps_a_private_daily_backup_that_restores(tmp_path):
    site = Site(tmp_path / "data")
    site.run("create_campaign", "war")
    with site.serving():
        deadline = time.monotonic() + 120
        while not (made := list(site.folder.glob("backups/daily-*.zip"))):
            assert time.monotonic() < deadline
            time.sleep(0.1)
    assert [path.stat().st_mode & 0o777 for path in (made[0], made[0].parent)] == [0o600, 0o700]
    assert "Restored 1 campaign" in Site(tmp_path / "new").run("restore", made[0]).stdout
