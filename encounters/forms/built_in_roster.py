"""Ticking Masters from the built-in roster, and naming who plays them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from campaign import names
from campaign.forms.near_names import AsksWhoIsMeant
from campaign.forms.roster import player_name_field
from campaign.models import Campaign


class Offer(NamedTuple):
    """One Master of the roster, as the page shows them."""

    name: str
    is_ticked: bool
    label_id: str
    # The player's name, and any question about it.
    fields: list[forms.BoundField]


class RosterForm(AsksWhoIsMeant, forms.Form):
    def __init__(self, campaign: Campaign, rows: Iterable[Mapping[str, str]], data: QueryDict | None) -> None:
        super().__init__(data)
        self.factions = {row["name"]: row["faction"] for row in rows}
        self.ticked = [name for name in self.factions if data and name in data.getlist("master")]
        players = campaign.players.all()
        for name in self.factions:
            self.fields[_player_field(name)] = player_name_field("Played by (optional)")
            self.fields[_player_field(name)].widget.attrs["aria-describedby"] = _label_id(name)
            if name in self.ticked:
                self.ask_if_near(_player_field(name), players)

    def clean(self) -> None:
        """The box of a Master who is not ticked is out of sight, so what is left in it must not hold up the form."""
        for name in self.factions.keys() - self.ticked:
            self.errors.pop(_player_field(name), None)

    def players(self) -> dict[str, str]:
        """Each ticked Master's player, by name. Empty for nobody."""
        return {name: self.meant(_player_field(name)) for name in self.ticked}

    def by_faction(self) -> dict[str, list[Offer]]:
        offers: dict[str, list[Offer]] = {}
        for name, faction in self.factions.items():
            own = (_player_field(name), self.question_field(_player_field(name)))
            fields = [self[field] for field in own if field in self.fields]
            offers.setdefault(faction, []).append(Offer(name, name in self.ticked, _label_id(name), fields))
        return offers


def _label_id(master: str) -> str:
    return f"offer-{names.key(master)}"


def _player_field(master: str) -> str:
    return f"player-{names.key(master)}"
