"""Rulings."""

from functools import partial

from django.contrib import admin

from campaign.admin.base import PartAdmin, ServiceForm
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from encounters.models import Ruling
from encounters.services.rulings import save_ruling


class RulingForm(ServiceForm):
    def service(self) -> Service[Outcome]:
        return partial(save_ruling, edit=self.edit())


@admin.register(Ruling)
class RulingAdmin(PartAdmin):
    form = RulingForm
    list_display = ["number", "subject", "__str__", "campaign"]
    list_display_links = ["number", "__str__"]
    search_fields = ["subject", "question", "answer"]
    # A list of every game would grow with the history.
    readonly_fields = ["entry"]
