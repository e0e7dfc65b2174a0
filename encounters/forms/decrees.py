"""Decrees, and changes of the house rules."""

from collections.abc import Mapping
from decimal import Decimal

from django import forms
from django.http import QueryDict

from campaign.forms import DateField, ProseField, RowField, offer_rows
from encounters.forms.corrections import reason_field
from encounters.forms.roster_changes import AmendRetirementForm
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.rules.values import Act, Decree, HouseRules


class DecreeForm(forms.Form):
    act = forms.ChoiceField(
        label="Decree",
        choices=[(act, label) for act, label in Entry.Act.choices if act not in Entry.SWEEPING_ACTS],
    )
    territory = RowField()
    master = RowField(label="To which Master", required=False)
    salted = forms.BooleanField(label="It opens salted", required=False)
    date = DateField()
    notes = ProseField(label="Reason", help_text="Players see it in the history.")

    def __init__(self, cast: Cast, data: QueryDict | None, initial: Mapping[str, object]) -> None:
        super().__init__(data, initial=dict(initial))
        offer_rows(self, "territory", cast.territories.values())
        offer_rows(self, "master", cast.masters.values(), "Nobody")

    def event(self) -> Decree:
        data = self.cleaned_data
        return Decree(
            Act(data["act"]), data["territory"].number, data["master"] and data["master"].pk, data["salted"]
        )


class RulesForm(forms.Form):
    winning_share = forms.DecimalField(
        label="Control that wins (%)",
        min_value=Decimal("50.01"),
        max_value=100,
        decimal_places=2,
        help_text="Above 50.",
    )
    staking_optional = forms.BooleanField(
        label="Staking is optional",
        required=False,
        help_text="A Master who stakes nothing has no buff and captures nothing.",
    )
    draws_salt = forms.BooleanField(label="A draw salts both stakes", required=False)
    date = DateField(
        label="From this date", help_text="Games already recorded up to that day keep their effect."
    )
    notes = ProseField(label="Reason", help_text="Players see it in the history.")

    def event(self) -> HouseRules:
        return HouseRules(**{name: self.cleaned_data[name] for name in HouseRules._fields})


class NewRulesForm(RulesForm):
    from_the_start = forms.BooleanField(
        label="From the start instead",
        required=False,
        help_text="Replays every game under these rules, and voids earlier changes of rules.",
    )
    field_order = [*HouseRules._fields, "date", "from_the_start"]


def amending_form(
    cast: Cast, data: QueryDict | None, entry: Entry
) -> DecreeForm | AmendRetirementForm | RulesForm:
    """The form that suits this decree, filled in from it."""
    form: DecreeForm | AmendRetirementForm | RulesForm
    if entry.territory:
        chosen = {"territory": entry.territory.number, "master": entry.master and entry.master.number}
        form = DecreeForm(cast, data, entry.values() | chosen)
    elif entry.master:
        form = AmendRetirementForm(entry.master, data, entry)
    else:
        form = RulesForm(data, initial=entry.values())
    form.fields["reason"] = reason_field("Why it is being amended")
    return form
