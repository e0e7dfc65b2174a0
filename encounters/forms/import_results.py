"""What the organiser says about a file of results."""

import re
from collections.abc import Iterator

from django import forms

from campaign import limits
from campaign.forms import DateField, posted_id
from campaign.text import clean_name
from encounters.forms import name_questions
from encounters.importers.reading import Choices


class ResultChoicesForm(forms.Form):
    """Beside its own fields it reads `mend-N`, `skip-N` and `repost-N` for line N.

    It also reads pairs of `typed-N` and `alias-N`, and the answers to `NameQuestions`.
    """

    order = forms.ChoiceField(
        label="1/2/2021 means",
        required=False,
        choices=[("", "Work it out"), ("day", "1 February"), ("month", "2 January")],
    )
    date = DateField(label="Date, where missing", required=False)
    soulstones = forms.IntegerField(
        label="Size, where missing", required=False, min_value=1, max_value=limits.SOULSTONES
    )
    allow_repeats = forms.BooleanField(label="Record repeats as rematches", required=False)

    def choices(self) -> Choices:
        """From the fields that are valid, so that one mistake does not cost the preview."""
        self.is_valid()
        data = self.cleaned_data
        reposts = dict(self._numbered("repost"))
        skipped = {line for line, _ in self._numbered("skip")}
        return Choices(
            date=data.get("date"),
            soulstones=data.get("soulstones"),
            order=data.get("order") or None,
            allow_repeats=data["allow_repeats"],
            mended={line: text for line, text in self._numbered("mend") if text.strip()},
            left_out=skipped | {line for line, answer in reposts.items() if answer == "yes"},
            asks_about_reposts=True,
            not_reposts={line for line, answer in reposts.items() if answer == "no"},
            asks_about_names=True,
            players_meant={
                field.removeprefix(name_questions.FIELD): clean_name(name, "A player's name")
                for field, name in self.data.items()
                if field.startswith(name_questions.FIELD) and name.strip()
            },
        )

    def line_to_mend(self) -> int | None:
        """The line whose Mend button was pressed."""
        return posted_id(self.data.get("mend", ""))

    def page(self) -> int:
        """Which page of the new games to show, from 1."""
        return posted_id(self.data.get("turn_to") or self.data.get("page", "")) or 1

    def aliases(self) -> dict[str, int]:
        """Each unknown name for which a Master was chosen, with that Master's number."""
        chosen = {index: posted_id(text) for index, text in self._numbered("alias")}
        return {typed: number for index, typed in self._numbered("typed") if (number := chosen.get(index))}

    def _numbered(self, kind: str) -> Iterator[tuple[int, str]]:
        for name, value in self.data.items():
            if found := re.fullmatch(rf"{kind}-([0-9]{{1,6}})", name):
                yield int(found[1]), value
