"""Changing the house rules, and amending a change of them."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import DateField, ProseField
from campaign.refusal import quoted
from encounters.models.opening import PRIZE_CHOICES
from encounters.rules.staking import MOST_EXTRA_SOULSTONES
from encounters.rules.values import HouseRules

# A post that has neither of the other two fields comes from a script that knows only the first three rules.
# It leaves these boxes as they were. A browser always sends the other two, so there a missing box is unticked.
LATER_BOXES = ("last_stand", "friendlies", "borders")
LATER_VALUES = ("unclaimed", "underdog")


def rules_in(cleaned: Mapping[str, Any], posted: Mapping[str, object], standing: HouseRules) -> HouseRules:
    """The rules that a valid form gives. A setting that was not posted stays as it is in `standing`."""
    left_out = [name for name in LATER_VALUES if cleaned.get(name) in (None, "")]
    if not any(name in posted for name in LATER_VALUES):
        left_out += (name for name in LATER_BOXES if name not in posted)
    return standing._replace(**{name: cleaned[name] for name in HouseRules._fields if name not in left_out})


class RulesForm(forms.Form):
    template_name = "encounters/organise/_house_rules_form.html"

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
    last_stand = forms.BooleanField(
        label="Last stand",
        required=False,
        help_text="A Master’s only territory is salted where it would have been captured.",
    )
    unclaimed = forms.ChoiceField(
        label="Prizes",
        choices=PRIZE_CHOICES,
        required=False,
        widget=forms.RadioSelect,
        help_text="A prize is unclaimed land that is named as a stake. It gives no buff, and the winner takes it.",
    )
    friendlies = forms.BooleanField(
        label="Friendlies",
        required=False,
        help_text="Two landless Masters may meet. The game counts in their records.",
    )
    borders = forms.BooleanField(
        label="Borders",
        required=False,
        help_text="Neighbours stake land on their border, and a prize must lie next to its staker’s land if any does.",
    )
    underdog = forms.IntegerField(
        label="Underdog’s soulstones",
        required=False,
        min_value=0,
        max_value=MOST_EXTRA_SOULSTONES,
        help_text=(
            "Extra soulstones for each unsalted territory fewer than the opponent, "
            f"and at most {MOST_EXTRA_SOULSTONES} in a game. 0 gives none."
        ),
    )
    date = DateField(
        label="From this date", help_text="Games already recorded up to that day keep their effect."
    )
    notes = ProseField(label="Reason", help_text="Players see it in the history.")

    def __init__(self, data: QueryDict | None, initial: Mapping[str, Any]) -> None:
        """`initial` has every setting as it stands."""
        self.standing = HouseRules._make(initial[name] for name in HouseRules._fields)
        super().__init__(data and self._with_every_setting(data), initial=dict(initial))

    def _with_every_setting(self, data: QueryDict) -> QueryDict:
        """The post, with each setting that it does not speak of as it stands."""
        whole = data.copy()
        left_out = [name for name in LATER_VALUES if name not in data]
        if len(left_out) == len(LATER_VALUES):
            left_out += (name for name in LATER_BOXES if name not in data)
        for name in left_out:
            whole[name] = str(getattr(self.standing, name))
        return whole

    def event(self) -> HouseRules:
        return HouseRules(**{name: self.cleaned_data[name] for name in HouseRules._fields})


class NewRulesForm(RulesForm):
    from_the_start = forms.BooleanField(
        label="From the start instead",
        required=False,
        help_text="Replays every game under these rules, and voids earlier changes of rules.",
    )
    field_order = [*HouseRules._fields, "date", "from_the_start"]
