"""One table's result. The night and the table give all but the stakes and the score."""

from collections.abc import Mapping
from typing import NamedTuple

from django import forms
from django.utils.http import urlencode

from campaign import limits
from campaign.forms import NameField, ProseField
from campaign.models import Master, Player
from encounters.forms.buttons import ANOTHER, LANDLESS, ScoreField, StakeField, border_help, offered_stakes
from encounters.forms.name_questions import NameQuestions
from encounters.ledger.record import Dated
from encounters.models import NightTable
from encounters.models.nights import Seat
from encounters.presenters.night_results import NightResults, basis_of
from encounters.presenters.offers import Offer
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import SIDES
from encounters.services.night_results import TableResult


def has_score(sent: Mapping[str, object], table_number: int) -> bool:
    """Whether that table's result has been begun. Stakes alone may be the agreed ones, untouched."""
    return any(sent.get(f"t{table_number}-{name}") for name in ("a_vp", "b_vp", "conceded"))


class SeatFields(NamedTuple):
    master: Master
    # Who is seated there, if that is known. `typed_player` then names a stand-in.
    player: Player | None
    typed_player: forms.BoundField
    stake: forms.BoundField
    vp: forms.BoundField


class TableForm(forms.Form):
    # One page holds every table's form, and most of them are sent unfinished.
    use_required_attribute = False

    soulstones = forms.IntegerField(
        label="Another size", required=False, min_value=1, max_value=limits.SOULSTONES
    )
    notes = ProseField(required=False, widget=forms.Textarea({"rows": 2}))

    def __init__(
        self, results: NightResults, table: NightTable, sent: Mapping[str, object], *, is_checked: bool
    ) -> None:
        """It shows what was `sent` for this table, but finds fault with that only if it `is_checked`."""
        prefix = f"t{table.number}"
        self.results, self.table, self.cast = results, table, results.cast
        self.basis = basis_of(table)
        own = {name: str(value) for name, value in sent.items() if name.startswith(f"{prefix}-")}
        self.is_begun = has_score(sent, table.number)
        self.is_for_other_people = own.get(f"{prefix}-basis", self.basis) != self.basis
        self.sent = {} if self.is_for_other_people else own
        super().__init__(self.sent if is_checked and not self.is_for_other_people else None, prefix=prefix)
        self.name_questions = NameQuestions(self.cast, self.sent, f"{prefix}-")
        self.seats = dict(zip(SIDES, table.seats, strict=True))
        for letter, seat in self.seats.items():
            self._add_side(letter, seat)
        masters = [(letter, self.cast.names[seat.master_id]) for letter, seat in self.seats.items()]
        self.fields["conceded"] = forms.ChoiceField(
            label="Conceded by", required=False, choices=[("", "Nobody"), *masters]
        )
        self.initial.update(
            {name: value for name in self.fields if (value := self._sent_for(name)) is not None}
        )

    def _add_side(self, letter: str, seat: Seat) -> None:
        master, player = self.cast.masters[seat.master_id], self.cast.players.get(seat.player_id)
        self.fields[f"{letter}_player"] = NameField(
            label=f"In place of {player}" if player else "Player",
            required=not player,
            widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
            error_messages={"required": f"Say who played {master}."},
        )
        opponent = self.cast.masters[self.seats["b" if letter == "a" else "a"].master_id]
        offer = Offer(self.cast, self.results.replay.board, self.results.replay.rules, master, opponent)
        stake = StakeField(label="Stake", required=False, help_text=border_help(offer))
        self.fields[f"{letter}_stake"] = stake
        stake.widget.choices = offered_stakes(offer)
        if (agreed := self.cast.numbers[seat.stake_id]) in offer.choices.territories:
            self.initial[f"{letter}_stake"] = str(agreed)
        elif agreed is not None:
            why_not = offer.why_not(agreed) or f"{master} no longer holds it"
            stake.help_text = f"#{agreed} was agreed, but {why_not}."
        self.fields[f"{letter}_vp"] = ScoreField()

    def _sent_for(self, name: str) -> object:
        return self.fields[name].widget.value_from_datadict(self.sent, {}, self.add_prefix(name))

    def clean(self) -> None:
        for letter, seat in self.seats.items():
            name = f"{letter}_stake"
            if self.cleaned_data.get(name) == ANOTHER:
                self.add_error(name, "Choose a stake from the list.")
            elif self._sent_for(name) is None and LANDLESS not in self.fields[name].widget.choices:
                # Staking nothing may be allowed, but it must be tapped: here no receipt need be seen first.
                self.add_error(name, f"Choose what {self.cast.names[seat.master_id]} staked.")

    @property
    def missing_stakes(self) -> list[str]:
        """What is still to be tapped once both scores are. A live preview would otherwise say nothing."""
        if not self.is_bound or any(f"{letter}_vp" in self.errors for letter in SIDES):
            return []
        return [str(error) for letter in SIDES for error in self[f"{letter}_stake"].errors]

    def game(self) -> Dated:
        data, night = self.cleaned_data, self.results.night
        a, b = (self._side(letter) for letter in SIDES)
        report = Report(a, b, data["soulstones"] or night.soulstones, data["conceded"], data["notes"])
        return self.name_questions.as_meant(Dated(night.date, report))

    def _side(self, letter: str) -> ReportedSide:
        data, seat = self.cleaned_data, self.seats[letter]
        player = data[f"{letter}_player"] or self.cast.players[seat.player_id or 0].name
        stake = int(data[f"{letter}_stake"]) if data[f"{letter}_stake"] else None
        return ReportedSide(seat.master_id, player, stake, data[f"{letter}_vp"])

    def result(self) -> TableResult:
        game = self.game()
        # A new player is never stored unseen, so holding back `seen` makes the question compulsory.
        seen = "" if self.name_questions.are_open else self.sent.get(self.add_prefix("seen"), "")
        return TableResult(self.table.number, game, self.basis, seen, self.is_rematch)

    @property
    def is_rematch(self) -> bool:
        return self.add_prefix("rematch") in self.sent

    @property
    def taps(self) -> dict[str, str]:
        """What was entered, as a query that fills this form in again. Empty if that is nothing."""
        # An empty stake is the choice of none.
        kept = {name: value for name, value in self.sent.items() if value or name.endswith("_stake")}
        kept.pop(self.add_prefix("seen"), None)
        return kept if kept.keys() - {self.add_prefix("basis")} else {}

    def sides(self) -> list[SeatFields]:
        return [
            SeatFields(
                self.cast.masters[seat.master_id],
                self.cast.players.get(seat.player_id),
                *(self[f"{letter}_{name}"] for name in ("player", "stake", "vp")),
            )
            for letter, seat in self.seats.items()
        ]

    def has_anything_rare(self) -> bool:
        """Whether a folded field holds a value or an error."""
        stand_ins = [side.typed_player for side in self.sides() if side.player]
        folded = [self["conceded"], self["soulstones"], self["notes"], *stand_ins]
        return any(field.value() or field.errors for field in folded)

    def full_form_address(self) -> str:
        """The record form with this table filled in, for another Master or a game that must wait."""
        night = self.results.night
        values: dict[str, object] = {"date": night.date, "soulstones": night.soulstones}
        for letter, side in zip(SIDES, self.sides(), strict=True):
            values |= {f"{letter}_master": side.master.number, f"{letter}_player": side.player or ""}
        values |= {name: self[name].value() for name in self.fields if self[name].value()}
        return f"{self.cast.campaign.url('record')}?{urlencode({name: str(value) for name, value in values.items()})}"
