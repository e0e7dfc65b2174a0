"""A sentence that is plain text in a terminal, and has its names as links on a page."""

from collections.abc import Iterator, Sequence
from html import escape
from string import Formatter
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaign.refusal import listed


class Score(NamedTuple):
    """A score in a sentence. A page never breaks it across two lines."""

    first: int
    second: int

    def __str__(self) -> str:
        return f"{self.first}–{self.second}"


class Sentence:
    """A template whose slots are filled from `things`. A thing that has `get_absolute_url` becomes a link.

    As in `str.format`, slots are either all empty (`{}`) and filled in order, or all numbered (`{1}`, `{0}`).
    The template must be the project's own words: whatever a user wrote goes in as one of the things.
    """

    def __init__(self, template: str, *things: object) -> None:
        self.parts = list(_filled(template, things))

    @classmethod
    def listing(cls, things: Sequence[object], most: int = 12) -> "Sentence":
        """As `campaign.refusal.listed` words a list, to be one of another sentence's things."""
        return cls(listed(["{}"] * len(things), most=most), *things)

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    @property
    def html(self) -> SafeString:
        return SafeString("".join(map(_html, self.parts)))


def _filled(template: str, things: Sequence[object]) -> Iterator[object]:
    """The template's words and the things for its slots, in reading order."""
    empty_slots = numbered_slots = 0
    for words, slot, _, _ in Formatter().parse(template):
        yield words
        if slot == "":
            yield things[empty_slots]
            empty_slots += 1
        elif slot is not None:
            yield things[int(slot)]
            numbered_slots += 1
    if empty_slots and numbered_slots:
        raise ValueError(f"Number all of the slots or none of them: {template!r}")


def _html(part: object) -> str:
    if hasattr(part, "get_absolute_url"):
        return f'<a href="{escape(part.get_absolute_url())}">{escape(str(part))}</a>'
    if isinstance(part, Sentence):
        return part.html
    if isinstance(part, Score):
        return f'<span class="unbroken">{part}</span>'
    return escape(str(part))
