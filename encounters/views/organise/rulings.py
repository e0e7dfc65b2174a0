"""Asking, answering and importing rulings."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import limits
from campaign.access import is_organiser, member_required, organiser_required
from campaign.forms import PartForm
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.source import Source
from encounters.importers import faq
from encounters.ledger.book import commit
from encounters.models import Entry, Ruling
from encounters.views.common.import_page import Context, import_page

MOST_UNANSWERED = 100
EXAMPLE = (("subject", "question", "answer"), ("Salt", "Do I get the buff of a salted stake?", "No."))


class RulingForm(PartForm):
    game = forms.IntegerField(label="Game number", required=False, min_value=1, max_value=10**9)

    class Meta:
        model = Ruling
        fields = ["subject", "question", "answer", "master", "territory"]

    def clean(self) -> None:
        campaign, number = self.instance.campaign, self.cleaned_data.get("game")
        self.instance.entry = (
            campaign.entries.filter(kind=Entry.Kind.ENCOUNTER, number=number).first() if number else None
        )
        if number and not self.instance.entry:
            self.add_error("game", f"This campaign has no game {number}.")
        if not self.instance.pk and campaign.rulings.count() >= limits.RULINGS:
            self.add_error(None, f"A campaign can have at most {limits.RULINGS:,} rulings.")
        if "answer" not in self.fields and campaign.rulings.filter(answer="").count() >= MOST_UNANSWERED:
            self.add_error(
                None, f"{MOST_UNANSWERED} questions are waiting already. Ask the organiser to answer some."
            )


@member_required
def ask(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = RulingForm(request.POST or None, instance=Ruling(campaign=campaign))
    if not is_organiser(request):
        del form.fields["answer"]
    return _saved(form) or render(
        request,
        "form_page.html",
        {"title": "Add a ruling" if is_organiser(request) else "Ask a question", "form": form},
    )


@organiser_required
def edit(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    ruling = get_object_or_404(campaign.rulings, number=number)
    form = RulingForm(
        request.POST or None, instance=ruling, initial={"game": ruling.entry and ruling.entry.number}
    )
    return _saved(form) or render(
        request,
        "campaign/edit.html",
        {"title": f"Ruling {number}", "form": form, "kind": "ruling", "number": number},
    )


def _saved(form: RulingForm) -> HttpResponse | None:
    ruling: Any = form.save_if_valid()
    return redirect(ruling) if ruling else None


@require_POST
@organiser_required
def add_starters(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    try:
        with commit(campaign, request.user) as book:
            messages.success(request, faq.add_rulings(book, faq.starters())[0])
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(campaign.url("rulings"))


@organiser_required
def import_rulings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    def review(source: Source, context: Context) -> HttpResponse | None:
        read = faq.read_faq(source)
        with commit(campaign, request.user) as book, book.trial() as trial:
            said = faq.add_rulings(book, read)
            context |= {
                "reviewing": True,
                "said": said[:20],
                "as_read": [[text for text in row if text] for row in read.texts[:200]],
            }
            if "save" not in request.POST:
                return None
            trial.keep()
        messages.success(request, said[0])
        return redirect(campaign.url("rulings"))

    return import_page(request, campaign, "rulings", EXAMPLE, review)
