"""Bringing the database up to this release before a command uses it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from campaign.database import data_folder
from campaign.database.schema import applied_migrations, is_behind
from campaign.outage import DAMAGED, DATABASE_ERRORS, cause_of, is_outage
from campaign.refusal import Refusal


def upgrade(say: Callable[[str], None], postgresql_too: bool) -> None:
    """A PostgreSQL that is in use is upgraded only when asked: other servers may be using it."""
    applied = applied_migrations()
    if not is_behind(applied):
        return
    if connection.vendor != "sqlite":
        if applied and not postgresql_too:
            raise Refusal("not-migrated", "The database is not ready for this release. Run `migrate` first.")
        _migrate()
        return
    with data_folder.locked(settings.DATA_FOLDER):
        # Read again: another command may have upgraded it while this one waited for the lock.
        applied = applied_migrations()
        if not applied:
            _migrate()
        elif is_behind(applied):
            _copy_and_migrate(say)


def _migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False)


def _copy_and_migrate(say: Callable[[str], None]) -> None:
    before = applied_migrations()
    copy = _keep_copy()
    say(f"Upgrading the database. A copy of it as it was is in {copy}")
    try:
        _migrate()
    except DATABASE_ERRORS as error:
        if not is_outage(error) or cause_of(error) == DAMAGED:
            raise
        state = "It goes on from where it stopped"
        with suppress(*DATABASE_ERRORS):
            # Otherwise a service that is started again and again would fill the disk with the same copy.
            if applied_migrations() == before:
                copy.unlink()
                state = "The database is as it was, so the copy has been removed"
        raise Refusal(
            "not-upgraded", f"The upgrade stopped. {cause_of(error)} Mend that, and run this again. {state}."
        ) from error


def _keep_copy() -> Path:
    folder = settings.DATA_FOLDER
    _remove_unfinished_copies(folder)
    path = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    try:
        with data_folder.drafted(path) as draft, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=OFF")
            connection.connection.backup(copy)
    except (sqlite3.OperationalError, OSError) as error:
        megabytes = 3 * Path(connection.settings_dict["NAME"]).stat().st_size // 10**6 + 5
        raise Refusal(
            "not-upgraded",
            f"The database must be copied before it is upgraded, and could not be. {cause_of(error)} "
            f"Make sure that about {megabytes} MB can be written in {folder}, and run this again. "
            "Nothing was changed.",
        ) from error
    return path


def _remove_unfinished_copies(folder: Path) -> None:
    """A kill leaves a draft, and earlier releases left an empty file on a full disk. Neither restores anything."""
    for path in folder.glob("before-upgrade-*.sqlite3*"):
        if path.suffix == ".part" or not path.stat().st_size:
            path.unlink()
