"""The steps on a game sheet that need more than one tap. A form's `cleaned_data` completes its step's event."""

from collections.abc import Callable, Sequence

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.forms import NameField
from campaign.refusal import Refusal
from encounters.forms.name_questions import NameQuestions
from encounters.game_sheet.rules.figures import DICE
from encounters.game_sheet.rules.table import Figure, Table
from territories.terms import Ending

Choices = Sequence[tuple[int | str, str]]


def _number(label: str, least: int, most: int = 999, initial: int | None = None) -> forms.Field:
    return forms.IntegerField(label=label, min_value=least, max_value=most, initial=initial)


def _tick(label: str) -> forms.Field:
    return forms.BooleanField(label=label, required=False)


def _pick(
    label: str, choices: Choices, blank: str = "", coerce: Callable[[str], object] = str
) -> forms.Field:
    """`blank` names the choice of none. Without it, one must be chosen."""
    offered = [("", blank), *choices] if blank else choices
    return forms.TypedChoiceField(
        label=label, choices=offered, required=not blank, coerce=coerce, empty_value=None
    )


class StepForm(forms.Form):
    heading: str

    def __init__(self, data: QueryDict | None, table: Table, figure: Figure | None) -> None:
        """`figure` is the one that the step is about, if it is about one."""
        super().__init__(data)
        self.table, self.figure = table, figure
        self.fields = self.make_fields()

    def make_fields(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    @property
    def title(self) -> str:
        return f"{self.heading} {self.figure.name}" if self.figure else self.heading

    def other_figures(self) -> Choices:
        others = (each for each in self.table.figures.values() if each is not self.figure)
        return [(each.number, f"{each.name} ({self.table.camps[each.side].name})") for each in others]

    def terms(self, kind: str, metal: str = "") -> Choices:
        """The kit's statuses or traits, perhaps of one metal only."""
        return [
            (name, name)
            for name, term in self.table.terms.items()
            if term.kind == kind and metal in ("", term.metal)
        ]


class FinishForm(StepForm):
    heading = "Finish the game"
    # None for a reader who may not know the campaign's players.
    name_questions: NameQuestions | None = None

    def make_fields(self) -> dict[str, forms.Field]:
        sides = [(side, camp.name) for side, camp in self.table.camps.items()]
        return {
            **{f"{side}_player": NameField(label=f"Who played {name}") for side, name in sides},
            "soulstones": _number("Size in soulstones", 1, limits.SOULSTONES, initial=50),
            "conceded": forms.ChoiceField(
                label="Conceded by", required=False, choices=[("", "Nobody"), *sides]
            ),
        }

    def clean(self) -> None:
        if self.errors or not self.name_questions:
            return
        fields = [f"{side}_player" for side in self.table.camps]
        try:
            meant = self.name_questions.meant(self.cleaned_data[name] for name in fields)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        if self.name_questions.are_open:
            raise forms.ValidationError("Say who is meant, then press Done again.")
        self.cleaned_data.update(zip(fields, meant, strict=True))


class FigureForm(StepForm):
    heading = "Add a figure"

    def make_fields(self) -> dict[str, forms.Field]:
        metals = dict.fromkeys(term.metal for term in self.table.terms.values() if term.metal)
        return {
            "name": NameField(),
            "health": _number("Health", 1),
            "die": _pick("Die", [(die, f"D{die}") for die in DICE], coerce=int),
            "metal": _pick("Metal", [(metal, metal) for metal in metals], "Unaligned"),
        }


class UseBuffForm(StepForm):
    heading = "Use the buff"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "figure": _pick("On which figure", [("", "Choose…"), *self.other_figures()], coerce=int),
            "unit": _tick("On its whole unit"),
        }


class AttackForm(StepForm):
    heading = "Attack"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "value": _number("The attack's value", 0),
            "by": _pick("Made by", self.other_figures(), "A figure not on the sheet", int),
            "status": _pick("It inflicts", self.terms("status"), "Nothing"),
        }


class HealForm(StepForm):
    heading = "Heal"

    def make_fields(self) -> dict[str, forms.Field]:
        fields = {"value": _number("Heal points", 1)}
        statuses = self.figure.statuses if self.figure else {}
        curable = [(name, name) for name, status in statuses.items() if status.term.ending == Ending.HEAL]
        if len(curable) > 1:
            fields["first"] = forms.MultipleChoiceField(
                label="Remove first, if not the oldest",
                choices=curable,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        return fields


class HurtForm(StepForm):
    heading = "Other damage to"

    def make_fields(self) -> dict[str, forms.Field]:
        return {"value": _number("Damage that is not an attack", 1)}


class StatusForm(StepForm):
    heading = "Give a status to"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "status": _pick("Status", self.terms("status")),
            "value": _number("Its value, if it has one", 1, 99, initial=1),
            "rounds": _number("Rounds, if it ends with a round", 1, 99, initial=1),
            "permanent": _tick("It outlasts every round"),
            "unit": _tick("On the whole unit"),
        }


class TraitForm(StepForm):
    heading = "Set a trait of"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "trait": _pick("Trait", self.terms("trait", self.figure.metal if self.figure else "")),
            "rank": _number("Rank, or 0 to remove it", 0, initial=1),
        }


class JoinForm(StepForm):
    heading = "Join a unit:"

    def make_fields(self) -> dict[str, forms.Field]:
        return {"with": _pick("Whose unit", self.other_figures(), coerce=int)}


STEP_FORMS: dict[str, type[StepForm]] = {
    "finish": FinishForm,
    "figure": FigureForm,
    "use": UseBuffForm,
    "attack": AttackForm,
    "heal": HealForm,
    "hurt": HurtForm,
    "status": StatusForm,
    "trait": TraitForm,
    "join": JoinForm,
}
