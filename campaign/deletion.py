"""Deleting many of a campaign's rows in a few statements."""

from collections.abc import Sequence

from django.db.models import Model

from campaign.models import Campaign, Version

# The most rows to name in one statement.
BATCH = 900


def delete_all(campaign: Campaign, rows: Sequence[Model]) -> None:
    """As deleting each would. They are all of one model, and the campaign is locked."""
    if not rows:
        return
    Version.touch(campaign.pk)
    manager = type(rows[0])._base_manager
    for start in range(0, len(rows), BATCH):
        manager.filter(pk__in=[row.pk for row in rows[start : start + BATCH]]).delete()
