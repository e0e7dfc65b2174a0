"""Districts, territories and the opening position."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaign.admin import PartAdmin, PartAdminForm
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.admin.through_ledger import LedgerAdmin, LedgerForm
from encounters.ledger import land
from encounters.ledger.book import Book, commit
from encounters.ledger.cast import Cast
from encounters.models import Opening
from encounters.rules.values import Holding
from territories.maps import store
from territories.models import District, Territory


class OnTheMapAdmin(PartAdmin):
    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save()
        store.refresh(obj.campaign)


@admin.register(District)
class DistrictAdmin(OnTheMapAdmin):
    list_display = ["name", "campaign"]
    search_fields = ["name"]

    def delete_model(self, request: HttpRequest, obj: District) -> None:
        obj.delete()
        store.refresh(obj.campaign)


class TerritoryForm(PartAdminForm):
    def clean(self) -> dict[str, Any] | None:
        super().clean()
        if self.campaign and not self.instance.pk:
            try:
                with commit(self.campaign, "") as book:
                    land.check_room(book, 1)
            except Refusal as refusal:
                self.add_error(None, refusal.message)
        return None


@admin.register(Territory)
class TerritoryAdmin(OnTheMapAdmin):
    """A new territory is unclaimed: in the opening position, or by decree today once games have begun."""

    form = TerritoryForm
    list_display = ["number", "name", "district", "campaign"]
    list_display_links = ["number", "name"]
    list_filter = ["campaign", "district__name"]
    list_select_related = ["campaign", "district"]
    search_fields = ["=number", "name", "buff"]

    def save_model(self, request: HttpRequest, obj: Territory, form: Any, change: bool) -> None:
        if change:
            super().save_model(request, obj, form, change)
            return
        with commit(obj.campaign, request.user) as book:
            land.add(
                book, [(obj, Holding())], obj.campaign.today() if land.has_begun(Cast(obj.campaign)) else None
            )

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.campaign.closed_on)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        """Its read-only derived rows go with it, which Django would otherwise forbid."""
        deleted, counts, _, protected = super().get_deleted_objects(objs, request)
        return (
            deleted,
            counts,
            {"territory of a closed campaign" for row in objs if row.campaign.closed_on},
            protected,
        )

    def delete_model(self, request: HttpRequest, obj: Territory) -> None:
        with commit(obj.campaign, request.user) as book:
            land.remove(book, obj)


class OpeningForm(LedgerForm):
    @property
    def campaign(self) -> Campaign:
        return self.instance.campaign

    def write(self, book: Book) -> Opening:
        data = self.cleaned_data
        holding = Holding(data["holder"] and data["holder"].pk, data["salted"])
        land.set_opening(book, {self.instance.territory.number: holding}, data["reason"])
        return self.instance


@admin.register(Opening)
class OpeningAdmin(LedgerAdmin):
    form = OpeningForm
    fields = ["territory", "holder", "salted", "reason", "preview", ("seen", "basis")]
    readonly_fields = ["territory"]
    list_display = ["territory", "holder", "salted", "campaign"]
    list_filter = ["territory__campaign", "salted"]
    list_select_related = ["territory__campaign", "holder"]
    search_fields = ["territory__name", "holder__name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
