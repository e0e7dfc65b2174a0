"""Loading an archive or a backup, whole or not at all. Its rows get new keys; public numbers stay."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from typing import IO, Any

from django.contrib.auth.models import User
from django.core import serializers
from django.core.exceptions import ValidationError
from django.core.serializers.base import DeserializationError
from django.db import DataError, IntegrityError, transaction

from campaign import limits
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.tabular.workbook import ZIP_ERRORS
from encounters.archive import checks, contents
from encounters.ledger import verify
from encounters.ledger.book import commit
from encounters.ledger.derive import BATCH
from territories.maps import store

LONGEST_ROW = 32 * 1024**2
WHAT = {contents.ARCHIVE: "a campaign archive", contents.BACKUP: "a backup"}
DAMAGE = (
    *ZIP_ERRORS,
    KeyError,
    TypeError,
    AttributeError,
    OverflowError,
    IntegrityError,
    DataError,
    DeserializationError,
)


def read_archive(
    name: str, file: IO[bytes], slug: str | None = None, unzipped: int = limits.ARCHIVE_BYTES
) -> Campaign:
    with _Loader(name).opened(file, contents.ARCHIVE, unzipped) as loader:
        loader.slug = slug
        (campaign,) = loader.load(contents.IN_ARCHIVE)
    return campaign


def read_backup(name: str, file: IO[bytes]) -> list[Campaign]:
    with _Loader(name).opened(file, contents.BACKUP, limits.ARCHIVE_BYTES) as loader:
        if Campaign.objects.exists() or User.objects.exists():
            raise Refusal(
                "not-empty", "This site already holds data. Restore into an empty data folder or database."
            )
        for account in serializers.deserialize("json", loader.archive.read("accounts.json")):
            if account.object._meta.label_lower not in contents.ACCOUNTS:
                raise ValueError(account)
            account.save()
        loader.keys[User] = dict(User.objects.values_list("username", "pk"))
        return loader.load(contents.IN_ARCHIVE + contents.ONLY_IN_BACKUP)


class _Loader:
    def __init__(self, name: str) -> None:
        self.name, self.place = name, ""
        self.slug: str | None = None
        # Each model's new primary keys, by the file's.
        self.keys: dict[Any, dict[Any, int]] = defaultdict(dict)

    @contextmanager
    def opened(self, file: IO[bytes], kind: str, unzipped: int) -> Iterator["_Loader"]:
        try:
            with zipfile.ZipFile(file) as self.archive, transaction.atomic():
                if sum(member.file_size for member in self.archive.infolist()) > unzipped:
                    raise Refusal("limit", f"It can be at most {unzipped // 1024**2:,} MB once unzipped.")
                manifest = json.loads(self.archive.open("manifest.json").read(10**6))
                if manifest["format"] != kind:
                    raise Refusal("unreadable", f"It is {WHAT[manifest['format']]}, not {WHAT[kind]}.")
                if manifest["version"] > contents.VERSION:
                    raise Refusal(
                        "newer-release",
                        f"It comes from a newer release of Salted Earth (format {manifest['version']}; this one reads "
                        f"up to {contents.VERSION}). Upgrade Salted Earth to open it.",
                    )
                self.counts = manifest["rows"]
                yield self
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{self.name}{self.place}: {refusal.message}") from refusal
        except ValidationError as error:
            raise Refusal("unreadable", f"{self.name}{self.place}: {' '.join(error.messages)}") from error
        except DAMAGE as error:
            message = f"{self.name}{self.place}: it is damaged or cut short, or is not {WHAT[kind]}."
            raise Refusal("unreadable", message) from error

    def load(self, tables: tuple[contents.ArchivedModel, ...]) -> list[Campaign]:
        # A table that an earlier release did not have is simply empty.
        if self.counts.keys() - {table.label for table in tables}:
            raise Refusal(
                "newer-release", "It holds more than this release of Salted Earth knows. Upgrade to open it."
            )
        for table in (table for table in tables if table.label in self.counts):
            rows, loaded = self._rows(table), 0
            # A campaign may refer to the one before it, which must have its key by then.
            while batch := list(islice(rows, 1 if table.model is Campaign else BATCH)):
                table.model.objects.bulk_create(row for _, row in batch)
                self.keys[table.model] |= {old: row.pk for old, row in batch}
                loaded += len(batch)
            if loaded != self.counts[table.label]:
                raise ValueError(table.label)
        self.place = ""
        campaigns = list(Campaign.objects.filter(pk__in=self.keys[Campaign].values()))
        for campaign in campaigns:
            checks.check_campaign(campaign)
            with commit(campaign, "") as book:
                verify.rebuild(book)
                store.refresh(campaign)
        return campaigns

    def _rows(self, table: contents.ArchivedModel) -> Iterator[tuple[Any, Any]]:
        model, known = table.model, {field.name: field for field in table.fields}
        with self.archive.open(f"{table.label}.jsonl") as member:
            names = json.loads(member.readline(LONGEST_ROW))
            if set(names) - known.keys():
                raise Refusal(
                    "newer-release",
                    "It holds more than this release of Salted Earth knows. Upgrade to open it.",
                )
            fields = [known[name] for name in names]
            for number in count(1):
                if not (line := member.readline(LONGEST_ROW)):
                    return
                values, old_key = {}, None
                for field, value in zip(fields, json.loads(line), strict=True):
                    self.place = f", {table.label} row {number}, column {field.name}"
                    old_key = value if field.primary_key else old_key
                    if field.is_relation:
                        values[field.attname] = self._key(field, value)
                    elif not field.primary_key:
                        values[field.attname] = checks.cleaned(field, value)
                self.place = f", {table.label} row {number}"
                row = model(**values)
                if isinstance(row, Campaign):
                    self._give_address(row)
                checks.check_row(row)
                yield old_key, row

    def _key(self, field: Any, old: Any) -> int | None:
        keys = self.keys[field.related_model]
        # The season before is not in a campaign's own archive.
        return keys.get(old) if old is None or field.name == "previous" else keys[old]

    def _give_address(self, campaign: Campaign) -> None:
        self.place = ""
        campaign.slug = Campaign._meta.get_field("slug").clean(self.slug or campaign.slug, None)
        if Campaign.objects.filter(slug=campaign.slug).exists():
            raise Refusal(
                "slug-taken", f"There is already a campaign at {campaign.slug}. Give this one another slug."
            )
