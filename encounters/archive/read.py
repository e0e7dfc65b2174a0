"""Loading an archive or a backup, whole or not at all. Its rows get new keys; public numbers stay."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import IO, NamedTuple

from django.contrib.auth.models import User
from django.core import serializers
from django.core.exceptions import ValidationError
from django.core.serializers.base import DeserializationError
from django.db import DataError, IntegrityError, models, transaction

from campaign import limits
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.tabular.workbook import ZIP_ERRORS
from encounters.archive import checks, contents
from encounters.ledger import verify
from encounters.ledger.book import commit
from encounters.ledger.derive import BATCH, batches
from territories.maps import store

LONGEST_ROW = 32 * 1024**2
WHAT = {contents.ARCHIVE: "a campaign archive", contents.BACKUP: "a backup"}
# What reading a damaged file can raise, anywhere from the zip to the database.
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
    """Adds the campaign in an archive to this site, at `slug` or else at its own address.

    `name` is what refusals call the file, and `unzipped` is the most bytes that it may hold.
    """
    with _Loader(name, slug).opened(file, contents.ARCHIVE, unzipped) as loader:
        (campaign,) = loader.load(contents.IN_ARCHIVE)
    return campaign


def read_backup(name: str, file: IO[bytes]) -> list[Campaign]:
    """Restores a whole site, accounts included, into an empty database."""
    with _Loader(name).opened(file, contents.BACKUP, limits.ARCHIVE_BYTES) as loader:
        if Campaign.objects.exists() or User.objects.exists():
            raise Refusal(
                "not-empty", "This site already holds data. Restore into an empty data folder or database."
            )
        for account in serializers.deserialize("json", loader.archive.read("accounts.json")):
            if account.object._meta.label_lower not in contents.ACCOUNTS:
                raise ValueError(account)
            account.save()
        # The other tables refer to an account by its name.
        loader.new_keys[User].update(User.objects.values_list("username", "pk"))
        return loader.load(contents.IN_ARCHIVE + contents.ONLY_IN_BACKUP)


class _Loaded(NamedTuple):
    """A row that is ready to save, and the primary key that it had in the file."""

    old_key: object
    row: models.Model


class _Loader:
    """Loads one file's tables, and keeps track of where it is so that a refusal can say."""

    def __init__(self, name: str, slug: str | None = None) -> None:
        self.name = name
        self.slug = slug
        # Follows the file's name in a refusal: ", campaign.master row 3".
        self.place = ""
        # For each model, the primary keys that its rows have been given, by the keys that they had in the file.
        self.new_keys: dict[object, dict[object, int]] = defaultdict(dict)

    @contextmanager
    def opened(self, file: IO[bytes], kind: str, unzipped: int) -> Iterator["_Loader"]:
        """Opens the zip and a transaction. Whatever goes wrong within is raised as a refusal that names the place."""
        try:
            with zipfile.ZipFile(file) as self.archive, transaction.atomic():
                if sum(member.file_size for member in self.archive.infolist()) > unzipped:
                    raise Refusal("limit", f"It can be at most {unzipped // 1024**2:,} MB once unzipped.")
                self.row_counts = self._read_manifest(kind)
                yield self
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{self.name}{self.place}: {refusal.message}") from refusal
        except ValidationError as error:
            raise Refusal("unreadable", f"{self.name}{self.place}: {' '.join(error.messages)}") from error
        except DAMAGE as error:
            message = f"{self.name}{self.place}: it is damaged or cut short, or is not {WHAT[kind]}."
            raise Refusal("unreadable", message) from error

    def _read_manifest(self, kind: str) -> dict[str, int]:
        """Checks the file's kind and version. Returns how many rows each of its tables should have."""
        manifest = json.loads(self.archive.open("manifest.json").read(10**6))
        if manifest["format"] != kind:
            raise Refusal("unreadable", f"It is {WHAT[manifest['format']]}, not {WHAT[kind]}.")
        if manifest["version"] > contents.VERSION:
            raise Refusal(
                "newer-release",
                f"It comes from a newer release of Salted Earth (format {manifest['version']}; this one reads "
                f"up to {contents.VERSION}). Upgrade Salted Earth to open it.",
            )
        return manifest["rows"]

    def load(self, tables: tuple[contents.ArchivedModel, ...]) -> list[Campaign]:
        """Stores every table, and then checks each campaign and works out what is derived from its ledger."""
        if self.row_counts.keys() - {table.label for table in tables}:
            raise _holds_too_much()
        for table in tables:
            # A table that an earlier release did not have is simply empty.
            if table.label in self.row_counts:
                self._load_table(table)
        self.place = ""
        campaigns = list(Campaign.objects.filter(pk__in=self.new_keys[Campaign].values()))
        for campaign in campaigns:
            checks.check_campaign(campaign)
            with commit(campaign, "") as book:
                verify.rebuild(book)
                store.refresh(campaign)
        return campaigns

    def _load_table(self, table: contents.ArchivedModel) -> None:
        model, stored = table.model, 0
        # Campaigns go one at a time: one may refer to the season before it, which must have its new key by then.
        for batch in batches(self._read_rows(table), 1 if model is Campaign else BATCH):
            model._default_manager.bulk_create(loaded.row for loaded in batch)
            self.new_keys[model].update((loaded.old_key, loaded.row.pk) for loaded in batch)
            stored += len(batch)
        if stored != self.row_counts[table.label]:
            raise ValueError(table.label)

    def _read_rows(self, table: contents.ArchivedModel) -> Iterator[_Loaded]:
        model, fields_by_name = table.model, {field.name: field for field in table.fields}
        with self.archive.open(f"{table.label}.jsonl") as member:
            header = json.loads(member.readline(LONGEST_ROW))
            if set(header) - fields_by_name.keys():
                raise _holds_too_much()
            fields = [fields_by_name[name] for name in header]
            for number in count(1):
                line = member.readline(LONGEST_ROW)
                if not line:
                    return
                yield self._read_row(model, fields, json.loads(line), f", {table.label} row {number}")

    def _read_row(
        self, model: type[models.Model], fields: list[models.Field], values: list[object], place: str
    ) -> _Loaded:
        columns: dict[str, object] = {}
        old_key = None
        for field, value in zip(fields, values, strict=True):
            self.place = f"{place}, column {field.name}"
            if field.primary_key:
                old_key = value
            if field.is_relation:
                columns[field.attname] = self._new_key(field, value)
            elif not field.primary_key:
                columns[field.attname] = checks.cleaned(field, value)
        self.place = place
        row = model(**columns)
        if isinstance(row, Campaign):
            self._give_address(row)
        checks.check_row(row)
        return _Loaded(old_key, row)

    def _new_key(self, field: models.Field, old_key: object) -> int | None:
        """The key of the row that a foreign key refers to. Raises KeyError if the file has no such row."""
        keys = self.new_keys[field.related_model]
        # The season before is not in a campaign's own archive, so that link may be dropped.
        if old_key is None or field.name == "previous":
            return keys.get(old_key)
        return keys[old_key]

    def _give_address(self, campaign: Campaign) -> None:
        self.place = ""
        campaign.slug = Campaign._meta.get_field("slug").clean(self.slug or campaign.slug, None)
        if Campaign.objects.filter(slug=campaign.slug).exists():
            raise Refusal(
                "slug-taken", f"There is already a campaign at {campaign.slug}. Give this one another slug."
            )


def _holds_too_much() -> Refusal:
    return Refusal(
        "newer-release", "It holds more than this release of Salted Earth knows. Upgrade to open it."
    )
