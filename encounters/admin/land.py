"""Districts, territories and the opening position."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaign.admin.base import PartAdmin, ServiceForm
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.admin.ledger_form import LedgerAdmin, LedgerForm
from encounters.ledger.cast import Cast
from encounters.models import Opening
from encounters.rules.values import Holding
from encounters.services.land import add_territory, delete_territory, how_the_opening_stands, set_opening
from territories.models import District, Territory
from territories.services.land import delete_district, edit_territory, save_district


class DistrictForm(ServiceForm):
    def service(self) -> Service[Outcome]:
        return partial(save_district, edit=self.edit())


@admin.register(District)
class DistrictAdmin(PartAdmin):
    form = DistrictForm
    list_display = ["name", "campaign"]
    search_fields = ["name"]

    def deletion(self, row: District) -> Service[Outcome]:
        return partial(delete_district, district_id=row.pk)


class TerritoryForm(ServiceForm):
    def service(self) -> Service[Outcome]:
        if self.instance.pk:
            return partial(edit_territory, edit=self.edit())
        return partial(add_territory, edit=self.edit())


@admin.register(Territory)
class TerritoryAdmin(PartAdmin):
    """A new territory is unclaimed: in the opening position, or by decree today once games have begun."""

    form = TerritoryForm
    list_display = ["number", "name", "district", "campaign"]
    list_display_links = ["number", "name"]
    list_filter = ["campaign", "district__name"]
    list_select_related = ["campaign", "district"]
    search_fields = ["=number", "name", "buff"]

    def deletion(self, row: Territory) -> Service[Outcome]:
        return partial(delete_territory, territory_id=row.pk)

    def has_delete_permission(self, request: HttpRequest, obj: Territory | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.campaign.closed_on)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        """Lets a territory's derived rows go with it. Django would forbid that, since nobody may delete those."""
        deleted, counts, _, protected = super().get_deleted_objects(objs, request)
        lacking = {"territory of a closed campaign" for row in objs if row.campaign.closed_on}
        return deleted, counts, lacking, protected


class OpeningForm(LedgerForm):
    def how_it_stands(self) -> str:
        return how_the_opening_stands(Cast(self.instance.campaign), [self.instance.territory.number])

    def service(self) -> Service[Outcome]:
        holder = self.cleaned_data["holder"]
        holding = Holding(holder and holder.pk, self.cleaned_data["salted"])
        return partial(set_opening, holdings={self.instance.territory.number: holding}, terms=self.terms())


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

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
