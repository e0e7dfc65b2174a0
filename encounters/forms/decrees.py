"""Issuing and amending decrees."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from campaign.forms import DateField, ProseField, RowField, offer_rows
from encounters.forms.corrections import reason_field
from encounters.forms.house_rules import RulesForm
from encounters.forms.land_picker import LandGroup, TicksField, land_groups
from encounters.forms.roster_changes import AmendRetirementForm
from encounters.ledger.cast import Cast
from encounters.ledger.proclaimed import issued_with
from encounters.models import Entry
from encounters.presenters.moment import Moment
from encounters.rules.values import Act
from encounters.services.proclamations import Draft


class DecreeForm(forms.Form):
    act = forms.ChoiceField(label="Decree", choices=[(act.value, act.value.capitalize()) for act in Act])
    territory = TicksField(())
    district = TicksField(())
    master = RowField(label="To which Master", required=False)
    salted = forms.BooleanField(label="It opens salted", required=False)
    date = DateField()
    notes = ProseField(label="Reason", help_text="Players see it in the history.")
    notice = RowField(label="The notice that tells its story", required=False)
    # The land comes late, so that the live preview has all else that it needs while land is being picked.
    field_order = ["act", "master", "salted", "notes", "date", "territory"]

    def __init__(self, cast: Cast, data: QueryDict | None, initial: Mapping[str, object]) -> None:
        super().__init__(data, initial=dict(initial))
        self.cast = cast
        districts = {territory.district_id for territory in cast.territories.values()}
        self.fields["territory"] = TicksField(cast.territories)
        self.fields["district"] = TicksField(filter(None, districts))
        offer_rows(self, "master", cast.masters.values(), "Nobody")
        notices = list(cast.campaign.notices.reverse().only("campaign", "number", "title"))
        if notices or self.data.get("notice"):
            offer_rows(self, "notice", notices, "None")
        else:
            del self.fields["notice"]

    @classmethod
    def amending(cls, cast: Cast, data: QueryDict | None, entry: Entry) -> "DecreeForm":
        """Filled in from the whole act that the entry is in."""
        notice = entry.proclamation and entry.proclamation.notice
        chosen = {
            "territory": [cast.territory(decree.territory_id).number for decree in issued_with(entry)],
            "master": entry.master and entry.master.number,
            "notice": notice and notice.number,
        }
        return cls(cast, data, entry.values() | chosen)

    def land_groups(self) -> list[LandGroup]:
        territories, districts = (
            set(map(str, self[name].value() or ())) for name in ("territory", "district")
        )
        return land_groups(Moment(self.cast), territories, districts)

    def draft(self) -> Draft:
        data = self.cleaned_data
        chosen = data["notice"].number if data.get("notice") else None
        return Draft(
            act=Act(data["act"]),
            date=data["date"],
            notes=data["notes"],
            territories=data["territory"],
            districts=set(data["district"]),
            master_id=data["master"] and data["master"].pk,
            salted=data["salted"],
            # A sending that does not mention the notice leaves it as it is.
            notice=chosen if "notice" in self.data else self.initial.get("notice"),
        )


def amending_form(
    cast: Cast, data: QueryDict | None, entry: Entry
) -> DecreeForm | AmendRetirementForm | RulesForm:
    """The form that suits this decree, filled in from it."""
    form: DecreeForm | AmendRetirementForm | RulesForm
    if entry.territory:
        form = DecreeForm.amending(cast, data, entry)
    elif entry.master:
        form = AmendRetirementForm(entry.master, data, entry)
    else:
        form = RulesForm(data, initial=entry.values())
    form.fields["reason"] = reason_field("Why it is being amended")
    return form
