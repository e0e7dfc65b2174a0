"""Reading and checking the rows of an archive or a backup. Nothing here asks the database, or takes a lock."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import IO

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.serializers.base import DeserializationError
from django.db import DataError, IntegrityError, models

from campaign import limits
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.tabular.workbook import ZIP_ERRORS
from encounters.archive import checks, contents, overruns
from encounters.archive.photo_checks import check_photo_file
from encounters.models import Photo, PhotoFile, Sheet

LONGEST_ROW = 32 * 1024**2
WHAT = {contents.ARCHIVE: "a campaign archive", contents.BACKUP: "a backup"}
HOW_TO_OPEN = {
    contents.ARCHIVE: "Open it with the import_campaign command.",
    contents.BACKUP: "Open it with the restore command, on an empty site.",
}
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


class Unpacker:
    """Reads one file's tables, and keeps track of where it is so that a refusal can say.

    Its rows are unsaved, and have the keys that they had in the file. An account's key is its name.
    """

    def __init__(self, name: str, kind: str) -> None:
        self.name, self.kind = name, kind
        # Follows the file's name in a refusal: ", campaign.master row 3".
        self.place = ""
        # For each model, the keys of the rows that have been read.
        self.keys: dict[object, set[object]] = defaultdict(set)
        self.campaigns: dict[object, Campaign] = {}
        self._photos: dict[object, Photo] = {}
        # The keys by which rows of the table in hand refer to others of it, which may come later in the file.
        self._siblings: set[object] = set()
        # How many values had to be shortened to fit their columns.
        self.shortened = 0

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Whatever goes wrong within is raised as a refusal that names the file and the place."""
        try:
            yield
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{self.name}{self.place}: {refusal.message}") from refusal
        except ValidationError as error:
            raise Refusal("unreadable", f"{self.name}{self.place}: {' '.join(error.messages)}") from error
        except DAMAGE as error:
            message = f"{self.name}{self.place}: it is damaged or cut short, or is not {WHAT[self.kind]}."
            raise Refusal("unreadable", message) from error

    @contextmanager
    def opened(self, file: IO[bytes], unzipped: int = limits.ARCHIVE_BYTES) -> Iterator["Unpacker"]:
        """Opens the zip, which may hold at most `unzipped` bytes. The block is `refusing`."""
        with self.refusing(), zipfile.ZipFile(file) as self.archive:
            if sum(member.file_size for member in self.archive.infolist()) > unzipped:
                raise Refusal("limit", f"It can be at most {unzipped // 1024**2:,} MB once unzipped.")
            self.row_counts = self._read_manifest()
            yield self

    def _read_manifest(self) -> dict[str, int]:
        """Checks the file's kind and version. Returns how many rows each of its tables should have."""
        manifest = json.loads(self.archive.open("manifest.json").read(10**6))
        if (kind := manifest["format"]) != self.kind:
            raise Refusal("unreadable", f"It is {WHAT[kind]}, not {WHAT[self.kind]}. {HOW_TO_OPEN[kind]}")
        if manifest["version"] > contents.VERSION:
            raise Refusal(
                "newer-release",
                f"It comes from a newer release of Salted Earth (format {manifest['version']}; this one reads "
                f"up to {contents.VERSION}). Upgrade Salted Earth to open it.",
            )
        return manifest["rows"]

    def accounts(self) -> bytes:
        """A backup's users and groups, as Django serialises them. Read them before the tables."""
        serialised = self.archive.read("accounts.json")
        for account in json.loads(serialised):
            if account["model"] not in contents.ACCOUNTS:
                raise ValueError(account["model"])
            if account["model"] == User._meta.label_lower:
                self.keys[User].add(account["fields"]["username"])
        return serialised

    def tables(self) -> list[contents.ArchivedModel]:
        """Those that the file has, in the order to read them. One that an earlier release lacked is simply empty."""
        known = contents.IN_ARCHIVE + (contents.ONLY_IN_BACKUP if self.kind == contents.BACKUP else ())
        if self.row_counts.keys() - {table.label for table in known}:
            raise _holds_too_much()
        return [table for table in known if table.label in self.row_counts]

    def rows(self, table: contents.ArchivedModel) -> Iterator[models.Model]:
        model, fields_by_name = table.model, {field.name: field for field in table.fields}
        longest = limits.ARCHIVE_BYTES if table.has_long_rows else LONGEST_ROW
        self.place = f", {table.label}"
        with self.archive.open(f"{table.label}.jsonl") as member:
            header = json.loads(member.readline(LONGEST_ROW))
            if set(header) - fields_by_name.keys():
                raise _holds_too_much()
            fields = [fields_by_name[name] for name in header]
            for done in count():
                self.place = f", {table.label} row {done + 1}"
                if not (line := member.readline(longest)):
                    break
                yield self._row(model, fields, json.loads(line))
        self.place = f", {table.label}"
        if done != self.row_counts[table.label] or self._siblings - self.keys[model]:
            raise ValueError(table.label)
        self._siblings.clear()

    def _row(
        self, model: type[models.Model], fields: list[models.Field], values: list[object]
    ) -> models.Model:
        place, columns = self.place, {}
        for field, value in zip(fields, values, strict=True):
            self.place = f"{place}, column {field.name}"
            columns[field.attname] = self._value(field, value)
        self.place = place
        row = model(**columns)
        if isinstance(row, Campaign):
            self.campaigns[row.pk] = row
        elif isinstance(row, Sheet):
            # A finished sheet is dated in its campaign's time zone.
            row.campaign = self.campaigns[row.campaign_id]
        elif isinstance(row, Photo):
            self._photos[row.pk] = row
        elif isinstance(row, PhotoFile):
            # Not set as `row.photo`, which would link back to the file and so keep every picture in memory.
            check_photo_file(row, self._photos[row.photo_id])
        checks.check_row(row)
        self.keys[model].add(row.pk)
        return row

    def _value(self, field: models.Field, value: object) -> object:
        """Raises KeyError if it refers to a row that the file does not have."""
        if field.is_relation:
            if value is None or value in self.keys[field.related_model]:
                return value
            # The season before is not in a campaign's own archive, so that link may be dropped.
            if field.name == "previous":
                return None
            if field.related_model is field.model:
                self._siblings.add(value)
                return value
            raise KeyError(value)
        if field.primary_key:
            return value
        self.shortened += overruns.is_shortened(field, value)
        value = checks.cleaned(field, value)
        return bytes(value) if isinstance(value, memoryview) else value


def check_file(name: str, file: IO[bytes], kind: str) -> None:
    """Reads every row of a file that this site has just written, and refuses as loading it would."""
    if file.seek(0, 2) > limits.ARCHIVE_BYTES:
        raise Refusal("limit", f"{name}: it can be at most {limits.ARCHIVE_BYTES // 1024**3} GB.")
    with Unpacker(name, kind).opened(file) as unpacker:
        if kind == contents.BACKUP:
            unpacker.accounts()
        for table in unpacker.tables():
            for _ in unpacker.rows(table):
                pass


def _holds_too_much() -> Refusal:
    return Refusal(
        "newer-release", "It holds more than this release of Salted Earth knows. Upgrade to open it."
    )
