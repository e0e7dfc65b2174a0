"""Ways to spoil a SQLite file, as a bad disk or a failed copy would."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

PAGE = 4096


def cut(path, length):
    """A negative length counts from the end."""
    with path.open("rb+") as file:
        file.truncate(length if length >= 0 else path.stat().st_size + length)


def overwrite(path, start, length):
    with path.open("rb+") as file:
        file.seek(start)
        file.write(random.Random(start).randbytes(length))


def start_of(path, name):
    """Where the first page of a table or an index is."""
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    return (page - 1) * PAGE


def overwrite_table(path, name):
    overwrite(path, start_of(path, name), PAGE)


def replace_bytes(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new, 1))


def leave_a_stale_log(path, table):
    """Puts a copy back, but leaves beside it the -wal of the database that it replaces."""
    copy, log = path.read_bytes(), Path(f"{path}-wal")
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("CREATE TABLE later AS SELECT zeroblob(50000) AS filling")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        database.execute(f"CREATE TABLE later_still AS SELECT * FROM {table}")
        stale = log.read_bytes()
    path.write_bytes(copy)
    log.write_bytes(stale)
