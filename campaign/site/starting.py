"""What is checked before a server or a command that is not Salted Earth's own uses the database."""

from django.db import connection

from campaign.database import damage, schema
from campaign.outage import DATABASE_ERRORS
from campaign.refusal import Refusal


def reason_not_to_start() -> str | None:
    """The database is damaged, or comes from a newer release. One that is only down is no reason: it may return."""
    refusal: Refusal | None = None
    try:
        damage.check()
        schema.applied_migrations()
    except Refusal as found:
        refusal = found
    except DATABASE_ERRORS as error:
        refusal = damage.behind(error)
    finally:
        # A server may fork after this, and its workers must not share a connection.
        connection.close()
    return f"{refusal.message} [{refusal.code}]" if refusal else None
