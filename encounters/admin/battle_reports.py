"""Battle reports and pictures. They are written and uploaded on the campaign's own pages; here they are removed."""

from collections.abc import Sequence
from functools import partial

from django.contrib import admin
from django.template.defaultfilters import filesizeformat
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.admin.base import DeleteOnlyAdmin
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.models import BattleReport, Photo
from encounters.services.battle_reports import remove_battle_reports
from encounters.services.photos import remove_photos


@admin.register(BattleReport)
class BattleReportAdmin(DeleteOnlyAdmin):
    list_display = ["__str__", "player", "written", "campaign"]
    list_filter = ["campaign"]
    list_select_related = ["campaign", "entry", "player"]
    ordering = ["-written"]
    search_fields = ["text", "player__name"]

    def deletion(self, row: BattleReport) -> Service[Outcome]:
        return self.bulk_deletion([row.pk])

    def bulk_deletion(self, pks: Sequence[int]) -> Service[Outcome]:
        return partial(remove_battle_reports, pks=pks)

    def what_deleting_does(self, rows: Sequence[BattleReport]) -> list[str]:
        return [f"{row}, goes with its pictures. The game stays." for row in rows]


@admin.register(Photo)
class PhotoAdmin(DeleteOnlyAdmin):
    list_display = ["__str__", "caption", "place", "stored_size", "account", "campaign"]
    list_filter = ["campaign"]
    list_select_related = ["campaign", "account", "notice", "battle_report__entry"]
    ordering = ["-pk"]
    search_fields = ["caption", "account__username", "player__name"]
    fields = ["picture", "caption", "place", "stored_size", "account", "player", "campaign"]
    readonly_fields = ["picture", "place", "stored_size"]

    @admin.display(description="Picture")
    def picture(self, photo: Photo) -> SafeString:
        address = photo.get_absolute_url()
        return format_html('<a href="{0}"><img src="{0}" alt="{1}" width="300"></a>', address, photo)

    @admin.display(description="On")
    def place(self, photo: Photo) -> str:
        return str(photo.notice or photo.battle_report)

    @admin.display(description="Size", ordering="size")
    def stored_size(self, photo: Photo) -> str:
        return filesizeformat(photo.size)

    def deletion(self, row: Photo) -> Service[Outcome]:
        return self.bulk_deletion([row.pk])

    def bulk_deletion(self, pks: Sequence[int]) -> Service[Outcome]:
        return partial(remove_photos, pks=pks)

    def what_deleting_does(self, rows: Sequence[Photo]) -> list[str]:
        return [*(f"{row} goes." for row in rows), "So does any battle report that has nothing else."]
