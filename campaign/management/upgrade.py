"""Bringing the database up to this release before a command uses it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from campaign.refusal import Refusal

OWN_APPS = ("campaign", "territories", "encounters")


class _Schema(NamedTuple):
    # Whether migrations are due.
    is_behind: bool
    # Whether any has run before.
    is_in_use: bool


def upgrade(say: Callable[[str], None], postgresql_too: bool) -> None:
    """A PostgreSQL that is in use is upgraded only when asked: other servers may be using it."""
    schema = _schema()
    if not schema.is_behind:
        return
    if connection.vendor != "sqlite":
        if schema.is_in_use and not postgresql_too:
            raise Refusal("not-migrated", "The database is not ready for this release. Run `migrate` first.")
        call_command("migrate", verbosity=0, interactive=False)
        return
    with (settings.DATA_FOLDER / "upgrade.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        # Read again: another command may have upgraded it while this one waited for the lock.
        schema = _schema()
        if schema.is_behind and schema.is_in_use:
            say(f"Upgrading the database. A copy of it as it was is in {_keep_copy()}")
        call_command("migrate", verbosity=0, interactive=False)


def _schema() -> _Schema:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    for app, name in applied:
        if app in OWN_APPS and (app, name) not in executor.loader.graph.nodes:
            raise Refusal(
                "newer-release",
                f"The database comes from a newer release of Salted Earth (it has {app}.{name}). "
                "Upgrade Salted Earth to open it.",
            )
    due = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return _Schema(is_behind=bool(due), is_in_use=bool(applied))


def _keep_copy() -> Path:
    path = settings.DATA_FOLDER / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
