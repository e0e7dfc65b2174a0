"""The two ways to report a game: field by field, or as its line."""

import datetime as dt
import textwrap
from collections import defaultdict
from typing import Any

from django import forms

from campaign import dates, limits
from campaign.forms import DateField, NameField, ProseField, RowField, Select
from encounters.ledger import order, state
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.ledger.typed import read_line
from encounters.models import Entry
from encounters.rules.notation import EXAMPLE
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import SIDES, Board

ANOTHER = "other"
# Longer lists of Masters open with those who played in the last few games.
SHORT_LIST = 15
LATELY = 12


class ReportForm(forms.Form):
    date = DateField(label="Date played")

    def __init__(self, cast: Cast, data: Any, initial: dict[str, Any], entry: Entry | None = None) -> None:
        super().__init__(data, initial=initial)
        self.cast, self.entry = cast, entry
        self.fields["date"].widget.attrs.update(min=dates.EARLIEST, max=cast.campaign.today())

    def game(self) -> Dated:
        raise NotImplementedError


class LineForm(ReportForm):
    line = forms.CharField(
        label="Report",
        help_text=f"Like this: {EXAMPLE}",
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    # The size of the game before, for "Record another".
    soulstones = forms.IntegerField(required=False, widget=forms.HiddenInput)
    field_order = ["line", "date"]

    def game(self) -> Dated:
        data = self.cleaned_data
        return read_line(self.cast, data["line"], data["date"], data["soulstones"])


class StakeField(forms.CharField):
    """Offers the stakes that are held, but passes any number on: the rules say better what is wrong with it."""

    widget = Select

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        if text and text != ANOTHER and not (text.isascii() and text.isdigit() and len(text) < 8):
            raise forms.ValidationError("Choose a stake from the list.")
        return text


class GameForm(ReportForm):
    soulstones = forms.IntegerField(label="Size in soulstones", min_value=1, max_value=limits.SOULSTONES)
    conceded = forms.ChoiceField(
        label="Conceded by",
        required=False,
        choices=[("", "Nobody"), ("a", "The first side"), ("b", "The second side")],
    )
    notes = ProseField(required=False, widget=forms.Textarea({"rows": 2}))

    def __init__(self, cast: Cast, data: Any, initial: dict[str, Any], entry: Entry | None = None) -> None:
        super().__init__(cast, data, initial, entry)
        for letter in SIDES:
            master = RowField(label="Master")
            master.offer(cast.masters.values())
            self.fields |= {
                f"{letter}_master": master,
                f"{letter}_player": NameField(
                    label="Player", widget=forms.TextInput({"list": "players", "autocomplete": "off"})
                ),
                f"{letter}_stake": StakeField(label="Stake", required=False),
                f"{letter}_other": forms.IntegerField(
                    label="Its number", required=False, min_value=0, max_value=limits.TERRITORY_NUMBER
                ),
                f"{letter}_vp": forms.IntegerField(
                    label="VP",
                    min_value=0,
                    max_value=limits.VP,
                    error_messages={
                        "required": "Give the score, even if it is 0. A game that was not played is not recorded."
                    },
                ),
            }

    @staticmethod
    def values(cast: Cast, game: Dated) -> dict[str, Any]:
        report = game.report
        found = {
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
        for letter in SIDES:
            if (
                self.cleaned_data.get(f"{letter}_stake") == ANOTHER
                and self.cleaned_data.get(f"{letter}_other", 0) is None
            ):
                self.add_error(f"{letter}_other", "Give the number of the territory that was staked.")

    def game(self) -> Dated:
        data = self.cleaned_data
        sides = []
        for letter in SIDES:
            stake = data[f"{letter}_stake"]
            stake = data[f"{letter}_other"] if stake == ANOTHER else int(stake) if stake else None
            sides.append(
                ReportedSide(
                    data[f"{letter}_master"].pk, data[f"{letter}_player"], stake, data[f"{letter}_vp"]
                )
            )
        return Dated(
            data["date"], Report(sides[0], sides[1], data["soulstones"], data["conceded"], data["notes"])
        )

    def sides(self) -> list[dict[str, forms.BoundField]]:
        """Each side's fields, for the template. The pickers are filled only now, since saving needs none."""
        date = self._shown("date") or self.cast.campaign.today()
        position = self.entry.position if self.entry and self.entry.date == date else order.day_end(date)
        replay = state.replay_before(self.cast, position)
        lately = (
            state.games(self.cast.campaign)
            .reverse()
            .values_list("a_master", "b_master", "a_player", "b_player")
        )
        recent = list(lately[:LATELY])
        players = dict.fromkeys([*(pk for row in recent for pk in row[2:]), *self.cast.players])
        self.player_names = [self.cast.players[pk].name for pk in players]
        masters = self._masters(date, {pk for row in recent for pk in row[:2]})
        for letter in SIDES:
            self.fields[f"{letter}_master"].widget.choices = masters
            self._offer_stakes(letter, replay.board, replay.rules.staking_optional, date)
        return [
            {name: self[f"{s}_{name}"] for name in ("master", "player", "stake", "other", "vp")}
            for s in SIDES
        ]

    def _shown(self, name: str) -> Any:
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None

    def _masters(self, date: dt.date, lately: set[int]) -> list[Any]:
        chosen = [self._shown(f"{letter}_master") for letter in SIDES]
        active = [
            m for m in self.cast.masters.values() if not m.retired_on or date < m.retired_on or m in chosen
        ]
        if len(active) <= SHORT_LIST or not lately:
            return [("", "Choose…"), *((m.number, m.name) for m in active)]
        groups = (("Played lately", True), ("Other Masters", False))
        return [
            ("", "Choose…"),
            *(
                (title, [(m.number, m.name) for m in active if (m.pk in lately) == wanted])
                for title, wanted in groups
            ),
        ]

    def _offer_stakes(self, letter: str, board: Board, optional: bool, date: dt.date) -> None:
        master, stake = self._shown(f"{letter}_master"), self._shown(f"{letter}_stake")
        by_holder: dict[Any, list[tuple[str, str]]] = defaultdict(list)
        for number, (holder, salted) in sorted(board.holdings.items()):
            if holder and (not master or holder == master.pk):
                land = self.cast.territories[number]
                buff = "salted, no buff" if salted else textwrap.shorten(land.buff[:200], 80, placeholder="…")
                by_holder[holder].append((str(number), f"{land} — {buff}" if buff else str(land)))
        offered = {value for options in by_holder.values() for value, _ in options}
        choices: list[Any] = [
            (name, by_holder[pk]) for pk, name in self.cast.names.items() if pk in by_holder
        ]
        nothing = "No stake" if optional else "Choose…"
        if master:
            choices, nothing = by_holder[master.pk], nothing if offered else "Landless: no stake"
        widget = self.fields[f"{letter}_stake"].widget
        widget.choices = [("", nothing), *choices, (ANOTHER, "Another territory…")]
        widget.attrs["data-offered"] = f"{master.number if master else ''} {date}"
        if stake and stake != ANOTHER and stake not in offered:
            shown = {f"{letter}_stake": ANOTHER, f"{letter}_other": stake}
            if self.is_bound:
                self.data = dict(self.data.items()) | shown
            else:
                self.initial = {**self.initial, **shown}
                vars(self[f"{letter}_stake"]).pop("initial", None)
