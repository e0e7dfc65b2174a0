"""A club night's details, who is at it, and changes to its tables."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from campaign import dates
from campaign.forms import DateField, PartForm, RowField, Select, offer_rows
from campaign.forms.base import basis_field
from campaign.models import Master, Player
from encounters.ledger.seating import Seating
from encounters.models import Attendance, Night
from encounters.models.nights import LATEST, Seat
from encounters.presenters.night_plan import Candidate, GuestList
from encounters.presenters.night_programme import Guest

NOT_ON_THE_LIST = "Someone whom you ticked is no longer on this list. Check it, and save again."


class NightForm(PartForm):
    date = DateField()

    class Meta:
        model = Night
        fields = ["date", "soulstones", "title", "notes"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["date"].widget.attrs.update(min=dates.EARLIEST, max=LATEST)
        self.fields["soulstones"].widget.attrs.update(min=1)
        self.fields["notes"].widget.attrs.update(rows=4)

    @property
    def has_words(self) -> bool:
        """Whether a title or notes were typed, so that their fold must be open."""
        return bool(self["title"].value() or self["notes"].value())


class PersonRow(NamedTuple):
    """One tick box of the list."""

    token: str
    candidate: Candidate
    is_ticked: bool
    # Only for someone who has more than one Master to choose from.
    master_field: forms.BoundField | None


class AttendanceForm(forms.Form):
    """A tick box for each person who is likely to come, and two lists for anybody else."""

    basis = basis_field()
    here = forms.MultipleChoiceField(required=False, error_messages={"invalid_choice": NOT_ON_THE_LIST})
    other_player = RowField(label="Player", required=False)
    other_master = RowField(label="Master", required=False)

    def __init__(self, data: QueryDict | None, guests: GuestList, here: list[Seat], basis: str = "") -> None:
        super().__init__(data, initial={"basis": basis})
        self.candidates = {_token(each): each for each in guests.candidates(here)}
        present = {seat.person for seat in here}
        ticked = [token for token, each in self.candidates.items() if _seat(each).person in present]
        self.ticked = set(ticked if data is None else data.getlist("here"))
        self.fields["here"].choices = [(token, token) for token in self.candidates]  # type: ignore[attr-defined]
        offer_rows(self, "other_player", guests.players.values())
        offer_rows(self, "other_master", guests.active.values())
        self.masters = {str(master.number): master for master in guests.cast.masters.values()}
        for token, candidate in self.candidates.items():
            choices = [(master.number, master.name) for master in candidate.masters]
            widget = Select({"aria-label": f"{candidate.person}'s Master"}, choices)
            # Not a choice field: a Master that the form offered may since have left this person's list.
            self.fields[f"master-{token}"] = forms.CharField(required=False, widget=widget)

    def tick(self, player: Player) -> None:
        """Shows them as here. One who has no box, as they only share a Master, is named in the lists instead."""
        if tokens := [token for token, each in self.candidates.items() if each.player == player]:
            self.ticked.update(tokens)
        else:
            self.initial["other_player"] = player.number

    @property
    def rows(self) -> list[PersonRow]:
        return [
            PersonRow(
                token, each, token in self.ticked, self[f"master-{token}"] if len(each.masters) > 1 else None
            )
            for token, each in self.candidates.items()
        ]

    @property
    def names_another(self) -> bool:
        return bool(self["other_player"].value() or self["other_master"].value())

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        player, master = data.get("other_player"), data.get("other_master")
        if player and not master and "other_master" not in self.errors:
            self.add_error("other_master", f"Choose the Master that {player} brings.")
        if master and not player and "other_player" not in self.errors:
            self.add_error("other_player", f"Choose who plays {master}.")
        for token in data.get("here", ()):
            number = data.get(f"master-{token}", "?")
            if number and number not in self.masters:
                self.add_error(None, f"Choose {self.candidates[token].person}'s Master from the list.")
        return data

    def seats(self) -> list[Seat]:
        """Who is here. Someone who is named in the two lists brings that Master, even if they are ticked too."""
        data = self.cleaned_data
        seats = [
            _seat(self.candidates[token], self.masters.get(data[f"master-{token}"])) for token in data["here"]
        ]
        if data["other_player"]:
            other = Seat(data["other_master"].pk, data["other_player"].pk)
            seats = [seat for seat in seats if seat != Seat(other.master_id)] + [other]
        return list({seat.person: seat for seat in seats}.values())


def _token(candidate: Candidate) -> str:
    return f"{'p' if candidate.player else 'm'}{candidate.person.number}"


def _seat(candidate: Candidate, master: Master | None = None) -> Seat:
    if candidate.player is None:
        return Seat(candidate.masters[0].pk)
    return Seat((master or candidate.masters[0]).pk, candidate.player.pk)


class TwoPeopleForm(forms.Form):
    """Two of a night's attendees, to swap or to seat together."""

    basis = basis_field()
    first = forms.IntegerField(
        label="One person", widget=Select, error_messages={"required": "Choose someone."}
    )
    second = forms.IntegerField(
        label="The other", widget=Select, error_messages={"required": "Choose someone."}
    )

    def __init__(
        self, data: QueryDict | None, seating: Seating, offered: list[Attendance], name: str
    ) -> None:
        super().__init__(data, auto_id=f"{name}_%s", initial={"basis": seating.basis})
        self.is_offered = len(offered) > 1 or self.is_bound
        choices = sorted(((each.pk, _label(seating, each)) for each in offered), key=lambda each: each[1])
        for field in ("first", "second"):
            self.fields[field].widget.choices = [("", "Choose…"), *choices]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "first" in data and data["first"] == data.get("second"):
            self.add_error("second", "Choose two different people.")
        return data


def _label(seating: Seating, attendee: Attendance) -> str:
    guest, table = Guest.at(seating.cast, attendee.seat), seating.table_to_play(attendee.seat)
    name = f"{guest.player} ({guest.master})" if guest.player else str(guest.master)
    if table:
        return f"{name}, table {table.number}"
    return f"{name}, {'has played' if seating.tables_of(attendee.seat) else 'no table'}"


class DeleteNightForm(forms.Form):
    basis = basis_field()
