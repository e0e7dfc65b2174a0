"""Adding a player to a campaign that is under way."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import DateField, NameField, ProseField, Select
from encounters.forms.name_questions import NameQuestions
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.ledger.line_up import player_of_each_master
from encounters.services.late_player import Foothold, IfTaken, KnownMaster

TYPED = "typed"
# What starts the value of a Master from the built-in list. One of the campaign's is known by their number.
BUILT_IN = "built-in:"
# `roster.css` shows the question about sharing while a Master under this heading is chosen.
TAKEN = "Already played"
FOOTHOLD_REASON = "A foothold for a late arrival"

Choices = list[tuple[object, Any]]


class LatePlayerForm(forms.Form):
    name = NameField(label="Their name", widget=forms.TextInput({"autocomplete": "off"}))
    master = forms.ChoiceField(
        label="Their Master",
        widget=Select,
        error_messages={"invalid_choice": "The campaign's Masters have changed. Choose again."},
    )
    master_name = NameField(label="The Master's name", required=False)
    if_taken = forms.ChoiceField(
        label="Someone already plays that Master",
        required=False,
        widget=forms.RadioSelect,
        choices=[
            (IfTaken.SEPARATE, "Start a separate crew, with land of its own"),
            (IfTaken.SHARE, "Share the Master and their land"),
            (IfTaken.TAKE_OVER, "Take the Master over"),
        ],
    )
    crew_name = NameField(
        label="The crew's name",
        required=False,
        help_text="Leave it empty for the Master's name with II after it.",
    )
    territory = forms.TypedChoiceField(
        label="A foothold",
        required=False,
        coerce=int,
        empty_value=None,
        widget=Select,
        help_text="Optional. It is granted by decree.",
        error_messages={"invalid_choice": "Choose one from the list."},
    )
    date = DateField(label="Granted on", required=False)
    notes = ProseField(label="Reason", required=False, help_text="Players see it in the history.")

    def __init__(self, cast: Cast, built_in: Iterable[Mapping[str, str]], data: QueryDict | None) -> None:
        super().__init__(data, initial={"date": cast.campaign.today(), "notes": FOOTHOLD_REASON})
        self.cast = cast
        self.name_questions = NameQuestions(cast, self.data)
        self.masters = {
            str(master.number): master for master in cast.masters.values() if not master.retired_on
        }
        self.board = state.board_before(cast, None)
        if self.board.held[None] and state.rules_before(cast.campaign, None).allows_prizes:
            self.fields["territory"].help_text += " Without one, they can play for unclaimed land as a prize."
        for name, choices in (
            ("master", self._master_choices(built_in)),
            ("territory", self._land_choices()),
        ):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [(value, label) for value, label in choices if label]

    def _master_choices(self, built_in: Iterable[Mapping[str, str]]) -> Choices:
        players = player_of_each_master(self.cast)
        free, taken = [], []
        for number, master in self.masters.items():
            if player := self.cast.players.get(players.get(master.pk)):
                taken.append((number, f"{master} · {player}"))
            else:
                free.append((number, master.name))
        new = [(BUILT_IN + name, name) for name in sorted(row["name"] for row in built_in)]
        return [
            ("", "Choose…"),
            ("Free", free),
            (TAKEN, taken),
            ("New to the campaign", [(TYPED, "Type a name…"), *new]),
        ]

    def _land_choices(self) -> Choices:
        """Unclaimed land, and then that of each Master, from the one who holds most."""
        land: dict[int | None, list[tuple[int, str]]] = {None: []}
        for number, holding in sorted(self.board.holdings.items()):
            land.setdefault(holding.holder, []).append((number, str(self.cast.territories[number])))
        unclaimed = land.pop(None)
        held = sorted(land.items(), key=lambda each: -len(each[1]))
        return [
            ("", "None"),
            ("Unclaimed", unclaimed),
            *((f"From {self.cast.names.get(holder)}", places) for holder, places in held),
        ]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("master") == TYPED and data.get("master_name") == "":
            self.add_error("master_name", "Type the Master's name.")

    def player(self) -> str:
        return self.name_questions.meant([self.cleaned_data["name"]])[0]

    def chosen_master(self) -> KnownMaster | str:
        data = self.cleaned_data
        if master := self.masters.get(data["master"]):
            return KnownMaster(
                master.pk, IfTaken(data["if_taken"]) if data["if_taken"] else None, data["crew_name"]
            )
        return data["master_name"] if data["master"] == TYPED else data["master"].removeprefix(BUILT_IN)

    def foothold(self) -> Foothold | None:
        data = self.cleaned_data
        if data["territory"] is None:
            return None
        return Foothold(
            data["territory"], data["date"] or self.cast.campaign.today(), data["notes"] or FOOTHOLD_REASON
        )
