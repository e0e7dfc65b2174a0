"""The organiser's awards."""

from functools import partial

from django.contrib import admin

from campaign.admin.base import PartAdmin, ServiceForm
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.models import Award
from encounters.services.awards import save_award


class AwardForm(ServiceForm):
    def service(self) -> Service[Outcome]:
        return partial(save_award, edit=self.edit())


@admin.register(Award)
class AwardAdmin(PartAdmin):
    form = AwardForm
    list_display = ["title", "player", "master", "campaign"]
    list_select_related = ["campaign", "player", "master"]
    search_fields = ["title", "citation", "player__name", "master__name"]
