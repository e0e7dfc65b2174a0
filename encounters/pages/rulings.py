"""The book of rulings: searching it, asking, answering and importing."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import limits
from campaign.access import is_organiser, organising, playing, reading
from campaign.downloads import table_file, wants_file
from campaign.forms import PartForm
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.source import Source
from encounters.exchange import faq
from encounters.exchange.listings import LISTINGS
from encounters.ledger.book import commit
from encounters.models import Entry, Ruling
from encounters.pages.importing import Context, import_page
from encounters.reports.moment import Moment
from encounters.reports.search import highlighted, index_of

PER_PAGE = 15
MOST_UNANSWERED = 100
EXAMPLE = (("subject", "question", "answer"), ("Salt", "Do I get the buff of a salted stake?", "No."))


@reading
def search(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    numbers, matched = (
        index_of(campaign).search(query)
        if query
        else (list(campaign.rulings.values_list("number", flat=True)), set())
    )
    if wants_file(request):
        items = {item["id"]: item for item in LISTINGS["rulings"].items(Moment.today(campaign))}
        return table_file(
            request, campaign, "rulings", LISTINGS["rulings"].rows(items[n] for n in numbers if n in items)
        )
    page = Paginator(numbers, PER_PAGE).get_page(request.GET.get("page"))
    rows = {
        row[0]: row[1:]
        for row in campaign.rulings.filter(number__in=list(page)).values_list(
            "number", "subject", "question", "answer"
        )
    }
    found = [
        (campaign.url("ruling", n), *(highlighted(text, matched) for text in rows[n]))
        for n in page
        if n in rows
    ]
    return render(request, "encounters/rulings.html", {"query": query, "found": found, "shown": page})


@reading
def one(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    return render(
        request, "encounters/ruling.html", {"ruling": get_object_or_404(campaign.rulings, number=number)}
    )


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


@playing
def ask(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = RulingForm(request.POST or None, instance=Ruling(campaign=campaign))
    if not is_organiser(request):
        del form.fields["answer"]
    return _saved(form) or render(
        request,
        "form_page.html",
        {"title": "Add a ruling" if is_organiser(request) else "Ask a question", "form": form},
    )


@organising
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
@organising
def add_starters(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    try:
        with commit(campaign, request.user) as book:
            messages.success(request, faq.add_rulings(book, faq.starters())[0])
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(campaign.url("rulings"))


@organising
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
