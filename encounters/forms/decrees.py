"""Issuing and amending decrees."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from campaign.forms import DateField, ProseField, RowField, offer_rows
from encounters.forms.corrections import reason_field
from encounters.forms.house_rules import RulesForm
from encounters.forms.roster_changes import AmendRetirementForm
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.rules.values import Act, Decree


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
