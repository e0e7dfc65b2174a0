"""How the daily backups stand, for the site admin's pages."""

from pathlib import Path
from typing import NamedTuple

from django import template

from encounters.archive import daily

register = template.Library()


class BackupStatus(NamedTuple):
    is_offered: bool
    folder: Path
    latest: daily.DailyBackup | None
    failure: daily.Failure | None


@register.simple_tag
def backup_status() -> BackupStatus:
    return BackupStatus(
        daily.is_offered(), daily.folder(), next(iter(daily.kept()), None), daily.schedule.failure
    )
