"""Whether the database's tables are those of this release."""

from functools import cache

from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from campaign.refusal import Refusal

OWN_APPS = ("campaign", "territories", "encounters")

# A migration's app and name.
Migration = tuple[str, str]


def applied_migrations() -> set[Migration]:
    """Those that the database has had. It is refused if one of them is from a newer release."""
    applied = set(MigrationRecorder(connection).applied_migrations())
    for app, name in sorted(applied - _released(), reverse=True):
        if app in OWN_APPS:
            raise Refusal(
                "newer-release",
                f"The database comes from a newer release of Salted Earth (it has {app}.{name}). "
                "Upgrade Salted Earth to open it.",
            )
    return applied


def is_behind(applied: set[Migration]) -> bool:
    return not _released() <= applied


def refuse_newer_connection(connection: BaseDatabaseWrapper, **signal: object) -> None:
    """Listens to `connection_created`: the database may have been down at the start, or been upgraded since."""
    try:
        applied_migrations()
    except Refusal as refusal:
        connection.close()
        raise OperationalError(refusal.message) from refusal


@cache
def _released() -> frozenset[Migration]:
    return frozenset(MigrationLoader(None).graph.nodes)
