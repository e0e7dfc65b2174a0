"""Bringing in results from a chat or a sheet, with a preview in which lines can be mended."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.http import HttpResponse

from campaign import names
from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.refusal import counted
from campaign.requests import CampaignRequest
from campaign.source import Source
from campaign.submitting import go_on, submit
from encounters.exports.listings import GAME
from encounters.forms.import_results import ResultChoicesForm
from encounters.importers import results
from encounters.importers.reading import Choices, Found
from encounters.importers.services import results as services
from encounters.importers.services.results import ResultsOutcome
from encounters.presenters.receipts import Receipt
from encounters.views.common.import_page import MOST_ROWS_SHOWN, Review, import_page, is_trial_run

EXAMPLE = ((*GAME, "notes"), ("2021-03-17", "Ramos", "Jon M", 35, 3, "Von Schill", "Emrys", 9, 1, 25, "", ""))
MOST_UNKNOWN_NAMES = 50
MOST_WARNINGS = 50


class NewGame(NamedTuple):
    found: Found
    receipt: Receipt
    # The line as it was retyped, if it was.
    mended: str


@dataclass
class ResultsReview:
    options: ResultChoicesForm
    choices: Choices
    # None if the file could not be tried at all.
    outcome: ResultsOutcome | None = None
    seen: str = ""

    @property
    def summary(self) -> str:
        if not self.outcome:
            return ""
        plan = self.outcome.plan
        counts = [counted(len(plan.new), "new game"), counted(len(plan.repeats), "repeat")]
        to_mend = (
            f" and {counted(len(plan.problems), 'problem')} to mend or leave out" if plan.problems else ""
        )
        return f"{', '.join(counts)}{to_mend}."

    @property
    def notices(self) -> list[str]:
        if not (outcome := self.outcome):
            return []
        return [
            *outcome.warnings[:MOST_WARNINGS],
            *outcome.new_lapses[:MOST_WARNINGS],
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
    def games(self) -> list[NewGame]:
        if not self.outcome:
            return []
        return [
            NewGame(found, receipt, self.choices.mended.get(found.line, ""))
            for (found, _), receipt in zip(self.outcome.plan.new, self.outcome.receipts, strict=False)
        ]

    @property
    def unknown_names(self) -> list[tuple[str, int | None]]:
        """Each with the number of the Master chosen for it, if one has been."""
        refusals = (problem.refusal for problem in self.outcome.plan.problems) if self.outcome else ()
        typed = [refusal.typed for refusal in refusals if isinstance(refusal, names.UnknownMaster)]
        return list({**dict.fromkeys(typed[:MOST_UNKNOWN_NAMES]), **self.options.aliases()}.items())

    @property
    def options_need_a_look(self) -> bool:
        return bool(self.faulty or self.options.errors)


@organiser_required
def import_results(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    return import_page(
        request, "encounters/setup/import_results.html", "results", EXAMPLE, partial(_read, request)
    )


def _read(request: CampaignRequest, source: Source, review: Review) -> HttpResponse | None:
    layout, options = results.table_in(source), ResultChoicesForm(request.POST)
    review.details = details = ResultsReview(options, options.choices())
    # A fresh paste that cannot be read goes back to its box. After that step, the review stays.
    review.has_begun = "carried" in request.POST
    if layout:
        review.take_table(request, layout)
    service = partial(
        services.import_results,
        source=source,
        layout=layout,
        choices=details.choices,
        aliases=options.aliases(),
        most_receipts=MOST_ROWS_SHOWN,
    )
    outcome, kept, details.seen = submit(
        request,
        request.campaign,
        service,
        request.campaign.url("overview"),
        asks_first=lambda outcome: True,
        dry_run=is_trial_run(request) or not options.is_valid(),
    )
    if kept:
        outcome.done = [
            f"Recorded {counted(len(outcome.plan.new), 'game')}. An import can be undone from the log."
        ]
        return go_on(request, outcome, previewed=True)
    review.has_begun, details.outcome = True, outcome
    return None
