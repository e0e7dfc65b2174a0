"""Reading a SQLite database whose disk is full."""

from django.db import DatabaseError, connection

# SQLite's names for being unable to make or grow the index file that it shares between processes.
NO_ROOM_FOR_INDEX = ("SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_SHMMAP", "SQLITE_FULL")


def open_even_if_full() -> None:
    """Call before the first query. Any other fault is left for that query to meet.

    The first process to open the database makes an index file beside it. With no room for one, this process
    takes the database for itself, and SQLite keeps the index in memory. No other could have opened it anyway.
    """
    if connection.vendor != "sqlite":
        return
    try:
        connection.introspection.table_names()
    except DatabaseError as error:
        connection.close()
        if getattr(error.__cause__, "sqlite_errorname", "") in NO_ROOM_FOR_INDEX:
            options = connection.settings_dict["OPTIONS"]
            options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {options['init_command']}"
