"""Published addresses and the folders that are kept current. They are listed here, and set on Share."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from campaign.models import KeptFolder, Website


class SetOnShareAdmin(admin.ModelAdmin):
    list_select_related = ["campaign"]
    search_fields = ["campaign__name"]
    ordering = ["campaign"]

    @admin.display(description="Change it")
    def on_share(self, row: Website | KeptFolder) -> str:
        return format_html('<a href="{}">On Share</a>', row.campaign.url("share"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Website)
class WebsiteAdmin(SetOnShareAdmin):
    list_display = ["campaign", "address", "on_share"]
    readonly_fields = ["on_share"]


@admin.register(KeptFolder)
class KeptFolderAdmin(SetOnShareAdmin):
    list_display = ["campaign", "path", "push", "published_at", "failed_at", "on_share"]
    exclude = ["tried", "failure_code"]
    readonly_fields = ["on_share"]

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """The server's paths are not shown to other staff, whatever permissions they have."""
        return bool(request.user.is_superuser)
