"""Campaigns."""

from collections.abc import Iterable
from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.admin.base import ServiceAdmin, ServiceForm
from campaign.models import Campaign
from campaign.services import campaigns
from campaign.services.outcome import Outcome
from campaign.services.perform import Service, perform


class CampaignForm(ServiceForm):
    def service(self) -> Service[Outcome]:
        if self.instance.pk:
            return partial(campaigns.change_settings, edit=self.edit())
        return partial(campaigns.create_campaign, values=self.edit().values)


@admin.register(Campaign)
class CampaignAdmin(ServiceAdmin):
    form = CampaignForm
    list_display = ["name", "slug", "visibility", "created", "last_day", "closed_on"]
    list_filter = ["visibility", "created", "closed_on"]
    search_fields = ["name", "slug"]
    # Switching the kit on must also stock it, which the campaign's own page does.
    readonly_fields = ["kit"]
    prepopulated_fields = {"slug": ["name"]}

    def get_deleted_objects(
        self, objs: Iterable[Campaign], request: HttpRequest
    ) -> tuple[list, dict, set, list]:
        """Lists each campaign as a whole. Django would refuse, since its entries cannot be deleted one by one."""
        lacking = set() if request.user.is_superuser else {"whole campaign"}
        whole = [f"{campaign} is deleted, with all its Masters, territories and games." for campaign in objs]
        return whole, {"campaigns": len(whole)}, lacking, []

    def delete_model(self, request: HttpRequest, obj: Campaign) -> None:
        perform(partial(campaigns.delete_campaign, campaign_id=obj.pk), None, request.user)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Campaign]) -> None:
        for campaign in queryset.order_by("pk"):
            self.delete_model(request, campaign)
