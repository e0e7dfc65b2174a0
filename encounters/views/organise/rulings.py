"""Asking, answering and importing rulings."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import is_organiser, member_required, organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.source import Source
from campaign.submitting import go_on, own_address, submit_button, submit_form
from encounters.forms.rulings import RulingForm
from encounters.importers import faq
from encounters.importers.services import tables as services
from encounters.models import Ruling
from encounters.services.rulings import save_ruling
from encounters.views.common.import_page import Review, import_page
from encounters.views.common.table_review import review_rows

EXAMPLE = (("subject", "question", "answer"), ("Salt", "Do I get the buff of a salted stake?", "No."))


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
        request,
        campaign,
        partial(services.import_rulings, found=faq.starters().as_rows()),
        campaign.url("rulings"),
    )


@organiser_required
def import_rulings(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    def read(source: Source, review: Review) -> HttpResponse | None:
        if layout := faq.table_in(source):
            review.take_table(request, layout)
        prepare = partial(services.prepare_rulings, found=faq.rulings_in(source, layout))
        return review_rows(request, review, prepare, campaign.url("rulings"))

    return import_page(request, "encounters/organise/import_rulings.html", "rulings", EXAMPLE, read)
