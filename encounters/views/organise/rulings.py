"""Asking, answering and importing rulings."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import is_organiser, member_required, organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.source import Source
from campaign.submitting import go_on, own_address, submit, submit_button, submit_form
from encounters.forms.rulings import RulingForm
from encounters.importers import faq
from encounters.importers.services import tables as services
from encounters.models import Ruling
from encounters.services.rulings import save_ruling
from encounters.views.common.import_page import MOST_ROWS_SHOWN, Review, import_page, is_trial_run

EXAMPLE = (("subject", "question", "answer"), ("Salt", "Do I get the buff of a salted stake?", "No."))
MOST_NOTES_SHOWN = 20


@member_required
def add_ruling(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    """A member asks a question here. An organiser may give its answer too."""
    form = RulingForm(posted(request), Ruling(campaign=campaign), may_answer=is_organiser(request))
    title = "Add a ruling" if is_organiser(request) else "Ask a question"
    return _save(request, form) or render(request, "form_page.html", {"title": title, "form": form})


@organiser_required
def edit_ruling(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    form = RulingForm(posted(request), get_object_or_404(campaign.rulings, number=number))
    context = {
        "title": f"Ruling {number}",
        "form": form,
        "delete_address": campaign.url("delete-ruling", number),
    }
    return _save(request, form) or render(request, "campaign/edit.html", context)


def _save(request: CampaignRequest, form: RulingForm) -> HttpResponse | None:
    if not form.is_valid():
        return None
    outcome = submit_form(
        request, request.campaign, form, partial(save_ruling, edit=form.edit()), own_address
    )
    return go_on(request, outcome) if outcome else None


@require_POST
@organiser_required
def add_starter_rulings(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    return submit_button(
        request, campaign, partial(services.import_rulings, read=faq.starters()), campaign.url("rulings")
    )


@organiser_required
def import_rulings(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    def read(source: Source, review: Review) -> HttpResponse | None:
        found = faq.read_faq(source)
        service = partial(services.import_rulings, read=found)
        outcome, kept, _ = submit(
            request, campaign, service, campaign.url("rulings"), dry_run=is_trial_run(request)
        )
        if kept:
            del outcome.done[1:]  # The lines that were passed over, which the review has shown.
            return go_on(request, outcome)
        review.has_begun, review.said = True, outcome.done[:MOST_NOTES_SHOWN]
        review.rows = [[text for text in ruling if text] for ruling in found.texts[:MOST_ROWS_SHOWN]]
        return None

    return import_page(request, "encounters/organise/import_rulings.html", "rulings", EXAMPLE, read)
