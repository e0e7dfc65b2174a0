"""Loading an archive or a backup, whole or not at all. Its rows get new keys; public numbers stay."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from django.contrib.auth.models import User
from django.core import serializers
from django.db import models, transaction

from campaign import limits
from campaign.models import Campaign
from campaign.refusal import Refusal, counted
from encounters.archive import checks, contents
from encounters.archive.map_plan import MapRows
from encounters.archive.unpack import DAMAGE, LONGEST_ROW, WHAT, Unpacker
from encounters.ledger import verify
from encounters.ledger.book import commit
from encounters.ledger.derive import BATCH, batches
from encounters.ledger.inserts import insert_models
from encounters.models import Entry, LogLine, Revision
from territories.geometry.plan_format import Plan
from territories.maps import store
from territories.models import Atlas, Territory

__all__ = [
    "DAMAGE",
    "LONGEST_ROW",
    "WHAT",
    "CheckedArchive",
    "Loaded",
    "checked_archive",
    "read_archive",
    "read_backup",
    "restore",
]

# Checked rows past this size wait in a temporary file, and not in memory.
SPOOL_BYTES = 8 * 1024**2
# These grow with the games played, and are most of what is stored under the lock.
NUMEROUS = (Entry, LogLine, Revision)


class Loaded(NamedTuple):
    campaigns: list[Campaign]
    warnings: list[str]


class _Batch(NamedTuple):
    """Some checked rows of one table, each as its values in the order of the model's columns."""

    model: type[models.Model]
    rows: list[list[object]]


class _Link(NamedTuple):
    """A row's reference to another of its own table, such as a crew's to its Master, by the keys in the file."""

    model: type[models.Model]
    row: object
    column: str
    target: object


class CheckedArchive:
    """A campaign's archive, read and checked, with only the storing left to do. `checked_archive` makes one."""

    def __init__(self, unpacker: Unpacker, spool: IO[bytes]) -> None:
        self._unpacker, self._spool = unpacker, spool
        self._batch_count = 0
        map_rows = MapRows()
        for batch in _read_batches(unpacker, map_rows):
            self._put_by(batch)
        if len(unpacker.campaigns) != 1:
            raise ValueError("An archive holds one campaign.")
        self._plan = map_rows.plan()

    def _put_by(self, batch: _Batch) -> None:
        try:
            pickle.dump(batch, self._spool)
        except OSError as error:
            message = f"It could not be unpacked in the temporary folder: {error.strerror}."
            raise Refusal("cannot-write", message) from error
        self._batch_count += 1

    def store(self, slug: str | None) -> Loaded:
        """Adds the campaign to this site, at `slug` or else at its own address."""
        self._spool.seek(0)
        with self._unpacker.refusing(), transaction.atomic():
            # Only this object has written to the spool, so it is safe to unpickle.
            spooled = (pickle.load(self._spool) for _ in range(self._batch_count))
            return _Loader(self._unpacker, slug).load(spooled, self._plan)


@contextmanager
def checked_archive(
    name: str, file: IO[bytes], unzipped: int = limits.ARCHIVE_BYTES
) -> Iterator[CheckedArchive]:
    """Does the slow part of an import, for which it needs no lock.

    `name` is what refusals call the file, and `unzipped` is the most bytes that it may hold.
    """
    with SpooledTemporaryFile(SPOOL_BYTES) as spool:
        with Unpacker(name, contents.ARCHIVE).opened(file, unzipped) as unpacker:
            archive = CheckedArchive(unpacker, spool)
        yield archive


def read_archive(
    name: str, file: IO[bytes], slug: str | None = None, unzipped: int = limits.ARCHIVE_BYTES
) -> Campaign:
    """Checks an archive and stores it, in one step."""
    with checked_archive(name, file, unzipped) as archive:
        return archive.store(slug).campaigns[0]


def restore(name: str, file: IO[bytes]) -> Loaded:
    """Restores a whole site, accounts included, into an empty database. Nobody waits there, so it reads as it stores."""
    with Unpacker(name, contents.BACKUP).opened(file) as unpacker, transaction.atomic():
        if Campaign.objects.exists() or User.objects.exists():
            raise Refusal(
                "not-empty", "This site already holds data. Restore into an empty data folder or database."
            )
        for account in serializers.deserialize("json", unpacker.accounts()):
            account.save()
        loader = _Loader(unpacker)
        loader.new_keys[User].update(User.objects.values_list("username", "pk"))
        return loader.load(_read_batches(unpacker))


def read_backup(name: str, file: IO[bytes]) -> list[Campaign]:
    """As `restore`, for a caller who wants only the campaigns."""
    return restore(name, file).campaigns


def _read_batches(unpacker: Unpacker, map_rows: MapRows | None = None) -> Iterator[_Batch]:
    for table in unpacker.tables():
        model = table.model
        columns = [field.attname for field in model._meta.concrete_fields]
        for rows in batches(unpacker.rows(table), _batch_size(table)):
            if map_rows:
                map_rows.add(rows)
            yield _Batch(model, [[getattr(row, column) for column in columns] for row in rows])
    unpacker.place = ""


def _batch_size(table: contents.ArchivedModel) -> int:
    # Campaigns go one at a time, so that each one's address is checked against those before it.
    if table.model is Campaign:
        return 1
    return contents.PICTURES_AT_ONCE if table.holds_pictures else BATCH


class _Loader:
    """Stores one file's checked rows under new keys."""

    def __init__(self, unpacker: Unpacker, slug: str | None = None) -> None:
        self.unpacker, self.slug = unpacker, slug
        # For each model, the primary keys that its rows have been given, by the keys that they had in the file.
        self.new_keys: dict[object, dict[object, int]] = defaultdict(dict)
        # These are filled in last, when both rows have their new keys.
        self._own_links: list[_Link] = []

    def load(self, checked: Iterable[_Batch], plan: Plan | None = None) -> Loaded:
        """Stores the rows, and then checks each campaign and works out what is derived from its ledger.

        `plan` is that of the one campaign's map, by the file's keys, if it has been worked out already.
        """
        for batch in checked:
            self._store(batch)
        for model, row, column, target in self._own_links:
            new_keys = self.new_keys[model]
            model._default_manager.filter(pk=new_keys[row]).update(**{column: new_keys[target]})
        self.unpacker.place = ""
        campaigns = list(Campaign.objects.filter(pk__in=self.new_keys[Campaign].values()))
        for campaign in campaigns:
            checks.check_campaign(campaign)
            with commit(campaign, "") as book:
                verify.rebuild(book)
                if plan:
                    self._store_plan(campaign, plan)
                else:
                    store.refresh(campaign)
        return Loaded(campaigns, self._warnings())

    def _store(self, batch: _Batch) -> None:
        model = batch.model
        self.unpacker.place = f", {model._meta.label_lower}"
        links = [
            (field.attname, field.related_model) for field in model._meta.concrete_fields if field.is_relation
        ]
        rows = [model(*values) for values in batch.rows]
        old_keys = [row.pk for row in rows]
        for row, old_key in zip(rows, old_keys, strict=True):
            if not model._meta.pk.is_relation:
                row.pk = None
            for column, related_model in links:
                target = getattr(row, column)
                if target is not None and related_model is model:
                    self._own_links.append(_Link(model, old_key, column, target))
                    setattr(row, column, None)
                elif target is not None:
                    setattr(row, column, self.new_keys[related_model][target])
            if isinstance(row, Campaign):
                self._give_address(row)
        if model in NUMEROUS:
            insert_models(model, rows)
        else:
            model._default_manager.bulk_create(rows)
        self.new_keys[model].update(zip(old_keys, (row.pk for row in rows), strict=True))

    def _give_address(self, campaign: Campaign) -> None:
        self.unpacker.place = ""
        campaign.slug = Campaign._meta.get_field("slug").clean(self.slug or campaign.slug, None)
        if Campaign.objects.filter(slug=campaign.slug).exists():
            raise Refusal(
                "slug-taken", f"There is already a campaign at {campaign.slug}. Give this one another slug."
            )

    def _store_plan(self, campaign: Campaign, plan: Plan) -> None:
        new_keys = {str(old): str(new) for old, new in self.new_keys[Territory].items()}
        lands = {new_keys[old]: land for old, land in plan["lands"].items()}
        Atlas.objects.filter(campaign=campaign).update(plan={**plan, "lands": lands})

    def _warnings(self) -> list[str]:
        if not self.unpacker.shortened:
            return []
        texts = counted(
            self.unpacker.shortened, "ruling's subject or author's name", "subjects and authors' names"
        )
        return [f"Shortened {texts} that had grown too long. An ellipsis marks each cut."]
