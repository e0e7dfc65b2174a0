"""The preview of an import of results: what will be stored, what is passed over, and what needs an answer."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from campaign import names
from campaign.refusal import counted
from encounters.forms.import_results import ResultChoicesForm
from encounters.forms.name_questions import NameQuestions
from encounters.importers.reading import Choices, Found, PassedOver
from encounters.importers.results import Question
from encounters.importers.services.results import ResultsOutcome
from encounters.presenters.receipts import Receipt
from encounters.views.common.import_page import MOST_ROWS_SHOWN

MOST_UNKNOWN_NAMES = 50
MOST_WARNINGS = 50
MOST_PASSED_OVER = 1_000


class NewGame(NamedTuple):
    found: Found
    receipt: Receipt
    is_mended: bool
    # Whether its box for retyping is open.
    is_open: bool

    @property
    def text(self) -> str:
        return self.found.text or self.receipt.line


class SetAside(NamedTuple):
    """A line that gives no game as things stand, but can be retyped or taken back."""

    line: int
    text: str
    is_left_out: bool
    is_open: bool


@dataclass
class ResultsReview:
    """What the page shows of a file of results before it is stored."""

    options: ResultChoicesForm
    choices: Choices
    # None if the file could not be tried at all.
    outcome: ResultsOutcome | None = None
    seen: str = ""
    # Whether Import was pressed, but what would be stored is no longer what was shown.
    was_stale: bool = False
    name_questions: NameQuestions | None = None

    @property
    def summary(self) -> str:
        if not self.outcome:
            return ""
        plan = self.outcome.plan
        counts = [counted(len(plan.new), "new game"), counted(len(plan.repeats), "repeat")]
        to_mend = (
            f" and {counted(len(plan.problems), 'problem')} to mend or leave out" if plan.problems else ""
        )
        to_answer = f" {counted(self.unanswered, 'question')} to answer first." if self.unanswered else ""
        return f"{', '.join(counts)}{to_mend}.{to_answer}"

    @property
    def unanswered(self) -> int:
        every = self.outcome.plan.questions if self.outcome else []
        about_names = self.name_questions.asked if self.name_questions else []
        reposts = sum(question.found.line not in self.choices.not_reposts for question in every)
        return reposts + sum(not question.answer for question in about_names)

    @property
    def assumptions(self) -> list[str]:
        plan = self.outcome.plan if self.outcome else None
        return _the_first([*plan.reading.notes, *plan.assumptions]) if plan else []

    @property
    def notices(self) -> list[str]:
        if not (outcome := self.outcome):
            return []
        return [
            *_the_first(outcome.warnings),
            *_the_first(outcome.new_lapses),
            *(
                f"A later stake lapses, and goes to the to-do page: {each.chain}."
                for each in outcome.decisions
            ),
            *outcome.follow_ups,
        ]

    @property
    def faulty(self) -> list[Found]:
        every = self.outcome.plan.reading.found if self.outcome else []
        return [found for found in every if found.problem][:MOST_ROWS_SHOWN]

    @property
    def questions(self) -> list[Question]:
        """Those that have no answer yet come first, so that answering some brings the rest into view."""
        every = self.outcome.plan.questions if self.outcome else []
        return sorted(every, key=lambda each: each.found.line in self.choices.not_reposts)[:MOST_ROWS_SHOWN]

    @property
    def page(self) -> Page | None:
        if not self.outcome:
            return None
        return Paginator(self.outcome.plan.new, MOST_ROWS_SHOWN).page(
            self.outcome.first_receipt // MOST_ROWS_SHOWN + 1
        )

    @cached_property
    def games(self) -> list[NewGame]:
        if not (self.outcome and self.page):
            return []
        games, to_mend = [], self.options.line_to_mend()
        retyped = self.outcome.plan.reading.retyped
        for (found, _), receipt in zip(self.page, self.outcome.receipts, strict=False):
            games.append(NewGame(found, receipt, found.line in retyped, found.line == to_mend))
            if found.line == to_mend:
                to_mend = None  # A cell may hold several games, and has one box for them all.
        return games

    @property
    def set_aside(self) -> list[SetAside]:
        """Every line that was left out, and the first of those that may be worth retyping."""
        mendable = self.outcome.plan.reading.mendable if self.outcome else {}
        left_out, to_mend = self.choices.left_out, self.options.line_to_mend()
        return [
            SetAside(line, mendable.get(line, ""), line in left_out, line == to_mend)
            for line in sorted({*left_out, *islice(mendable, MOST_ROWS_SHOWN)})
        ]

    @property
    def passed_over(self) -> list[PassedOver]:
        return self.outcome.plan.reading.passed_over[:MOST_PASSED_OVER] if self.outcome else []

    @property
    def unknown_names(self) -> list[tuple[str, int | None]]:
        """Each with the number of the Master chosen for it, if one has been."""
        refusals = (problem.refusal for problem in self.outcome.plan.problems) if self.outcome else ()
        typed = [refusal.typed for refusal in refusals if isinstance(refusal, names.UnknownMaster)]
        return list({**dict.fromkeys(typed[:MOST_UNKNOWN_NAMES]), **self.options.aliases()}.items())

    @property
    def options_need_a_look(self) -> bool:
        return bool(self.faulty or self.options.errors)


def _the_first(sentences: list[str]) -> list[str]:
    more = len(sentences) - MOST_WARNINGS
    return [*sentences[:MOST_WARNINGS], f"…and {more:,} more."] if more > 0 else sentences
