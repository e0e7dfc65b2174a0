"""Turns the documented environment variables into settings, or says which one is wrong."""

import ipaddress
import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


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
    path = _ensure_folder(folder) / "secret-key"
    try:
        if not path.exists():
            # Written aside and then linked, so that two first starts agree on one whole key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from error


def database(folder: Path) -> dict[str, object]:
    if url := os.environ.get("DATABASE_URL"):
        with suppress(ValueError):
            found = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
            if found["ENGINE"] == "django.db.backends.postgresql":
                return found
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host/database.")
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": _ensure_folder(folder) / "salted-earth.sqlite3",
        "CONN_MAX_AGE": 600,
        # Writers queue for the lock from their first statement, instead of failing at their first write.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }


def _ensure_folder(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used: {error.strerror}. Set SALTED_EARTH_DATA to one that can."
    )
