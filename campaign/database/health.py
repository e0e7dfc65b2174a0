"""What `/healthz` asks. It reads the same few rows however large the site is."""

from campaign import outage
from campaign.database import damage, schema
from campaign.models import Campaign
from campaign.refusal import Refusal


def fault() -> str | None:
    """Why pages cannot be served, in words that anyone may read."""
    if damage.is_known():
        return outage.DAMAGED
    try:
        damage.glance()
        if schema.is_behind(schema.applied_migrations()):
            return outage.NOT_MIGRATED
        Campaign.objects.exists()
    except damage.Damaged:
        return outage.DAMAGED
    except Refusal:
        return outage.NEWER
    except (*outage.DATABASE_ERRORS, OSError) as error:
        return outage.DAMAGED if damage.behind(error) else outage.cause_of(error)
    return None
