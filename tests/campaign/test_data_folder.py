"""The data folder's first start, its permissions, and what is said when a file in it has been emptied."""

import errno
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.site import environment

DATABASE = "salted-earth.sqlite3"


@pytest.fixture(autouse=True)
def _usual_environment(monkeypatch):
    for name in ("DATABASE_URL", "SALTED_EARTH_SECRET_KEY"):
        monkeypatch.delenv(name, raising=False)
    before = os.umask(0o022)
    yield
    os.umask(before)


def start(folder):
    return environment.secret_key(folder), environment.database(folder)["NAME"]


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_first_start_makes_everything_private(tmp_path):
    folder = tmp_path / "data"
    start(folder)
    assert mode(folder) == 0o700
    assert {path.name: mode(path) for path in folder.iterdir()} == dict.fromkeys(
        [DATABASE, "secret-key", "upgrade.lock"], 0o600
    )


def test_an_older_install_is_made_private(tmp_path):
    start(tmp_path)
    for name in (f"{DATABASE}-wal", f"{DATABASE}-shm", "before-upgrade-20200101-000000.sqlite3"):
        (tmp_path / name).touch()
    for path in tmp_path.iterdir():
        path.chmod(0o644)
    tmp_path.chmod(0o755)
    start(tmp_path)
    assert (mode(tmp_path), {mode(path) for path in tmp_path.iterdir()}) == (0o700, {0o600})


@pytest.mark.parametrize(
    ("name", "others", "is_home", "before", "after"),
    [
        ("data", [], False, 0o755, 0o700),
        ("salted-earth", [".bashrc", ".profile"], True, 0o755, 0o700),
        ("salted-earth", ["manage.py"], False, 0o755, 0o755),
        ("ann", [".bashrc"], True, 0o755, 0o755),
        ("ann", [], True, 0o755, 0o755),
        ("tmp", [], False, 0o1777, 0o1777),
    ],
)
def test_only_a_folder_of_its_own_is_closed(tmp_path, monkeypatch, name, others, is_home, before, after):
    folder = tmp_path / name
    folder.mkdir()
    folder.chmod(before)
    for other in others:
        (folder / other).touch()
    monkeypatch.setenv("HOME", str(folder if is_home else tmp_path))
    start(folder)
    assert (mode(folder), mode(folder / DATABASE)) == (after, 0o600)
    assert [mode(folder / other) for other in others] == [0o644] * len(others)


def test_it_starts_on_a_disk_without_links_or_permissions(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    tmp_path.chmod(0o755)
    for name in ("link", "symlink", "chmod"):
        monkeypatch.setattr(os, name, refuse)
    key, database = start(tmp_path)
    assert (len(key) > 50, database.exists()) == (True, True)


def test_first_starts_at_once_agree(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(start, [tmp_path] * 8))) == 1


@pytest.mark.parametrize("contents", [b"", b" \n", bytes(67), b"\xff\xfe\x80"])
def test_a_spoilt_key_is_named_and_its_remedy_works(tmp_path, contents):
    (tmp_path / "secret-key").write_bytes(contents)
    with pytest.raises(ImproperlyConfigured, match=r"secret-key is (empty|damaged)\. Delete that file"):
        start(tmp_path)
    (tmp_path / "secret-key").unlink()
    assert len(start(tmp_path)[0]) > 50


@pytest.mark.parametrize("contents", [b"", b"S"])
def test_an_emptied_database_is_not_taken_for_a_new_site(tmp_path, contents):
    (tmp_path / DATABASE).write_bytes(contents)
    with pytest.raises(ImproperlyConfigured, match=r"is damaged .*`restore` your latest backup"):
        start(tmp_path)
    assert (tmp_path / DATABASE).read_bytes() == contents


def test_only_postgresql_needs_its_driver(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert start(tmp_path)[1].exists()
    monkeypatch.setenv("DATABASE_URL", "postgresql:///salted")
    with pytest.raises(ImproperlyConfigured, match="Install psycopg-binary"):
        start(tmp_path)
