"""Territories, and the opening position."""

from collections.abc import Mapping
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from campaign.forms import DateField, NameField, PartForm, ProseField, RowField, Select, offer_rows
from campaign.refusal import Refusal
from encounters.forms.corrections import reason_field
from encounters.ledger import land
from encounters.ledger.cast import Cast
from encounters.rules.values import Holding
from territories.models import Territory

# With more options than this on one page, holders are typed with suggestions instead of chosen.
MOST_OPTIONS = 10_000


class TerritoryForm(PartForm):
    district_name = NameField(label="District", required=False, widget=forms.TextInput({"list": "districts"}))
    field_order = ["number", "name", "district_name"]

    class Meta:
        model = Territory
        fields = ["number", "name", "buff", "duration", "then", "until", "grants", "rank"]

    def __init__(self, data: QueryDict | None, territory: Territory) -> None:
        super().__init__(data, instance=territory, initial={"district_name": territory.district_name})
        if not territory.campaign.kit:
            del self.fields["grants"], self.fields["rank"]


class NewTerritoryForm(TerritoryForm):
    holder = RowField(label="Held by", required=False)
    salted = forms.BooleanField(required=False)
    date = DateField(label="Opens on", help_text="Games have begun, so new land opens by decree.")
    notes = ProseField(label="Reason", required=False)

    def __init__(self, cast: Cast, data: QueryDict | None) -> None:
        """It offers the next number, in the district of the territory that was added last."""
        super().__init__(data, Territory(campaign=cast.campaign))
        newest = max(cast.territories.values(), key=lambda territory: territory.pk, default=None)
        self.initial["number"] = max(cast.territories, default=0) + 1
        self.initial["district_name"] = newest.district_name if newest else ""
        self.initial["date"] = cast.campaign.today()
        offer_rows(self, "holder", cast.masters.values(), "Nobody yet")
        if not land.has_begun(cast):
            del self.fields["date"], self.fields["notes"]

    def holding(self) -> Holding:
        holder = self.cleaned_data["holder"]
        return Holding(holder and holder.pk, self.cleaned_data["salted"])


class OpeningRow(NamedTuple):
    holder: forms.BoundField
    salted: forms.BoundField


class OpeningForm(forms.Form):
    """A holder and a tick for each territory. Once it is valid, `holdings` has them by number."""

    def __init__(self, cast: Cast, data: QueryDict | None, shown: Mapping[int, Holding]) -> None:
        super().__init__(data)
        self.cast, self.numbers = cast, sorted(shown)
        self.holdings: dict[int, Holding] = {}
        choices = [("", "Unclaimed"), *((name, name) for name in cast.names.values())]
        lists_fit = len(choices) * len(shown) <= MOST_OPTIONS
        for number, holding in shown.items():
            self.fields[f"holder-{number}"] = NameField(
                label=str(cast.territories[number]),
                required=False,
                widget=Select(choices=choices) if lists_fit else forms.TextInput({"list": "masters"}),
                initial=cast.names[holding.holder] if holding.holder else "",
            )
            self.fields[f"salted-{number}"] = forms.BooleanField(required=False, initial=holding.salted)
        if land.has_begun(cast):
            self.fields["reason"] = reason_field()

    def rows(self) -> list[OpeningRow]:
        return [OpeningRow(self[f"holder-{number}"], self[f"salted-{number}"]) for number in self.numbers]

    def clean(self) -> None:
        for number in self.numbers:
            name = self.cleaned_data.get(f"holder-{number}")
            try:
                holder = self.cast.glossary.masters.find(name) if name else None
                self.holdings[number] = Holding(holder, self.cleaned_data[f"salted-{number}"])
            except Refusal as refusal:
                self.add_error(f"holder-{number}", refusal.message)
