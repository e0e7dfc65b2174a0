"""Giving Masters, territories or rulings the values that they had before an import."""

from django.core.exceptions import ValidationError

from campaign.models import Campaign, Master, Version
from campaign.refusal import Refusal
from campaign.roster import faction_named
from campaign.services.rows import Edit, apply
from campaign.text import clean_name
from encounters.importers.undo.trace import Values
from encounters.ledger.derive import BATCH
from encounters.models import Ruling
from territories.models import District, Territory


class OldValues:
    """Takes rows of one model, and holds each to that model's limits. Call `save` at the end."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._districts: dict[str, District | None] = {}
        self._unsaved: list[Territory | Ruling] = []
        self._fields: set[str] = set()

    def put_on(self, row: Master | Territory | Ruling, old: Values) -> None:
        columns = dict[str, object](old)
        columns.pop("grants__name", None)  # It is traced to notice an edit. No import changes it.
        if isinstance(row, Master):
            self._save_master(row, columns)
            return
        if "district__name" in columns:
            columns["district"] = self._district(clean_name(str(columns.pop("district__name") or "")))
        for column, value in columns.items():
            setattr(row, column, value)
        # Checking the district would only read it back, a query for each row.
        unchecked = {field.name for field in row._meta.fields if field.name not in columns} | {"district"}
        try:
            row.clean_fields(unchecked)
            row.clean()
        except ValidationError as error:
            raise Refusal("unreadable", " ".join(error.messages)) from error
        self._unsaved.append(row)
        self._fields.update(columns)

    def save(self) -> None:
        if not self._unsaved:
            return
        model = type(self._unsaved[0])
        # A territory's `clean` may have changed these, to suit its duration.
        fields = self._fields | ({"then", "until", "rank"} if model is Territory else set())
        Version.touch(self.campaign.pk)
        # Every row is there already, so this only updates. It is many times quicker than `bulk_update`.
        model._default_manager.bulk_create(
            self._unsaved,  # type: ignore[arg-type]
            BATCH,
            update_conflicts=True,
            update_fields=sorted(fields),
            unique_fields=["id"],
        )

    def _save_master(self, master: Master, columns: dict[str, object]) -> None:
        """At once, since whether the next Master's old name is free may depend on it."""
        if "faction__name" in columns:
            faction = faction_named(self.campaign, clean_name(str(columns.pop("faction__name") or "")))
            columns["faction_id"] = faction.pk if faction else None
        if "played_by__number" in columns:
            number = columns.pop("played_by__number")
            player = self.campaign.players.filter(number=number).first() if isinstance(number, int) else None
            columns["played_by_id"] = player.pk if player else None
        columns.pop("crew_of__number", None)  # `put_back_crews` sees to all of these at once.
        apply(Edit(columns), master)
        master.save()

    def _district(self, name: str) -> District | None:
        if name not in self._districts:
            self._districts[name] = District.named(self.campaign, name)
        return self._districts[name]
