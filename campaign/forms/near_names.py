"""Asking who is meant by a typed name that is nearly a known player's, on a form that has no live preview."""

from collections.abc import Iterable

from django import forms

from campaign import names
from campaign.models import Player
from campaign.near_names import near_players


class _Answers(forms.RadioSelect):
    def use_required_attribute(self, initial: object) -> bool:
        """Retyping the name is an answer too, so the browser must not insist on a choice."""
        return False


class AsksWhoIsMeant(forms.BaseForm):
    """A form that can put a question under a field in which a player's name is typed."""

    known_answer = "I meant {}"
    new_answer = "{} is a new player"

    def ask_if_near(self, field: str, players: Iterable[Player]) -> None:
        """Call from `__init__`. The form is not valid until the question, if there is one, is answered."""
        typed = self._typed(field)
        if not typed or not (near := near_players(typed, players)):
            return
        question, order = self.question_field(field), list(self.fields)
        self.fields[question] = forms.ChoiceField(
            label=f"Who is {typed}?",
            widget=_Answers,
            choices=[
                *((player.name, self.known_answer.format(player)) for player in near),
                (typed, self.new_answer.format(typed)),
            ],
            error_messages=dict.fromkeys(
                ("required", "invalid_choice"),
                "Nothing is stored yet. Say who is meant, then press the button again.",
            ),
        )
        order.insert(order.index(field) + 1, question)
        self.order_fields(order)

    def question_field(self, field: str) -> str:
        """It holds the typed name, so that an answer does not outlive its question."""
        return f"{field}-meant-{names.key(self._typed(field))}"

    def meant(self, field: str) -> str:
        """In a valid form, the name to use for the one that was typed."""
        return self.cleaned_data.get(self.question_field(field)) or self.cleaned_data[field]

    def _typed(self, field: str) -> str:
        try:
            return self.fields[field].clean(self.data.get(field))
        except forms.ValidationError:
            return ""  # The field itself says what is wrong.
