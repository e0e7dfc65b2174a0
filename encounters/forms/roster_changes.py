"""Retiring a Master, and merging two players."""

from django import forms
from django.http import QueryDict

from campaign.forms import DateField, RowField, offer_rows
from campaign.models import Master, Player
from encounters.forms.corrections import reason_field
from encounters.rules.values import Act

STAYS = "stay"


class RetireForm(forms.Form):
    date = DateField(label="Retires on", help_text="From this date no game of theirs can be recorded.")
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
        campaign = master.campaign
        super().__init__(data, initial={"date": campaign.today(), "land": STAYS})
        offer_rows(self, "heir", campaign.masters.filter(retired_on=None).exclude(pk=master.pk), "Nobody")

    def act(self) -> Act | None:
        """What is decreed about their land. None leaves it theirs."""
        land = self.cleaned_data["land"]
        return None if land == STAYS else Act(land)


class MergeForm(forms.Form):
    into = RowField(label="Is the same person as")

    def __init__(self, player: Player, data: QueryDict | None) -> None:
        super().__init__(data)
        offer_rows(self, "into", player.campaign.players.exclude(pk=player.pk))
