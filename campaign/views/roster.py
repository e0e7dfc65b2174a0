"""Adding and editing Masters, factions and players."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import organiser_required
from campaign.colours import nth_colour
from campaign.forms import NameField, PartForm
from campaign.models import Campaign, Faction, Master, Player
from campaign.roster import faction_named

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
        self.initial["colour"] = master.colour or nth_colour(
            master.campaign.version.numbers.get("master", 0) + 1
        )

    def save(self, commit: bool = True) -> Master:
        self.instance.faction = faction_named(self.instance.campaign, self.cleaned_data["faction_name"])
        return super().save(commit)


class FactionForm(PartForm):
    class Meta:
        model = Faction
        fields = ["name", "colour"]
        widgets = COLOUR_PICKER

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["colour"] = self.instance.colour or nth_colour(
            self.instance.campaign.factions.count() + 1
        )


class PlayerForm(PartForm):
    class Meta:
        model = Player
        fields = ["name", "aliases"]


class Kind(NamedTuple):
    model: Any
    form: type[PartForm]
    title: str
    lookup: str


KINDS = {
    "master": Kind(Master, MasterForm, "Master", "number"),
    "faction": Kind(Faction, FactionForm, "Faction", "pk"),
    "player": Kind(Player, PlayerForm, "Player", "number"),
}


@organiser_required
def listing(request: HttpRequest, campaign: Campaign, kind: str) -> HttpResponse:
    form = KINDS[kind].form(request.POST or None, instance=KINDS[kind].model(campaign=campaign))
    if added := form.save_if_valid():
        messages.success(request, f"{added} is in the campaign.")
        return redirect(request.path)
    rows = getattr(campaign, f"{kind}s").all()
    context = {"form": form, "rows": rows.select_related("faction") if kind == "master" else rows}
    return render(request, f"campaign/{kind}s.html", context)


@organiser_required
def edit(request: HttpRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    row = get_object_or_404(getattr(campaign, f"{kind}s"), **{KINDS[kind].lookup: number})
    title = f"Edit {row}"
    form = KINDS[kind].form(request.POST or None, instance=row)
    if form.save_if_valid():
        messages.success(request, f"{row} is saved.")
        return redirect(campaign.url(f"{kind}s"))
    return render(
        request, "campaign/edit.html", {"title": title, "form": form, "kind": kind, "number": number}
    )
