"""Finding out that the database is damaged, and remembering it.

Checking the whole SQLite file is too slow for a request. So whichever process finds damage leaves a mark in the
data folder, where every other sees it. A mark is believed for a minute. Then the file is checked again, and the
mark is renewed or removed, so one that is wrong cannot keep the site shut.

The file is opened only through SQLite: closing it in any other way would drop the locks that this process holds.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.db import connection

from campaign.database import data_folder
from campaign.database.full_disk import lacks_room
from campaign.outage import BUSY, DAMAGED, cause_of
from campaign.refusal import Refusal

# Requests have the file checked no oftener than this, whether it is marked or a page keeps failing.
SECONDS_BETWEEN_CHECKS = 60
_next_check = 0.0


class Damaged(Refusal):
    """Its message names files, so it is for whoever runs the site and not for a page."""

    def __init__(self, finding: str) -> None:
        super().__init__("damaged", _advice(finding))


def is_known() -> bool:
    """Whether damage has been found, and is still there. PostgreSQL's is forgotten unless it is met again."""
    try:
        age = time.time() - _mark().stat().st_mtime
    except OSError:
        return False
    if abs(age) < SECONDS_BETWEEN_CHECKS:
        return True
    # Renew it first, so that other requests do not start checks of their own.
    with suppress(OSError):
        os.utime(_mark())
    try:
        check(thorough=True)
    except (Damaged, sqlite3.Error, OSError):
        return True
    return False


def check(thorough: bool = False) -> None:
    """Raises `Damaged` unless every page of the file is sound.

    `thorough` also compares each index with its table, and reads every row. Only that can clear known damage.
    """
    if _is_in_a_file():
        thorough = thorough or os.path.exists(_mark())  # noqa: PTH110 - `Path.exists` can raise
        with _examining() as database:
            pragma = "integrity_check" if thorough else "quick_check"
            (finding,) = database.execute(f"PRAGMA {pragma}(1)").fetchone()
            if finding != "ok":
                raise _found(finding.splitlines()[-1])
            if not thorough:
                return
            _read_every_row(database)
    with suppress(OSError):
        _mark().unlink()


def glance() -> None:
    """Raises `Damaged` if the file's length, header or schema is wrong. Its cost does not grow with the file."""
    if _is_in_a_file():
        with _examining():
            pass


def behind(error: Exception | None) -> Damaged | None:
    """The damage that caused this failure, if any did. A garbled row can make any code fail, in any way."""
    global _next_check
    cause = cause_of(error) if error else None
    if not _is_in_a_file():
        return _found(str(error).splitlines()[0]) if cause == DAMAGED else None
    if cause == BUSY:
        return None
    if is_known():
        return Damaged("found earlier")
    try:
        glance()
        # Even SQLite's own complaint is checked: it may be of another file, or of one bad read.
        if cause == DAMAGED or time.monotonic() >= _next_check:
            _next_check = time.monotonic() + SECONDS_BETWEEN_CHECKS
            check(thorough=True)
    except Damaged as damaged:
        return damaged
    except (sqlite3.Error, OSError):
        pass  # The file cannot be opened just now, which says nothing of what is in it.
    return None


def _read_every_row(database: sqlite3.Connection) -> None:
    """SQLite's own check does not look inside text. Reading fails on any that is no longer UTF-8."""
    for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        for _ in database.execute(f'SELECT * FROM "{table}"'):
            pass


@contextmanager
def _examining() -> Iterator[sqlite3.Connection]:
    """A connection of its own, since one that is in use answers from the pages that it read before."""
    path = _file()
    if not path.exists():
        raise _found("the file is gone")
    try:
        has_log = Path(f"{path.resolve()}-wal").stat().st_size > 0
    except FileNotFoundError:
        has_log = False
    size = path.stat().st_size
    # SQLite takes an empty file for a new one, and fills out a last page that is cut short with zeros.
    if size < data_folder.LEAST_DATABASE_BYTES or (size % data_folder.LEAST_DATABASE_BYTES and not has_log):
        raise _found("it is cut short")
    try:
        # A connection that may write copies the log into the file as it closes, even another database's log.
        with closing(_open(path, "ro" if has_log else "rw")) as database:
            yield database
    except UnicodeDecodeError as error:
        # SQLite's complaint quotes the bytes that it could not understand.
        raise _found("its schema is garbled") from error
    except sqlite3.DatabaseError as error:
        if cause_of(error) != DAMAGED:
            raise
        raise _found(str(error).splitlines()[0]) from error


def _open(path: Path, mode: str, alone: bool = False) -> sqlite3.Connection:
    """Opens the file and reads its schema. `alone` locks others out, and so needs no room for a -shm file."""
    address = f"file:{quote(str(path), safe='', errors='surrogateescape')}?mode={mode}"
    database = sqlite3.connect(address, uri=True, timeout=5)
    try:
        if alone:
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
        database.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall()
    except Exception as error:
        database.close()
        if alone or not lacks_room(error):
            raise
        return _open(path, "rw", alone=True)
    return database


def _found(finding: str) -> Damaged:
    with suppress(OSError):
        open(_mark(), "a", opener=data_folder.owner_only).close()
        os.utime(_mark())
    return Damaged(finding)


def _advice(finding: str) -> str:
    finding = "".join(filter(str.isprintable, finding[:100]))
    if connection.vendor != "sqlite":
        return (
            f"The database is damaged ({finding}). Make a new one, and `restore` your latest backup into it."
        )
    path = _file()
    advice = (
        f"The database {path} is damaged ({finding}). Stop the site, move that file and any -wal and -shm "
        "beside it to another folder, then `restore` your latest backup."
    )
    backups = settings.DATA_FOLDER / "backups"
    if any(backups.glob("daily-*.zip")):
        advice += f" The daily ones are in {backups}."
    log = Path(f"{path}-wal")
    if log.exists() and log.stat().st_size:
        advice += (
            " If the file is a copy that you have just put there, first try moving only the -wal and -shm."
        )
    return advice


def _is_in_a_file() -> bool:
    """False for PostgreSQL, and for the database in memory that Django's test runner makes."""
    name = str(connection.settings_dict["NAME"])
    return connection.vendor == "sqlite" and name != ":memory:" and "mode=memory" not in name


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _mark() -> Path:
    return settings.DATA_FOLDER / data_folder.DAMAGE_MARK
