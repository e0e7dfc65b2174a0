"""Bringing in results from a chat or a sheet, with a preview in which lines can be mended."""

from functools import partial

from django.http import HttpResponse

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.refusal import counted
from campaign.requests import CampaignRequest
from campaign.services.perform import TwoStep
from campaign.source import Source
from campaign.submitting import go_on, submit
from encounters.exports.listings import GAME
from encounters.forms.import_results import ResultChoicesForm
from encounters.forms.name_questions import NameQuestions
from encounters.importers import results
from encounters.importers.services import results as services
from encounters.ledger.cast import Cast
from encounters.views.common.import_page import MOST_ROWS_SHOWN, Review, import_page, is_trial_run
from encounters.views.common.results_review import ResultsReview

EXAMPLE = ((*GAME, "notes"), ("2021-03-17", "Ramos", "Jon M", 35, 3, "Von Schill", "Emrys", 9, 1, 25, "", ""))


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
    prepare = partial(
        services.prepare_results,
        source=source,
        layout=layout,
        choices=details.choices,
        aliases=options.aliases(),
        most_receipts=MOST_ROWS_SHOWN,
        first_receipt=(options.page() - 1) * MOST_ROWS_SHOWN,
    )
    outcome, kept, details.seen = submit(
        request,
        request.campaign,
        TwoStep(prepare),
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
    details.name_questions = NameQuestions(Cast(request.campaign, for_showing=False), request.POST)
    details.name_questions.meant(outcome.plan.near_names)
    details.was_stale = outcome.is_ready and options.is_valid() and not is_trial_run(request)
    return None
