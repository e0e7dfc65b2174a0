"""Reading a SQLite database whose disk is full."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

# SQLite's names for being unable to make or grow the index file that it shares between processes.
NO_ROOM_FOR_INDEX = ("SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_SHMMAP", "SQLITE_FULL")


def lacks_room(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "") in NO_ROOM_FOR_INDEX


def open_even_if_full() -> None:
    """Call before the first query. Any other fault is left for that query to meet.

    The first process to open the database makes an index file beside it. With no room for one, this process
    takes the database for itself, and SQLite keeps the index in memory. No other could have opened it anyway.
    """
    if connection.vendor != "sqlite":
        return
    # Read-only, since a connection that may write can change a damaged file just by closing.
    address = f"{Path(connection.settings_dict['NAME']).absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True)) as probe:
            probe.execute("SELECT 1 FROM sqlite_master LIMIT 1")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if lacks_room(error):
            options = connection.settings_dict["OPTIONS"]
            options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {options['init_command']}"
