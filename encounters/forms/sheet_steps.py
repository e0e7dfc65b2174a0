"""The steps on a sheet that need more than one tap."""

from typing import Any

from django import forms

from campaign import limits
from campaign.forms import NameField
from encounters.game_sheet.rules.figures import DICE
from encounters.game_sheet.rules.table import Figure, Table
from territories.terms import Ending

TITLES = {
    "finish": "Finish the game",
    "figure": "Add a figure",
    "use": "Use the buff",
    "attack": "Attack",
    "heal": "Heal",
    "hurt": "Other damage to",
    "status": "Give a status to",
    "trait": "Set a trait of",
    "join": "Join a unit:",
}


def form_for(step: str, table: Table, figure: Figure | None, data: Any) -> forms.Form:
    def number(label: str, least: int, most: int = 999, **options: Any) -> forms.Field:
        return forms.IntegerField(label=label, min_value=least, max_value=most, **options)

    def tick(label: str) -> forms.Field:
        return forms.BooleanField(label=label, required=False)

    def pick(label: str, choices: list[Any], blank: str = "", coerce: Any = str) -> forms.Field:
        choices = [("", blank), *choices] if blank else choices
        return forms.TypedChoiceField(
            label=label, choices=choices, required=not blank, coerce=coerce, empty_value=None
        )

    def terms(kind: str, metal: str = "") -> list[tuple[str, str]]:
        return [
            (name, name)
            for name, term in table.terms.items()
            if term.kind == kind and metal in ("", term.metal)
        ]

    others = [
        (each.number, f"{each.name} ({table.camps[each.side].name})")
        for each in table.figures.values()
        if each is not figure
    ]
    sides = [(side, camp.name) for side, camp in table.camps.items()]
    curable = [
        (name, name)
        for name, status in (figure.statuses if figure else {}).items()
        if status.term.ending == Ending.HEAL
    ]
    metals = [(metal, metal) for metal in dict.fromkeys(term.metal for term in table.terms.values()) if metal]
    fields = {
        "finish": lambda: {
            **{f"{side}_player": NameField(label=f"Who played {name}") for side, name in sides},
            "soulstones": number("Size in soulstones", 1, limits.SOULSTONES, initial=50),
            "conceded": forms.ChoiceField(
                label="Conceded by", required=False, choices=[("", "Nobody"), *sides]
            ),
        },
        "figure": lambda: {
            "name": NameField(),
            "health": number("Health", 1),
            "die": pick("Die", [(die, f"D{die}") for die in DICE], coerce=int),
            "metal": pick("Metal", metals, "Unaligned"),
        },
        "use": lambda: {
            "figure": pick("On which figure", [("", "Choose…"), *others], coerce=int),
            "unit": tick("On its whole unit"),
        },
        "attack": lambda: {
            "value": number("The attack's value", 0),
            "by": pick("Made by", others, "A figure not on the sheet", int),
            "status": pick("It inflicts", terms("status"), "Nothing"),
        },
        "heal": lambda: (
            {"value": number("Heal points", 1)}
            | (
                {
                    "first": forms.MultipleChoiceField(
                        label="Remove first, if not the oldest",
                        choices=curable,
                        required=False,
                        widget=forms.CheckboxSelectMultiple,
                    )
                }
                if curable[1:]
                else {}
            )
        ),
        "hurt": lambda: {"value": number("Damage that is not an attack", 1)},
        "status": lambda: {
            "status": pick("Status", terms("status")),
            "value": number("Its value, if it has one", 1, 99, initial=1),
            "rounds": number("Rounds, if it ends with a round", 1, 99, initial=1),
            "permanent": tick("It outlasts every round"),
            "unit": tick("On the whole unit"),
        },
        "trait": lambda: {
            "trait": pick("Trait", terms("trait", figure.metal if figure else "")),
            "rank": number("Rank, or 0 to remove it", 0, initial=1),
        },
        "join": lambda: {"with": pick("Whose unit", others, coerce=int)},
    }
    form = forms.Form(data)
    form.fields = fields[step]()
    return form
