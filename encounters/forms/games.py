"""The two ways to report a game: field by field, or as its line."""

import datetime as dt
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from campaign import dates, limits
from campaign.forms import DateField, NameField, ProseField, RowField, Select
from campaign.forms.base import show_values
from campaign.models import Master
from encounters.forms.buttons import ANOTHER, ScoreField, StakeField, border_help
from encounters.forms.name_questions import NameQuestions
from encounters.forms.pickers import Pickers
from encounters.ledger import order
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.ledger.typed import read_line
from encounters.models import Entry
from encounters.presenters.who_plays import WhoPlays
from encounters.rules.notation import EXAMPLE
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import SIDES


class ReportForm(forms.Form):
    date = DateField(label="Date played")

    def __init__(
        self, cast: Cast, data: QueryDict | None, initial: Mapping[str, object], entry: Entry | None = None
    ) -> None:
        """`entry` is the game that is being amended."""
        super().__init__(data, initial=dict(initial))
        self.cast, self.entry = cast, entry
        self.fields["date"].widget.attrs.update(min=dates.EARLIEST, max=cast.campaign.today())
        self.name_questions = NameQuestions(cast, self.data)

    def game(self) -> Dated:
        """With each player that was asked about as the answer has it."""
        return self.name_questions.as_meant(self.game_as_typed())

    def game_as_typed(self) -> Dated:
        raise NotImplementedError


class LineForm(ReportForm):
    line = forms.CharField(
        label="Report",
        help_text=f"Like this: {EXAMPLE}",
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    # "Record another" passes on the size of the game before, for a line that gives none.
    soulstones = forms.IntegerField(required=False, widget=forms.HiddenInput)
    field_order = ["line", "date"]

    def game_as_typed(self) -> Dated:
        data = self.cleaned_data
        return read_line(self.cast, data["line"], data["date"], data["soulstones"])


class SideFields(NamedTuple):
    letter: str
    # Whose land is offered, on which day and along which border. A script replaces the stakes only when this changes.
    offered: str
    master: forms.BoundField
    player: forms.BoundField
    stake: forms.BoundField
    # The stake's number, typed, when it is not in the list.
    other: forms.BoundField
    vp: forms.BoundField


class GameForm(ReportForm):
    # A Master or a player may be left for the form to fill in, so the browser must not insist on them.
    use_required_attribute = False
    RARE_FIELDS = ("date", "soulstones", "conceded", "notes")

    soulstones = forms.IntegerField(label="Size in soulstones", min_value=1, max_value=limits.SOULSTONES)
    conceded = forms.ChoiceField(
        label="Conceded by",
        required=False,
        choices=[("", "Nobody"), ("a", "The first side"), ("b", "The second side")],
    )
    notes = ProseField(required=False, widget=forms.Textarea({"rows": 2}))

    def __init__(
        self, cast: Cast, data: QueryDict | None, initial: Mapping[str, object], entry: Entry | None = None
    ) -> None:
        super().__init__(cast, data, initial, entry)
        for letter in SIDES:
            master = RowField(label="Master")
            master.offer(cast.masters.values())
            self.fields[f"{letter}_master"] = master
            self.fields[f"{letter}_player"] = NameField(
                label="Player", widget=forms.TextInput({"list": "players", "autocomplete": "off"})
            )
            self.fields[f"{letter}_stake"] = StakeField(label="Stake", required=False)
            self.fields[f"{letter}_other"] = forms.IntegerField(
                label="Its number", required=False, min_value=0, max_value=limits.TERRITORY_NUMBER
            )
            self.fields[f"{letter}_vp"] = ScoreField()
        for letter in SIDES:
            self._fill_in(letter)

    def _fill_in(self, letter: str) -> None:
        """Gives a side that has only its Master their player, and one that has only its player their Master."""
        master_field, player_field = f"{letter}_master", f"{letter}_player"
        sent = self.data if self.is_bound else self.initial
        if bool(sent.get(master_field)) == bool(sent.get(player_field)):
            return
        if isinstance(chosen := self._as_shown(master_field), Master):
            if player := self.who_plays.players.get(chosen):
                self._show_as_filled(player_field, player.name)
            return
        player = self.cast.player_named(str(sent.get(player_field) or ""))
        if player and (master := self.who_plays.masters.get(player)):
            self._show_as_filled(master_field, master.number)

    def _show_as_filled(self, name: str, value: object) -> None:
        self._show(**{name: value})
        self.fields[name].widget.attrs["data-filled"] = ""

    @staticmethod
    def values(cast: Cast, game: Dated) -> dict[str, object]:
        """A game as this form's fields."""
        report = game.report
        found: dict[str, object] = {
            "date": str(game.date),
            "soulstones": report.soulstones,
            "conceded": report.conceded,
            "notes": report.notes,
        }
        for letter, side in zip(SIDES, (report.a, report.b), strict=True):
            found |= {
                f"{letter}_master": cast.masters[side.master].number,
                f"{letter}_player": side.player,
                f"{letter}_stake": "" if side.stake is None else str(side.stake),
                f"{letter}_vp": side.vp,
            }
        return found

    def clean(self) -> None:
        data = self.cleaned_data
        for letter in SIDES:
            # A number that was typed badly is not in `data` at all, and has an error of its own.
            if data.get(f"{letter}_stake") == ANOTHER and data.get(f"{letter}_other", 0) is None:
                self.add_error(f"{letter}_other", "Give the number of the territory that was staked.")

    def game_as_typed(self) -> Dated:
        data = self.cleaned_data
        report = Report(self._side("a"), self._side("b"), data["soulstones"], data["conceded"], data["notes"])
        return Dated(data["date"], report)

    def _side(self, letter: str) -> ReportedSide:
        data = self.cleaned_data
        chosen = data[f"{letter}_stake"]
        number = data[f"{letter}_other"] if chosen == ANOTHER else chosen
        stake = None if number == "" else int(number)
        return ReportedSide(
            data[f"{letter}_master"].pk, data[f"{letter}_player"], stake, data[f"{letter}_vp"]
        )

    @cached_property
    def day(self) -> dt.date:
        """The date as it is shown, or today if that is no date."""
        date = self._as_shown("date")
        return date if isinstance(date, dt.date) else self.cast.campaign.today()

    @cached_property
    def pickers(self) -> Pickers:
        return Pickers(self.cast, self.day, self.entry)

    @cached_property
    def who_plays(self) -> WhoPlays:
        is_past = self.day < self.cast.campaign.today()
        return WhoPlays(self.cast, order.day_end(self.day) if is_past else None)

    def sides(self) -> list[SideFields]:
        """Each side's fields, for the template. Their lists are filled only now, since saving needs none."""
        chosen = {letter: self.pickers.master_or_none(self._as_shown(f"{letter}_master")) for letter in SIDES}
        masters = self.pickers.masters(keeping=list(chosen.values()))
        sides = []
        for letter, master in chosen.items():
            opponent = chosen["b" if letter == "a" else "a"] if self.pickers.replay.rules.borders else None
            self.fields[f"{letter}_master"].widget.choices = masters
            self._offer_stakes(letter, master, opponent)
            fields = (self[f"{letter}_{name}"] for name in ("master", "player", "stake", "other", "vp"))
            offered = f"{master.number if master else ''} {self.day}"
            sides.append(SideFields(letter, f"{offered} {opponent.number}" if opponent else offered, *fields))
        return sides

    def _offer_stakes(self, letter: str, master: Master | None, opponent: Master | None) -> None:
        """The Master's stakes as buttons. Until one is chosen it is a list of everyone's, which needs no script."""
        field = self.fields[f"{letter}_stake"]
        if master:
            field.widget.choices = self.pickers.stakes(master, opponent)
            self[f"{letter}_stake"].help_text = (
                border_help(self.pickers.offer(master, opponent)) if opponent else ""
            )
        else:
            field.widget = Select(choices=self.pickers.everyones_stakes())
        stake = str(self._as_shown(f"{letter}_stake") or "")
        if stake not in ("", ANOTHER) and int(stake) not in self.pickers.stakeable(master, opponent):
            self._show(**{f"{letter}_stake": ANOTHER, f"{letter}_other": stake})

    def has_anything_rare(self) -> bool:
        """Whether a folded field has an error, or a value other than the one that a new form starts with."""
        usual = (self.cast.campaign.today(), self.pickers.usual_size, "", "")
        shown = tuple(self._as_shown(name) for name in self.RARE_FIELDS)
        return shown != usual or any(self[name].errors for name in self.RARE_FIELDS)

    def _as_shown(self, name: str) -> object:
        """What a field would clean to as it is shown, whether or not the form is bound. None if it is invalid."""
        field = self.fields[name]
        try:
            return field.clean(self[name].data if self.is_bound else self.get_initial_for_field(field, name))
        except forms.ValidationError:
            return None

    def _show(self, **values: object) -> None:
        if self.is_bound:
            show_values(self, **values)
        else:
            self.initial = {**self.initial, **values}
