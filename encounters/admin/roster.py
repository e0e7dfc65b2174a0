"""Factions, Masters and players."""

from collections.abc import Sequence
from functools import partial

from django.contrib import admin
from django.db.models import prefetch_related_objects

from campaign.admin.base import PartAdmin, RelatedNameFilter, sorted_name
from campaign.models import Faction, Master, Player
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.ledger import people, removal
from encounters.services import roster


@admin.register(Faction)
class FactionAdmin(PartAdmin):
    list_display = [sorted_name, "colour", "campaign"]
    search_fields = ["name"]


class PersonAdmin(PartAdmin):
    def bulk_deletion(self, pks: Sequence[int]) -> Service[Outcome]:
        return partial(roster.delete_people, model=self.model, pks=pks)

    def why_not_delete(self, rows: Sequence[Master | Player]) -> list[str]:
        return [refusal.message for refusal in removal.refusals(rows)]

    def what_deleting_does(self, rows: Sequence[Master | Player]) -> list[str]:
        prefetch_related_objects(rows, "crews" if self.model is Master else "masters")
        return [
            f"{person} is deleted. {people.links_lost_with(person) or 'Nothing in the ledger names them.'}"
            for person in rows
        ] + removal.arrangements_lost_with(rows)


@admin.register(Master)
class MasterAdmin(PersonAdmin):
    list_display = [sorted_name, "played_by", "faction", "retired_on", "campaign"]
    list_filter = ["campaign", ("faction__name", RelatedNameFilter)]
    list_select_related = ["campaign", "faction", "played_by"]
    search_fields = ["name", "aliases", "titles", "played_by__name"]

    def deletion(self, row: Master) -> Service[Outcome]:
        return partial(roster.delete_master, master_id=row.pk)


@admin.register(Player)
class PlayerAdmin(PersonAdmin):
    list_display = [sorted_name, "campaign"]
    search_fields = ["name", "aliases"]

    def deletion(self, row: Player) -> Service[Outcome]:
        return partial(roster.delete_player, player_id=row.pk)
