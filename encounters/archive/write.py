"""Writing an archive or a backup, as of one instant, while the site runs."""

import base64
import json
import zipfile
from collections.abc import Sequence
from typing import IO

from django.apps import apps
from django.contrib.auth.models import User
from django.core import serializers
from django.db import models

from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.snapshot import one_instant
from encounters.archive import checks, contents
from encounters.archive.unpack import check_file


def write_archive(campaign: Campaign, file: IO[bytes]) -> None:
    _write(file, contents.ARCHIVE, campaign)


def write_backup(file: IO[bytes]) -> None:
    _write(file, contents.BACKUP, None)


def write_checked(file: IO[bytes], campaign: Campaign | None = None) -> None:
    """Writes a campaign's archive, or else the site's backup, and reads it back. Refuses one that would not open."""
    kind, name = (contents.ARCHIVE, "the archive") if campaign else (contents.BACKUP, "the backup")
    try:
        with one_instant():
            for each in [campaign] if campaign else Campaign.objects.all():
                checks.check_campaign(each)
            _write(file, kind, campaign)
        file.flush()
        check_file(name, file, kind)
    except Refusal as refusal:
        message = f"The file would not have opened again, so it was not kept. The fault: {refusal.message}"
        raise Refusal(refusal.code, message) from refusal


def _write(file: IO[bytes], kind: str, campaign: Campaign | None) -> None:
    """Writes one campaign, or with None the whole site."""
    tables = contents.IN_ARCHIVE if campaign else contents.IN_ARCHIVE + contents.ONLY_IN_BACKUP
    with one_instant(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        if not campaign:
            archive.writestr("accounts.json", _accounts_as_json())
        counts = {table.label: _write_table(archive, table, campaign) for table in tables}
        manifest = {"format": kind, "version": contents.VERSION, "rows": counts}
        archive.writestr("manifest.json", json.dumps(manifest, indent=1))


def _accounts_as_json() -> str:
    rows = [row for label in contents.ACCOUNTS for row in apps.get_model(label).objects.order_by("pk")]
    return serializers.serialize("json", rows, use_natural_foreign_keys=True, use_natural_primary_keys=True)


def _write_table(archive: zipfile.ZipFile, table: contents.ArchivedModel, campaign: Campaign | None) -> int:
    """Writes a line of column names, and then a line for each row. Returns how many rows there were."""
    rows, fields = table.model._default_manager.order_by("pk"), table.fields
    if campaign:
        rows = rows.filter(**{table.path: campaign.pk})
        fields = [field for field in fields if field.name not in table.secret]
    count, chunk_size = 0, contents.PICTURES_AT_ONCE if table.holds_pictures else None
    with archive.open(f"{table.label}.jsonl", "w", force_zip64=True) as member:
        member.write(_json_line([field.name for field in fields]))
        for row in rows.values_list(*map(_column, fields)).iterator(chunk_size):
            member.write(_json_line(row))
            count += 1
    return count


def _column(field: models.Field) -> str:
    """What to read for a field. An account is written as its name, since its key will differ when it is restored."""
    return f"{field.name}__username" if field.related_model is User else field.attname


def _json_line(values: Sequence[object]) -> bytes:
    line = json.dumps(values, default=_as_text, ensure_ascii=False, separators=(",", ":"))
    # A JSON column can hold half of a surrogate pair. UTF-8 cannot, but its backslash escape is JSON's own.
    return line.encode(errors="backslashreplace") + b"\n"


def _as_text(value: object) -> str:
    """A value that JSON has no type for: bytes, a date or a decimal."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
