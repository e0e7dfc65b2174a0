"""A challenge's stakes, and its score."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.forms import DateField, ProseField
from campaign.forms.base import basis_field
from campaign.models import Master
from encounters.forms.buttons import ANOTHER, LANDLESS, ScoreField, StakeField, border_help, offered_stakes
from encounters.presenters.challenges import ShownChallenge
from encounters.presenters.moment import Moment
from encounters.presenters.offers import Offer
from encounters.services.challenges import Score


def _size_field() -> forms.Field:
    return forms.IntegerField(label="Size in soulstones", min_value=1, max_value=limits.SOULSTONES)


class StakeForm(forms.Form):
    """One side's stake, tapped from those that its Master may make. None is preselected."""

    stake = StakeField(required=False)
    basis = basis_field()

    def __init__(
        self,
        today: Moment,
        master: Master,
        data: QueryDict | None,
        offer: Offer | None = None,
        **options: Any,
    ) -> None:
        """`offer` is what they may stake against their opponent."""
        super().__init__(data, **options)
        self.master = master
        self.offer = offer or Offer.at(today, master)
        self.choices = offered_stakes(self.offer)
        self.fields["stake"].help_text = border_help(self.offer)
        self.fields["stake"].label = f"{master}'s stake"
        self.fields["stake"].widget.choices = self.choices

    def clean_stake(self) -> int | None:
        text = self.cleaned_data["stake"]
        # Where staking nothing is allowed, it must still be tapped.
        if text == ANOTHER or ("stake" not in self.data and LANDLESS not in self.choices):
            raise forms.ValidationError(f"Choose what {self.master} stakes.")
        return int(text) if text else None


class ChallengeForm(StakeForm):
    soulstones = _size_field()


class ScoreForm(forms.Form):
    a_vp = ScoreField()
    b_vp = ScoreField()
    conceded = forms.ChoiceField(label="Conceded by", required=False)
    date = DateField(label="Played on")
    soulstones = _size_field()
    notes = ProseField(required=False, widget=forms.Textarea({"rows": 2}))

    def __init__(self, challenge: ShownChallenge, data: QueryDict | None) -> None:
        """It opens on today and the challenge's size, or on those of a night at which it was seated and is due."""
        row, today = challenge.row, challenge.row.campaign.today()
        initial = {"date": today, "soulstones": row.soulstones}
        if row.table and not row.table.entry_id and row.table.night.date <= today:
            initial = {"date": row.table.night.date, "soulstones": row.table.night.soulstones}
        super().__init__(data, initial=initial)
        self.challenge = challenge
        masters = [(side.letter, side.master.name) for side in challenge.sides]
        self.fields["conceded"].choices = [("", "Nobody"), *masters]  # type: ignore[attr-defined]

    def sides(self) -> list[tuple[object, forms.BoundField]]:
        return [(side, self[f"{side.letter}_vp"]) for side in self.challenge.sides]

    def has_anything_rare(self) -> bool:
        """Whether a folded field was changed, or has an error."""
        folded = {"conceded", "date", "soulstones", "notes"}
        return self.is_bound and not folded.isdisjoint([*self.changed_data, *self.errors])

    def score(self) -> Score:
        return Score(**self.cleaned_data)
