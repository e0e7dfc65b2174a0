"""Which models an archive and a backup hold. Each table comes after those that it refers to."""

from typing import NamedTuple

from django.apps import apps
from django.db import models

# The format's version, and its two kinds as a manifest names them.
VERSION = 3
ARCHIVE, BACKUP = "salted-earth-campaign", "salted-earth-backup"
PICTURES_AT_ONCE = 4


class ArchivedModel(NamedTuple):
    """A model whose rows are written to one file of an archive or a backup."""

    label: str
    # The lookup from a row to its campaign.
    path: str = "campaign"
    # Columns that are worked out again, and not stored.
    without: tuple[str, ...] = ()
    # Columns that only a backup holds. An imported archive gets new ones.
    secret: tuple[str, ...] = ()
    # Whether one row may hold all that an import changed, and so be as long as the file allows.
    has_long_rows: bool = False
    # Whether each row holds a picture, so that only a few may be in memory at once.
    holds_pictures: bool = False

    @property
    def model(self) -> type[models.Model]:
        return apps.get_model(self.label)

    @property
    def fields(self) -> list[models.Field]:
        return [field for field in self.model._meta.concrete_fields if field.name not in self.without]


IN_ARCHIVE = (
    ArchivedModel("campaign.campaign", "pk"),
    ArchivedModel("campaign.version", without=("ledger", "pages")),
    ArchivedModel("campaign.faction"),
    ArchivedModel("campaign.player"),
    ArchivedModel("campaign.master"),
    ArchivedModel("territories.district"),
    ArchivedModel("territories.kitentry"),
    ArchivedModel("territories.territory"),
    ArchivedModel("territories.shape", "territory__campaign"),
    ArchivedModel("territories.atlas", without=("plan",)),
    ArchivedModel("territories.picture", holds_pictures=True),
    ArchivedModel("encounters.opening", "territory__campaign"),
    ArchivedModel("encounters.startingrules"),
    ArchivedModel("encounters.notice"),
    ArchivedModel("encounters.logline", has_long_rows=True),
    ArchivedModel("encounters.importtrace", "line__campaign", has_long_rows=True, holds_pictures=True),
    ArchivedModel("encounters.proclamation"),
    ArchivedModel("encounters.entry"),
    ArchivedModel("encounters.revision", "entry__campaign"),
    ArchivedModel("encounters.waitinggame"),
    ArchivedModel("encounters.droppedreport"),
    ArchivedModel("encounters.submission"),
    ArchivedModel("encounters.ruling"),
    ArchivedModel("encounters.award"),
    ArchivedModel("encounters.sheet", without=("recent",), secret=("secret",)),
    ArchivedModel("encounters.night"),
    ArchivedModel("encounters.attendance", "night__campaign"),
    ArchivedModel("encounters.nighttable", "night__campaign"),
    ArchivedModel("encounters.challenge"),
    ArchivedModel("encounters.battlereport"),
    ArchivedModel("encounters.photo", secret=("account",)),
    ArchivedModel("encounters.photofile", "photo__campaign", holds_pictures=True),
)
# These belong to this site and its accounts, or are secret, so they travel only in a backup.
ONLY_IN_BACKUP = (
    ArchivedModel("campaign.membership"),
    ArchivedModel("campaign.invitation"),
    ArchivedModel("campaign.token"),
    ArchivedModel("campaign.website"),
    ArchivedModel("encounters.webhook"),
    ArchivedModel("encounters.post", "webhook__campaign"),
)
# Django's own serialiser writes these, with their permissions by name.
ACCOUNTS = ("auth.group", "auth.user")
# Every other model, with the reason why neither holds it.
LEFT_OUT = {
    "encounters.holding": "derived from the ledger",
    "encounters.change": "derived from the ledger",
    "encounters.lapse": "derived from the ledger",
    "encounters.finalfigures": "derived from the ledger",
    "encounters.subtotal": "derived from the ledger",
    "encounters.tally": "derived from the ledger",
    "campaign.idempotencykey": "a form is sent again within minutes, if ever",
    "campaign.keptfolder": "a file must never choose where a server writes, or what it pushes",
    "auth.permission": "made by migrating",
    "contenttypes.contenttype": "made by migrating",
    "sessions.session": "people sign in again",
    **dict.fromkeys(
        ("axes.accessattempt", "axes.accessattemptexpiration", "axes.accessfailurelog", "axes.accesslog"),
        "sign-in throttling lasts minutes",
    ),
    "admin.logentry": "each campaign has its own log",
}
