"""Factions, Masters and players."""

from django.contrib import admin

from campaign.admin.base import PartAdmin
from campaign.models import Faction, Master, Player


@admin.register(Faction)
class FactionAdmin(PartAdmin):
    list_display = ["name", "colour", "campaign"]
    search_fields = ["name"]


@admin.register(Master)
class MasterAdmin(PartAdmin):
    list_display = ["name", "faction", "retired_on", "campaign"]
    list_filter = ["campaign", "faction__name"]
    list_select_related = ["campaign", "faction"]
    search_fields = ["name", "aliases", "titles"]


@admin.register(Player)
class PlayerAdmin(PartAdmin):
    list_display = ["name", "campaign"]
    search_fields = ["name", "aliases"]
