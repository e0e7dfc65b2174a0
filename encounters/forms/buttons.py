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
from encounters.presenters.offers import MOST_PRIZE_BUTTONS, PRIZE, Offer, stake_in
from encounters.rules.values import Board, HouseRules

# The value of the button that opens a box to type in.
ANOTHER = "other"
# No game of Malifaux scores more. A higher score can still be typed.
HIGHEST_TAPPED = 10


@dataclass(frozen=True)
class StakeLabel:
    title: str
    # What staking it gives.
    note: str = ""
    is_prize: bool = False

    def __str__(self) -> str:
        return f"{self.title} — {self.note}" if self.note else self.title


StakeChoice = tuple[str, StakeLabel]
LANDLESS: StakeChoice = ("", StakeLabel("Landless", "no stake"))


def land_choices(cast: Cast, board: Board, master: Master) -> list[StakeChoice]:
    """The Master's territories, by number."""
    land = board.land_of(master.pk) if board.held[master.pk] else []
    return [_land_choice(cast, board, number) for number in land]


def _land_choice(cast: Cast, board: Board, number: int, is_last_stand: bool = False) -> StakeChoice:
    territory = cast.territories[number]
    buff = textwrap.shorten(territory.buff[:200], 80, placeholder="…")
    note = "salted, no buff" if board.holdings[number].salted else buff
    if is_last_stand:
        note = f"Last stand · {note}" if note else "Last stand"
    return str(number), StakeLabel(str(territory), note)


def prize_choice(cast: Cast, board: Board, number: int) -> StakeChoice:
    note = "salted" if board.holdings[number].salted else ""
    return str(number), StakeLabel(str(cast.territories[number]), note, is_prize=True)


def offered_stakes(offer: Offer) -> list[StakeChoice]:
    """All that the Master may stake: their land, nothing, and prizes. The value of staking nothing is empty."""
    cast, board, allowed = offer.cast, offer.board, offer.choices
    if not allowed.territories:
        return [LANDLESS]
    return [
        *(_land_choice(cast, board, number, offer.is_last_stand(number)) for number in allowed.land),
        *([("", StakeLabel("No stake", "" if allowed.land else "landless"))] if allowed.nothing else []),
        *(prize_choice(cast, board, number) for number in allowed.prizes),
    ]


def border_help(offer: Offer) -> str:
    """Says why some of the Master's land has no button. Empty if all of it has."""
    return f"Own land must be on the border with {offer.opponent}." if offer.is_narrowed else ""


def stake_choices(cast: Cast, board: Board, master: Master, staking_optional: bool) -> list[StakeChoice]:
    """`offered_stakes` under rules that have no prizes, borders or last stand."""
    return offered_stakes(Offer(cast, board, HouseRules(staking_optional=staking_optional), master))


class StakeButtons(forms.Widget):
    """A button for each of its `choices`, such as `offered_stakes` gives. Many prizes are a list instead."""

    template_name = "encounters/common/_stake_buttons.html"
    use_fieldset = True
    choices: list[StakeChoice] = []

    def value_from_datadict(self, data: Mapping[str, Any], files: object, name: str) -> object:
        return stake_in(data, name)

    def get_context(self, name: str, value: object, attrs: dict[str, Any] | None) -> dict[str, Any]:
        chosen = None if value is None else str(value)
        # Someone who is landless has nothing to choose.
        if not chosen and LANDLESS in self.choices:
            chosen = ""
        prizes = {number: label for number, label in self.choices if label.is_prize}
        return super().get_context(name, value, attrs) | {
            "choices": [choice for choice in self.choices if choice[0] not in prizes],
            "chosen": chosen,
            "prizes": prizes.items(),
            "lists_prizes": len(prizes) > MOST_PRIZE_BUTTONS,
            "names_a_prize": chosen == PRIZE or chosen in prizes,
        }


class StakeField(forms.CharField):
    """Offers the stakes that are held, but passes any number on: the rules say better what is wrong with it."""

    widget = StakeButtons

    def clean(self, value: object) -> str:
        text = super().clean(value)
        if text == PRIZE:
            raise forms.ValidationError("Choose which prize.")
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
