"""Writing an archive or a backup, as of one instant, while the site runs."""

import base64
import json
import zipfile
from typing import IO, Any

from django.apps import apps
from django.core import serializers

from campaign.models import Campaign
from campaign.snapshot import one_instant
from encounters.archive import contents


def write_archive(campaign: Campaign, file: IO[bytes]) -> None:
    _write(file, contents.ARCHIVE, campaign)


def write_backup(file: IO[bytes]) -> None:
    _write(file, contents.BACKUP, None)


def _write(file: IO[bytes], kind: str, campaign: Campaign | None) -> None:
    counts = {}
    with one_instant(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        if not campaign:
            accounts = [
                row for label in contents.ACCOUNTS for row in apps.get_model(label).objects.order_by("pk")
            ]
            natural = {"use_natural_foreign_keys": True, "use_natural_primary_keys": True}
            archive.writestr("accounts.json", serializers.serialize("json", accounts, **natural))
        for table in contents.IN_ARCHIVE + (() if campaign else contents.ONLY_IN_BACKUP):
            rows = table.model.objects.filter(**({table.path: campaign.pk} if campaign else {})).order_by(
                "pk"
            )
            fields = [field for field in table.fields if not (campaign and field.name in table.secret)]
            # An account is written as its name.
            columns = [f"{field.name}__username" if _is_account(field) else field.attname for field in fields]
            with archive.open(f"{table.label}.jsonl", "w", force_zip64=True) as member:
                member.write(_line([field.name for field in fields]))
                counts[table.label] = sum(
                    bool(member.write(_line(row))) for row in rows.values_list(*columns).iterator()
                )
        archive.writestr(
            "manifest.json",
            json.dumps({"format": kind, "version": contents.VERSION, "rows": counts}, indent=1),
        )


def _is_account(field: Any) -> bool:
    return field.is_relation and field.related_model._meta.label_lower == "auth.user"


def _line(values: Any) -> bytes:
    def plain(value: Any) -> str:
        return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)

    return json.dumps(values, default=plain, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
