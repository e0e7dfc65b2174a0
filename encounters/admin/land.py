"""Districts, territories and the opening position."""

from collections.abc import Sequence
from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest

from campaign.admin.base import PartAdmin, RelatedNameFilter, ServiceForm, sorted_name
from campaign.forms import posted_id
from campaign.models import Campaign, Master
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.admin import decree_actions
from encounters.admin.ledger_form import LedgerAdmin, LedgerForm
from encounters.ledger import land
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.models import Holding, Opening
from encounters.presenters.deleted_land import consequences_of_deleting
from encounters.rules import values
from encounters.services.land import (
    add_territory,
    delete_territories,
    delete_territory,
    how_the_opening_stands,
    set_opening,
)
from territories.models import District, Territory
from territories.services.land import delete_district, delete_districts, edit_territory, save_district


class DistrictForm(ServiceForm):
    def service(self) -> Service[Outcome]:
        return partial(save_district, edit=self.edit())


@admin.register(District)
class DistrictAdmin(PartAdmin):
    form = DistrictForm
    list_display = [sorted_name, "bonus", "campaign"]
    search_fields = ["name", "bonus"]

    def deletion(self, row: District) -> Service[Outcome]:
        return partial(delete_district, district_id=row.pk)

    def bulk_deletion(self, pks: Sequence[int]) -> Service[Outcome]:
        return partial(delete_districts, pks=pks)


class TerritoryForm(ServiceForm):
    def service(self) -> Service[Outcome]:
        if self.instance.pk:
            return partial(edit_territory, edit=self.edit())
        return partial(add_territory, edit=self.edit())


class HolderFilter(admin.SimpleListFilter):
    title = parameter_name = "holder"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        holdings = Holding.objects.all()
        if campaign_id := posted_id(request.GET.get("campaign__id__exact", "")):
            holdings = holdings.filter(campaign=campaign_id)
        holders = list(Master.objects.filter(pk__in=holdings.values("holder")).select_related("campaign"))
        has_several_campaigns = len({master.campaign_id for master in holders}) > 1
        label = "{0} ({0.campaign.slug})" if has_several_campaigns else "{0}"
        return [("nobody", "Unclaimed"), *((str(master.pk), label.format(master)) for master in holders)]

    def queryset(self, request: HttpRequest, territories: QuerySet[Territory]) -> QuerySet[Territory]:
        if self.value() == "nobody":
            return territories.filter(holding__isnull=False, holding__holder=None)
        holder = self.value()
        return territories.filter(holding__holder=posted_id(holder) or 0) if holder else territories


class SaltFilter(admin.SimpleListFilter):
    title = parameter_name = "salt"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [("yes", "Salted"), ("no", "Unsalted")]

    def queryset(self, request: HttpRequest, territories: QuerySet[Territory]) -> QuerySet[Territory]:
        return territories.filter(holding__salted=self.value() == "yes") if self.value() else territories


@admin.register(Territory)
class TerritoryAdmin(PartAdmin):
    """A new territory is unclaimed: in the opening position, or by decree today once games have begun."""

    form = TerritoryForm
    actions = decree_actions.ACTIONS
    list_display = ["number", "name_column", "holder", "salted", "district", "campaign"]
    list_display_links = ["number", "name_column"]
    list_filter = ["campaign", HolderFilter, SaltFilter, ("district__name", RelatedNameFilter)]
    list_select_related = ["campaign", "district", "holding__holder"]
    readonly_fields = ["holder", "salted"]
    search_fields = ["=number", "name", "buff"]

    @admin.display(description="Name", ordering=Lower("name"))
    def name_column(self, territory: Territory) -> str:
        return territory.name

    @admin.display(ordering="holding__holder__key")
    def holder(self, territory: Territory) -> str:
        if not territory.pk:
            return "Unclaimed"
        return str(territory.holding.holder or "Unclaimed") if hasattr(territory, "holding") else "Not open"

    @admin.display(description="Salt", ordering="holding__salted")
    def salted(self, territory: Territory) -> str:
        return "Salted" if hasattr(territory, "holding") and territory.holding.salted else "Unsalted"

    def has_decree_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("encounters.add_decree")

    def deletion(self, row: Territory) -> Service[Outcome]:
        return partial(delete_territory, territory_id=row.pk)

    def bulk_deletion(self, pks: Sequence[int]) -> Service[Outcome]:
        return partial(delete_territories, pks=pks)

    def why_not_delete(self, rows: Sequence[Territory]) -> list[str]:
        return [
            refusal.message
            for campaign, territories in _by_campaign(rows).items()
            for refusal in land.removal_refusals(ReadOnlyBook(campaign), territories)
        ]

    def what_deleting_does(self, rows: Sequence[Territory]) -> list[str]:
        return [
            line
            for campaign, territories in _by_campaign(rows).items()
            for line in consequences_of_deleting(Cast(campaign), territories).lines()
        ]


def _by_campaign(territories: Sequence[Territory]) -> dict[Campaign, list[Territory]]:
    grouped: dict[Campaign, list[Territory]] = {}
    for territory in territories:
        grouped.setdefault(territory.campaign, []).append(territory)
    return grouped


class OpeningForm(LedgerForm):
    def how_it_stands(self) -> str:
        return how_the_opening_stands(Cast(self.instance.campaign), [self.instance.territory.number])

    def service(self) -> Service[Outcome]:
        holder = self.cleaned_data["holder"]
        holding = values.Holding(holder and holder.pk, self.cleaned_data["salted"])
        return partial(set_opening, holdings={self.instance.territory.number: holding}, terms=self.terms())


@admin.register(Opening)
class OpeningAdmin(LedgerAdmin):
    form = OpeningForm
    fields = ["territory", "holder", "salted", "reason", ("seen", "basis")]
    readonly_fields = ["territory"]
    list_display = ["territory", "holder", "salted", "campaign"]
    list_filter = ["territory__campaign", "salted"]
    list_select_related = ["territory__campaign", "holder"]
    search_fields = ["territory__name", "holder__name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
