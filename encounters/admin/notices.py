"""Notices."""

from collections.abc import Sequence
from functools import partial

from django.contrib import admin

from campaign.admin.base import PartAdmin, ServiceForm
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.models import Notice
from encounters.services.notices import delete_notice, delete_notices, save_notice


class NoticeForm(ServiceForm):
    def service(self) -> Service[Outcome]:
        return partial(save_notice, edit=self.edit())


@admin.register(Notice)
class NoticeAdmin(PartAdmin):
    form = NoticeForm
    list_display = ["number", "date", "title", "is_pinned", "campaign"]
    list_display_links = ["number", "title"]
    ordering = ["-date", "-number"]
    search_fields = ["title", "text"]

    @admin.display(description="Pinned", boolean=True, ordering="pinned")
    def is_pinned(self, notice: Notice) -> bool:
        return notice.pinned

    def deletion(self, row: Notice) -> Service[Outcome]:
        return partial(delete_notice, notice_id=row.pk)

    def bulk_deletion(self, pks: Sequence[int]) -> Service[Outcome]:
        return partial(delete_notices, pks=pks)

    def what_deleting_does(self, rows: Sequence[Notice]) -> list[str]:
        return [
            f"{notice} leaves the news and the feed. Any decrees that it tells of stay." for notice in rows
        ]
