"""The forms that correct an entry."""

from django import forms
from django.http import QueryDict

from campaign.forms import ProseField
from encounters.forms.games import GameForm
from encounters.ledger import order
from encounters.ledger.cast import Cast
from encounters.ledger.proclaimed import called, issued_with, one_of_each
from encounters.models import Entry
from encounters.presenters.proclamations import act_in_words
from encounters.services.correct import EntryNumber

LAST = "end"


def reason_field(label: str = "Why") -> forms.Field:
    return ProseField(label=label, required=False, help_text="Kept in the log, where players can read it.")


class ReasonForm(forms.Form):
    reason = reason_field()


class AmendForm(GameForm):
    reason = reason_field()


class MoveForm(forms.Form):
    def __init__(self, cast: Cast, data: QueryDict | None, entry: Entry) -> None:
        others = one_of_each(order.on_day(cast.campaign, entry.date)).exclude(pk=issued_with(entry)[0].pk)
        self.others = {f"{other.kind}-{other.number}": other for other in others}
        now = next((key for key, other in self.others.items() if other.position > entry.position), LAST)
        super().__init__(data, initial={"before": now})
        places = [
            # Without the date that leads the words, since every entry here has the same.
            (key, f"Before {called(issued_with(other))}: {act_in_words(cast, other).partition(': ')[2]}")
            for key, other in self.others.items()
        ]
        self.fields["before"] = forms.ChoiceField(
            label="Its place in that day", widget=forms.RadioSelect, choices=[*places, (LAST, "Last")]
        )
        self.fields["reason"] = reason_field()

    def chosen_place(self) -> EntryNumber | None:
        """The entry to go just before. None is the day's end."""
        other = self.others.get(self.cleaned_data["before"])
        return EntryNumber(other.kind, other.number) if other else None
