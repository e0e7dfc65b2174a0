"""Masters, factions and players."""

from typing import Any

from django import forms

from campaign.colours import nth_colour
from campaign.forms.base import PartForm
from campaign.forms.fields import NameField
from campaign.models import Faction, Master, Player

COLOUR_PICKER = {"colour": forms.ColorInput}


class MasterForm(PartForm):
    faction_name = NameField(label="Faction", required=False, widget=forms.TextInput({"list": "factions"}))
    field_order = ["name", "faction_name"]

    class Meta:
        model = Master
        fields = ["name", "colour", "aliases", "titles"]
        widgets = COLOUR_PICKER

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        master = self.instance
        self.initial["faction_name"] = master.faction.name if master.faction else ""
        next_number = master.campaign.version.numbers.get("master", 0) + 1
        self.initial["colour"] = master.colour or nth_colour(next_number)


class FactionForm(PartForm):
    class Meta:
        model = Faction
        fields = ["name", "colour"]
        widgets = COLOUR_PICKER

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        faction = self.instance
        self.initial["colour"] = faction.colour or nth_colour(faction.campaign.factions.count() + 1)


class PlayerForm(PartForm):
    class Meta:
        model = Player
        fields = ["name", "aliases"]
