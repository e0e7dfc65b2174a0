"""Bringing the database up to this release before a command uses it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from campaign.refusal import Refusal

OWN_APPS = ("campaign", "territories", "encounters")


def upgrade(say: Callable[[str], None], postgresql_too: bool) -> None:
    """A PostgreSQL that is in use is upgraded only when asked: other servers may be using it."""
    if not _behind()[0]:
        return
    if connection.vendor != "sqlite":
        if _behind()[1] and not postgresql_too:
            raise Refusal("not-migrated", "The database is not ready for this release. Run `migrate` first.")
        call_command("migrate", verbosity=0, interactive=False)
        return
    with (settings.DATA_FOLDER / "upgrade.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        behind, in_use = _behind()
        if behind and in_use:
            say(f"Upgrading the database. A copy of it as it was is in {_keep_copy()}")
        call_command("migrate", verbosity=0, interactive=False)


def _behind() -> tuple[bool, bool]:
    """Whether migrations are due, and whether any has run before."""
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    for app, name in applied:
        if app in OWN_APPS and (app, name) not in executor.loader.graph.nodes:
            raise Refusal(
                "newer-release",
                f"The database comes from a newer release of Salted Earth (it has {app}.{name}). "
                "Upgrade Salted Earth to open it.",
            )
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes())), bool(applied)


def _keep_copy() -> Path:
    path = settings.DATA_FOLDER / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
