"""Which models an archive and a backup hold. Each table comes after those that it refers to."""

from typing import Any, NamedTuple

from django.apps import apps

VERSION = 1
ARCHIVE, BACKUP = "salted-earth-campaign", "salted-earth-backup"


class Table(NamedTuple):
    label: str
    # The lookup from a row to its campaign.
    path: str = "campaign"
    # Columns that are worked out again, and not stored.
    without: tuple[str, ...] = ()
    # Columns that only a backup holds. An imported archive gets new ones.
    secret: tuple[str, ...] = ()

    @property
    def model(self) -> Any:
        return apps.get_model(self.label)

    @property
    def fields(self) -> list[Any]:
        return [field for field in self.model._meta.concrete_fields if field.name not in self.without]


IN_ARCHIVE = (
    Table("campaign.campaign", "pk"),
    Table("campaign.version", without=("ledger", "pages")),
    Table("campaign.faction"),
    Table("campaign.master"),
    Table("campaign.player"),
    Table("territories.district"),
    Table("territories.kitentry"),
    Table("territories.territory"),
    Table("territories.shape", "territory__campaign"),
    Table("territories.atlas", without=("plan",)),
    Table("territories.picture"),
    Table("encounters.opening", "territory__campaign"),
    Table("encounters.startingrules"),
    Table("encounters.logline"),
    Table("encounters.entry"),
    Table("encounters.revision", "entry__campaign"),
    Table("encounters.waitinggame"),
    Table("encounters.submission"),
    Table("encounters.ruling"),
    Table("encounters.sheet", secret=("secret",)),
)
# These belong to the site's accounts or are secret, so they travel only in a backup.
ONLY_IN_BACKUP = (
    Table("campaign.membership"),
    Table("campaign.invitation"),
    Table("campaign.token"),
    Table("encounters.webhook"),
    Table("encounters.post", "webhook__campaign"),
)
# Django's own serialiser writes these, with their permissions by name.
ACCOUNTS = ("auth.group", "auth.user")
LEFT_OUT = {
    "encounters.holding": "derived from the ledger",
    "encounters.change": "derived from the ledger",
    "encounters.lapse": "derived from the ledger",
    "encounters.tally": "derived from the ledger",
    "auth.permission": "made by migrating",
    "contenttypes.contenttype": "made by migrating",
    "sessions.session": "people sign in again",
    **dict.fromkeys(
        ("axes.accessattempt", "axes.accessattemptexpiration", "axes.accessfailurelog", "axes.accesslog"),
        "sign-in throttling lasts minutes",
    ),
    "admin.logentry": "each campaign has its own log",
}
