"""Turns the documented environment variables into settings, or says which one is wrong."""

import ipaddress
import os
import re
import secrets
import sqlite3
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from campaign.database import data_folder as files


def data_folder() -> Path:
    chosen = os.environ.get("SALTED_EARTH_DATA") or platformdirs.user_data_dir("salted-earth", False)
    return Path(chosen).expanduser().absolute()


def debug() -> bool:
    return os.environ.get("SALTED_EARTH_DEBUG", "").lower() in ("1", "true", "yes", "on")


def public_address() -> SplitResult | None:
    text = os.environ.get("SALTED_EARTH_URL", "").strip().rstrip("/")
    if not text:
        return None
    with suppress(ValueError):
        address = urlsplit(text)
        # Reading `port` raises ValueError if it is not a number in range.
        names_a_server = address.hostname and address.port != 0
        if address.scheme in ("http", "https") and names_a_server and not address.path:
            return address
    raise ImproperlyConfigured(
        f"SALTED_EARTH_URL must be an address with no path, like https://club.example.org, not {text!r}."
    )


def proxies() -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    """The addresses whose X-Forwarded-For is believed."""
    text = os.environ.get("SALTED_EARTH_PROXIES", "127.0.0.1,::1")
    try:
        return [ipaddress.ip_network(part.strip()) for part in text.split(",") if part.strip()]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"SALTED_EARTH_PROXIES must list addresses or networks: {error}."
        ) from error


def mock_discord() -> str:
    """A server on this computer that may stand in for Discord, for testing."""
    text = os.environ.get("SALTED_EARTH_MOCK_DISCORD", "").rstrip("/")
    if text and not re.fullmatch(r"http://(127\.0\.0\.1|localhost):[0-9]{1,5}", text):
        raise ImproperlyConfigured("SALTED_EARTH_MOCK_DISCORD must look like http://127.0.0.1:9000.")
    return text


def secret_key(folder: Path) -> str:
    """The key given in the environment, or else the one in the data folder, made on the first start."""
    if given := os.environ.get("SALTED_EARTH_SECRET_KEY"):
        return given
    path = _ensure_folder(folder) / files.SECRET_KEY
    try:
        if not path.exists():
            _make_secret_key(path)
        key = path.read_bytes().decode(errors="replace").strip()
    except OSError as error:
        raise _unusable(folder, error) from error
    if not key or "\x00" in key or "\ufffd" in key:
        raise ImproperlyConfigured(
            f"The secret key in {path} is {'damaged' if key else 'empty'}. Delete that file and start again, "
            "and a new one is made. No campaign is lost, but everyone must sign in again."
        )
    return key


def _make_secret_key(path: Path) -> None:
    with files.locked(path.parent):
        # Two first starts must agree on one key.
        if not path.exists():
            with files.drafted(path) as draft:
                draft.write_text(secrets.token_urlsafe(50))


def database(folder: Path) -> dict[str, object]:
    if url := os.environ.get("DATABASE_URL"):
        with suppress(ValueError):
            found = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
            if found["ENGINE"] == "django.db.backends.postgresql":
                _require_postgresql_driver()
                return found
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host/database.")
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": _sqlite_file(folder),
        "CONN_MAX_AGE": 600,
        # Writers queue for the lock from their first statement, instead of failing at their first write.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            # In seconds. It outlasts the longest import or restore, so that a writer behind one waits and does not fail.
            "timeout": 300,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }


def _require_postgresql_driver() -> None:
    try:
        import_module("psycopg")
    except ImportError as error:
        raise ImproperlyConfigured(
            "DATABASE_URL is set, but PostgreSQL's client library is missing. Install psycopg-binary with pip, "
            "or else libpq. Or unset DATABASE_URL, to use SQLite."
        ) from error


def _sqlite_file(folder: Path) -> Path:
    """The database, made on the first start. SQLite itself would take one that has been emptied for a new site."""
    path = _ensure_folder(folder) / files.DATABASE
    try:
        if path.exists() and path.stat().st_size >= files.LEAST_DATABASE_BYTES:
            return path
        with files.locked(folder):
            if not path.exists():
                _make_sqlite_file(path.resolve())
            if path.stat().st_size >= files.LEAST_DATABASE_BYTES:
                return path
    except (OSError, sqlite3.Error) as error:
        raise _unusable(folder, error) from error
    raise ImproperlyConfigured(
        f"The database {path} is damaged (it is empty, or cut short). Move that file and any -wal and -shm "
        "beside it to another folder. Then `restore` your latest backup, or start again for a new site. [damaged]"
    )


def _make_sqlite_file(path: Path) -> None:
    """SQLite gives the -wal and -shm files the permissions of this one."""
    open(path, "x", opener=files.owner_only).close()
    try:
        with closing(sqlite3.connect(path)) as made:
            made.execute("PRAGMA journal_mode=WAL")
    except sqlite3.Error:
        path.unlink()
        raise


def _ensure_folder(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    files.make_private(folder)
    return folder


def _unusable(folder: Path, error: Exception) -> ImproperlyConfigured:
    cause = getattr(error, "strerror", None) or error
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used: {cause}. Mend that, or set SALTED_EARTH_DATA to one that can."
    )
