"""Game sheets, and the kit that they use."""

from django.contrib import admin

from campaign.admin.base import DeleteOnlyAdmin, PartAdmin, sorted_name
from encounters.models import Sheet
from territories.models import KitEntry


@admin.register(KitEntry)
class KitEntryAdmin(PartAdmin):
    list_display = [sorted_name, "kind", "metal", "effect", "ending", "campaign"]
    list_filter = ["campaign", "kind", "metal"]
    search_fields = ["name", "text"]


@admin.register(Sheet)
class SheetAdmin(DeleteOnlyAdmin):
    list_display = ["__str__", "touched", "campaign"]
    list_filter = ["campaign"]
    search_fields = ["campaign__name"]
