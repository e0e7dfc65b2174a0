"""Retiring a Master, and merging two players."""

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaign.forms import DateField, ProseField, RowField, offer_rows
from campaign.models import Master, Player
from encounters.forms.corrections import reason_field
from encounters.ledger.people import retirement_of
from encounters.models import Entry
from encounters.rules.values import Act, Retirement

STAYS = "stay"


class RetireForm(forms.Form):
    date = DateField(label="Retires on", help_text="They can have no game after this day.")
    land = forms.ChoiceField(
        label="Their land",
        widget=forms.RadioSelect,
        choices=[
            (STAYS, "Stays theirs"),
            (Act.RELEASE, "Is released"),
            (Act.GRANT, "Goes to another Master"),
        ],
    )
    heir = RowField(label="That Master", required=False)
    reason = reason_field()

    def __init__(self, master: Master, data: QueryDict | None) -> None:
        super().__init__(data, initial={"date": master.campaign.today(), "land": STAYS})
        self.master = master
        offer_rows(self, "heir", self.possible_heirs(), "Nobody")

    def possible_heirs(self) -> QuerySet[Master]:
        return self.master.campaign.masters.filter(retired_on=None).exclude(pk=self.master.pk)

    def act(self) -> Act | None:
        """What is decreed about their land. None leaves it theirs."""
        land = self.cleaned_data["land"]
        return None if land == STAYS else Act(land)


class AmendRetirementForm(RetireForm):
    notes = ProseField(label="Reason", help_text="Players see it in the history.")
    field_order = ["date", "land", "heir", "notes"]

    def __init__(self, master: Master, data: QueryDict | None, entry: Entry) -> None:
        super().__init__(master, data)
        passes_on = Act.GRANT if entry.heir else Act.RELEASE
        self.initial = {
            "date": entry.date,
            "land": STAYS if entry.keeps_land else passes_on,
            "heir": entry.heir and entry.heir.number,
            "notes": entry.notes,
        }

    def possible_heirs(self) -> QuerySet[Master]:
        """Also those who have retired since."""
        return self.master.campaign.masters.exclude(pk=self.master.pk)

    def event(self) -> Retirement:
        heir = self.cleaned_data["heir"]
        return retirement_of(self.master.pk, self.act(), heir and heir.pk)


class MergeForm(forms.Form):
    into = RowField(label="Is the same person as")

    def __init__(self, player: Player, data: QueryDict | None) -> None:
        super().__init__(data)
        offer_rows(self, "into", player.campaign.players.exclude(pk=player.pk))
