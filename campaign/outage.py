"""Why the database cannot be used, in words that say what to mend."""

import sqlite3

from django import db

DAMAGED = "The database is damaged."
NEWER = "The database comes from a newer release of Salted Earth: upgrade Salted Earth."
NOT_MIGRATED = "The database has not been made or upgraded: run migrate."
BUSY = "The database is busy with a long write."

# What a connection raises: Django's, or one opened with `sqlite3` itself.
DATABASE_ERRORS = (db.Error, sqlite3.Error)

# How SQLite's errors begin when the file is damaged. Later in an error, these could be words that a user typed.
SQLITE_DAMAGE = (
    "database disk image is malformed",
    "file is not a database",
    "malformed database schema",
    "unsupported file format",
    "could not decode to utf-8",
)
# PostgreSQL's codes for damaged data and a damaged index.
POSTGRESQL_DAMAGE = ("XX001", "XX002")

# Phrases in a database's error, and what to say if any is there.
CAUSES = (
    (("disk is full", "no space left", "disk i/o error"), "The server's disk is full or failing."),
    (
        ("readonly", "read-only", "unable to open database"),
        "The data folder is read-only, or cannot be opened.",
    ),
    (("is locked", "deadlock"), BUSY),
    (("no such table", "no such column"), NOT_MIGRATED),
    (("from a newer release",), NEWER),
)


def is_outage(error: Exception) -> bool:
    """Whether the database could not be reached or written, rather than being asked something wrong."""
    return isinstance(error, db.OperationalError | db.InterfaceError | sqlite3.OperationalError)


def cause_of(error: Exception) -> str:
    text = str(error).lower()
    if isinstance(error, DATABASE_ERRORS) and (
        text.startswith(SQLITE_DAMAGE) or getattr(error.__cause__, "sqlstate", "") in POSTGRESQL_DAMAGE
    ):
        return DAMAGED
    for phrases, cause in CAUSES:
        if any(phrase in text for phrase in phrases):
            return cause
    return "The database does not answer."
