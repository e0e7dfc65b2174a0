"""Club nights. Their details are edited here; who is at them and their tables, on each night's own page."""

from collections.abc import Sequence
from functools import partial

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaign.admin.base import PartAdmin, ServiceForm
from campaign.refusal import refusals_of
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.ledger.book import ReadOnlyBook
from encounters.models import Night
from encounters.presenters.moment import Moment
from encounters.presenters.night_programme import Programme
from encounters.services.nights import delete_night, save_night


class NightForm(ServiceForm):
    def service(self) -> Service[Outcome]:
        return partial(save_night, edit=self.edit())


@admin.register(Night)
class NightAdmin(PartAdmin):
    form = NightForm
    list_display = ["number", "date", "title", "soulstones", "campaign"]
    list_display_links = ["number", "date"]
    ordering = ["-date", "-number"]
    search_fields = ["title", "notes"]

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> list[str]:
        if not isinstance(obj, Night):
            return []
        return [*super().get_readonly_fields(request, obj), "who_plays_whom"]

    @admin.display(description="Who plays whom")
    def who_plays_whom(self, night: Night) -> SafeString:
        programme = Programme(Moment.today(night.campaign), night)
        lines = [
            f"Table {table.number}: "
            + (table.receipt.text() if table.receipt else " against ".join(map(str, table.sides)))
            for table in programme.tables
        ]
        lines += [f"{bye.guest} sits out. {bye.reason}." for bye in programme.sitting_out]
        lines += [f"{guest} is not paired." for guest in programme.waiting]
        lines.append("To change who is here or where they sit, use View on site.")
        return format_html_join("", "<div>{}</div>", ((line,) for line in lines))

    def deletion(self, row: Night) -> Service[Outcome]:
        return partial(delete_night, night_id=row.pk)

    def why_not_delete(self, rows: Sequence[Night]) -> list[str]:
        campaigns = dict.fromkeys(night.campaign for night in rows)
        return refusals_of(lambda campaign: ReadOnlyBook(campaign).require_open(), campaigns)

    def what_deleting_does(self, rows: Sequence[Night]) -> list[str]:
        return [f"{night} goes, with its people and tables. Games that are recorded stay." for night in rows]
