"""A question, or a ruling."""

from django import forms
from django.http import QueryDict

from campaign.forms import PartForm
from campaign.services.rows import Edit
from encounters.models import Entry, Ruling


class RulingForm(PartForm):
    game = forms.IntegerField(label="Game number", required=False, min_value=1, max_value=10**9)

    class Meta:
        model = Ruling
        fields = ["subject", "question", "answer", "master", "territory"]

    def __init__(self, data: QueryDict | None, ruling: Ruling, may_answer: bool = True) -> None:
        super().__init__(data, instance=ruling, initial={"game": ruling.entry and ruling.entry.number})
        if not may_answer:
            del self.fields["answer"]

    def clean_game(self) -> Entry | None:
        if not (number := self.cleaned_data["game"]):
            return None
        if not (game := self.instance.campaign.entries.games().filter(number=number).first()):
            raise forms.ValidationError(f"This campaign has no game {number}.")
        return game

    def edit(self) -> Edit:
        edit, game = super().edit(), self.cleaned_data["game"]
        return edit._replace(values={**edit.values, "entry_id": game and game.pk})
