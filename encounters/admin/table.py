"""Rulings, the kit and game sheets."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaign.admin import PartAdmin
from encounters.admin.records import ReadOnlyAdmin
from encounters.models import Ruling, Sheet
from territories.models import KitEntry


@admin.register(Ruling)
class RulingAdmin(PartAdmin):
    list_display = ["number", "subject", "__str__", "campaign"]
    list_display_links = ["number", "__str__"]
    search_fields = ["subject", "question", "answer"]
    # A list of every game would grow with the history.
    readonly_fields = ["entry"]


@admin.register(KitEntry)
class KitEntryAdmin(PartAdmin):
    list_display = ["name", "kind", "metal", "effect", "ending", "campaign"]
    list_filter = ["campaign", "kind", "metal"]
    search_fields = ["name", "text"]


@admin.register(Sheet)
class SheetAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "touched", "campaign"]
    list_filter = ["campaign"]
    search_fields = ["campaign__name"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)
