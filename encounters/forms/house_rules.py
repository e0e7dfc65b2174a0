"""Changing the house rules, and amending a change of them."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import DateField, ProseField
from encounters.models.opening import PRIZE_CHOICES
from encounters.rules.staking import MOST_EXTRA_SOULSTONES
from encounters.rules.values import HouseRules

# A browser always sends these fields, so beside them a missing box is one that was unticked.
ALWAYS_SENT = ("unclaimed", "underdog")
# With neither of them, the post is from a script that may know only the first three rules.
LATER_BOXES = ("last_stand", "friendlies", "borders")


def settings_left_out(data: QueryDict) -> list[str]:
    """The house rules that a post does not speak of, and so must not change."""
    missing = [name for name in ALWAYS_SENT if name not in data]
    if len(missing) == len(ALWAYS_SENT):
        missing += (name for name in LATER_BOXES if name not in data)
    return missing


def with_every_setting(data: QueryDict, standing: HouseRules) -> QueryDict:
    """The post, with each house rule that it leaves out as it stands."""
    whole = data.copy()
    for name in settings_left_out(data):
        whole[name] = str(getattr(standing, name))
    return whole


class RulesForm(forms.Form):
    winning_share = forms.DecimalField(
        label="Control that wins (%)",
        min_value=Decimal("50.01"),
        max_value=100,
        decimal_places=2,
        help_text="Above 50.",
        error_messages=dict.fromkeys(("min_value", "max_value"), "Give a share above 50, and at most 100."),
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
        error_messages={"invalid_choice": "“%(value)s” is not one of the choices for prizes."},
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
        min_value=0,
        max_value=MOST_EXTRA_SOULSTONES,
        error_messages=dict.fromkeys(
            ("min_value", "max_value"), f"Give from 0 to {MOST_EXTRA_SOULSTONES} soulstones."
        ),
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
        self.left_out: list[str] = []
        if data is not None:
            self.left_out = settings_left_out(data)
            data = with_every_setting(data, HouseRules._make(initial[name] for name in HouseRules._fields))
        super().__init__(data, initial=dict(initial))

    def settings(self) -> dict[str, Any]:
        """Those that were posted."""
        return {name: value for name, value in self.event()._asdict().items() if name not in self.left_out}

    def event(self) -> HouseRules:
        return HouseRules(**{name: self.cleaned_data[name] for name in HouseRules._fields})


class NewRulesForm(RulesForm):
    from_the_start = forms.BooleanField(
        label="From the start instead",
        required=False,
        help_text="Replays every game under these rules, and voids earlier changes of rules.",
    )
    field_order = [*HouseRules._fields, "date", "from_the_start"]
