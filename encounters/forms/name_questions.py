"""Asking who is meant by a typed name that is nearly a known player's, before a new player is made."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from campaign import names
from campaign.near_names import near_players
from campaign.text import clean_name
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.presenters.name_warnings import with_players

FIELD = "meant-"


class NameQuestion(NamedTuple):
    # The name of its radio buttons. The value of each is the name to use, so "a new player" is the one typed.
    field: str
    typed: str
    known: list[str]
    # Empty until it is answered.
    answer: str


class NameQuestions:
    """One form's questions, for `_name_questions.html`. An answer holds only while its name is still the one typed."""

    def __init__(self, cast: Cast, data: Mapping[str, object], prefix: str = "") -> None:
        self.cast, self.data, self.prefix = cast, data, prefix
        self.typed: dict[str, str] = {}

    def meant(self, typed: Iterable[str]) -> list[str]:
        """The names to use for those that were typed. It reads no rows."""
        fields = [(f"{self.prefix}{FIELD}{names.key(name)}", name) for name in typed]
        self.typed = dict(fields)
        return [self._answer(field) or name for field, name in fields]

    def as_meant(self, game: Dated) -> Dated:
        typed = [side.player for side in game.report.sides]
        return with_players(game, dict(zip(map(names.key, typed), self.meant(typed), strict=True)))

    @cached_property
    def asked(self) -> list[NameQuestion]:
        """About the names that were last given to `meant` or `as_meant`."""
        return [
            NameQuestion(field, name, [player.name for player in near], str(self.data.get(field, "")))
            for field, name in self.typed.items()
            if (near := near_players(name, self.cast.players.values()))
        ]

    @property
    def are_open(self) -> bool:
        return any(not question.answer.strip() for question in self.asked)

    def _answer(self, field: str) -> str:
        return clean_name(str(self.data.get(field, "")), "A player's name")
