"""Masters, factions and players."""

from typing import Any

from django import forms

from campaign import names
from campaign.colours import nth_colour
from campaign.forms.base import PartForm
from campaign.forms.fields import NameField
from campaign.forms.near_names import AsksWhoIsMeant
from campaign.models import Faction, Master, Player

COLOUR_PICKER = {"colour": forms.ColorInput}


def player_name_field(label: str, help_text: str = "") -> NameField:
    """Its page includes `campaign/_player_names.html`, which suggests the known players."""
    widget = forms.TextInput({"list": "player-names", "autocomplete": "off"})
    return NameField(label=label, required=False, widget=widget, help_text=help_text)


class UsualPlayerForm(AsksWhoIsMeant, PartForm):
    player_name = player_name_field(
        "Usual player", "Optional. It fills in forms; anyone may still play them."
    )

    class Meta:
        model = Master
        fields: list[str] = []

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        master = self.instance
        self.initial["player_name"] = master.played_by.name if master.played_by else ""
        self.ask_if_near("player_name", master.campaign.players.all())


class MasterForm(UsualPlayerForm):
    faction_name = NameField(label="Faction", required=False, widget=forms.TextInput({"list": "factions"}))
    field_order = ["name", "crew_of", "player_name", "faction_name"]

    class Meta:
        model = Master
        fields = ["name", "colour", "aliases", "titles", "crew_of"]
        widgets = COLOUR_PICKER
        help_texts = {"crew_of": "For a second person who plays that Master, with land of their own."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        master = self.instance
        self.initial["faction_name"] = master.faction.name if master.faction else ""
        next_number = master.campaign.version.numbers.get("master", 0) + 1
        self.initial["colour"] = master.colour or nth_colour(next_number)
        self.twin = self._twin()
        self._offer_firsts()

    def _twin(self) -> Master | None:
        """The Master whose name was typed for a new one. Its sender may want a separate crew."""
        if self.instance.pk or not self.is_bound:
            return None
        return self.instance.campaign.masters.filter(key=names.key(self.data.get("name", ""))).first()

    def _offer_firsts(self) -> None:
        """Adding a Master does not ask about crews until a name is taken. A form sent without one changes none."""
        master, field = self.instance, self.fields["crew_of"]
        if self.is_bound:
            is_offered = "crew_of" in self.data or self.twin is not None
        else:
            is_offered = bool(master.pk) and not master.crews.exists()
        if not is_offered:
            del self.fields["crew_of"]
        elif isinstance(field, forms.ModelChoiceField):
            field.queryset = master.campaign.masters.filter(crew_of=None).exclude(pk=master.pk)
            field.empty_label = "Nobody"

    def clean_name(self) -> str:
        if self.twin:
            first = self.twin.crew_of or self.twin
            index = names.MasterIndex(master.known() for master in self.instance.campaign.masters.all())
            raise forms.ValidationError(
                f"This campaign already has {self.twin}. Choose another name. Two people can share a Master; "
                f"for a separate crew, call this one {index.name_for_a_crew(first.pk)} and choose {first} below."
            )
        return self.cleaned_data["name"]

    def faction(self) -> str:
        """The faction's name. A new separate crew that is given none has its first Master's."""
        typed, first = self.cleaned_data["faction_name"], self.cleaned_data.get("crew_of")
        if not typed and not self.instance.pk and first and first.faction:
            return str(first.faction.name)
        return str(typed)

    def player(self) -> str | None:
        """The usual player's name. None if the form was sent without that field, which then changes nothing."""
        return self.meant("player_name") if "player_name" in self.data else None


class FactionForm(PartForm):
    class Meta:
        model = Faction
        fields = ["name", "colour"]
        widgets = COLOUR_PICKER

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        faction = self.instance
        self.initial["colour"] = faction.colour or nth_colour(faction.campaign.factions.count() + 1)


class PlayerForm(AsksWhoIsMeant, PartForm):
    class Meta:
        model = Player
        fields = ["name", "aliases"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not self.instance.pk:
            self.ask_if_near("name", self.instance.campaign.players.all())
