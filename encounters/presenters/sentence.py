"""A sentence that is plain text in a terminal, and has its names as links on a page."""

from html import escape
from string import Formatter
from typing import Any, NamedTuple

from django.utils.safestring import SafeString


class Score(NamedTuple):
    """Kept on one line."""

    first: int
    second: int

    def __str__(self) -> str:
        return f"{self.first}–{self.second}"


class Sentence:
    """`template` is the project's own words. Whatever users wrote goes in through `things`, and stays text."""

    def __init__(self, template: str, *things: Any) -> None:
        self.parts: list[Any] = []
        remaining = iter(things)
        for words, slot, _, _ in Formatter().parse(template):
            self.parts += [words] if slot is None else [words, next(remaining)]

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    @property
    def html(self) -> SafeString:
        return SafeString("".join(map(_html, self.parts)))


def _html(part: Any) -> str:
    if hasattr(part, "get_absolute_url"):
        return f'<a href="{escape(part.get_absolute_url())}">{escape(str(part))}</a>'
    return f'<span class="unbroken">{part}</span>' if isinstance(part, Score) else escape(str(part))
