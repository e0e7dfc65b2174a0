"""Stakes and scores as buttons to tap. They are radio buttons, so they need no script and work by keyboard.

A page that shows them links `salted/game-form.css`.
"""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from campaign import limits
from campaign.models import Master
from encounters.ledger.cast import Cast
from encounters.rules.values import Board

# The value of the button that opens a box to type in.
ANOTHER = "other"
# No game of Malifaux scores more. A higher score can still be typed.
HIGHEST_TAPPED = 10


@dataclass(frozen=True)
class StakeLabel:
    title: str
    # What staking it gives.
    note: str = ""

    def __str__(self) -> str:
        return f"{self.title} — {self.note}" if self.note else self.title


StakeChoice = tuple[str, StakeLabel]
LANDLESS: StakeChoice = ("", StakeLabel("Landless", "no stake"))


def land_choices(cast: Cast, board: Board, master: Master) -> list[StakeChoice]:
    """The Master's territories, by number."""
    choices = []
    for number in board.land_of(master.pk) if board.held[master.pk] else ():
        territory = cast.territories[number]
        buff = textwrap.shorten(territory.buff[:200], 80, placeholder="…")
        note = "salted, no buff" if board.holdings[number].salted else buff
        choices.append((str(number), StakeLabel(str(territory), note)))
    return choices


def stake_choices(cast: Cast, board: Board, master: Master, staking_optional: bool) -> list[StakeChoice]:
    """All that the Master may stake. The value of staking nothing is empty."""
    if not (land := land_choices(cast, board, master)):
        return [LANDLESS]
    return [*land, ("", StakeLabel("No stake"))] if staking_optional else land


class StakeButtons(forms.Widget):
    """A button for each of its `choices`, such as `stake_choices` gives."""

    template_name = "encounters/common/_stake_buttons.html"
    use_fieldset = True
    choices: list[StakeChoice] = []

    def get_context(self, name: str, value: object, attrs: dict[str, Any] | None) -> dict[str, Any]:
        chosen = None if value is None else str(value)
        # Someone who is landless has nothing to choose.
        if not chosen and LANDLESS in self.choices:
            chosen = ""
        return super().get_context(name, value, attrs) | {"choices": self.choices, "chosen": chosen}


class StakeField(forms.CharField):
    """Offers the stakes that are held, but passes any number on: the rules say better what is wrong with it."""

    widget = StakeButtons

    def clean(self, value: object) -> str:
        text = super().clean(value)
        if text and text != ANOTHER and not (text.isascii() and text.isdigit() and len(text) < 8):
            raise forms.ValidationError("Choose a stake from the list.")
        return text


class ScoreButtons(forms.Widget):
    """A button for each usual score, and one that opens a box for any other."""

    template_name = "encounters/common/_score_buttons.html"
    use_fieldset = True
    scores = [str(score) for score in range(HIGHEST_TAPPED + 1)]

    def value_from_datadict(self, data: Mapping[str, Any], files: object, name: str) -> object:
        return data.get(f"{name}_{ANOTHER}") if data.get(name) == ANOTHER else data.get(name)

    def get_context(self, name: str, value: object, attrs: dict[str, Any] | None) -> dict[str, Any]:
        score = self.format_value(value)
        typed = score if score not in self.scores else None
        return super().get_context(name, value, attrs) | {"scores": self.scores, "typed": typed}


class ScoreField(forms.IntegerField):
    widget = ScoreButtons
    default_error_messages = {
        "required": "Give the score, even if it is 0. A game that was not played is not recorded."
    }

    def __init__(self, label: str = "VP") -> None:
        super().__init__(label=label, min_value=0, max_value=limits.VP)
