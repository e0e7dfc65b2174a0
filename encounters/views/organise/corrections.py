"""Amending, voiding, restoring and moving an entry, and going back to an earlier revision."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.access import organiser_required
from campaign.models import Campaign
from encounters.forms.games import GameForm
from encounters.ledger import correct, lapses, order
from encounters.ledger.book import Book, commit
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.models import Entry, LogLine
from encounters.presenters.receipts import entry_in_words
from encounters.views.common.change_page import Correction, ReasonForm, correcting, reason_field
from encounters.views.common.lookups import entry_or_404


class AmendForm(GameForm):
    reason = reason_field()


@organiser_required
def amend(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    entry, cast = entry_or_404(campaign, Entry.Kind.ENCOUNTER, number), Cast(campaign)
    form = AmendForm(
        cast, request.POST or None, GameForm.values(cast, Dated(entry.date, cast.report(entry))), entry
    )

    def act(book: Book, entry: Entry, reason: str) -> None:
        correct.amend(book, entry, form.game(), reason)

    page = correcting(
        entry, f"Amend {entry}", form, act, "Save the correction", template="encounters/organise/amend.html"
    )
    return page.respond(request, campaign)


@organiser_required
def void(request: HttpRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    entry = entry_or_404(campaign, kind, number)
    return correcting(entry, f"Void {entry}", ReasonForm(request.POST), correct.void, "Void it").respond(
        request, campaign
    )


@organiser_required
def restore(request: HttpRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    entry = entry_or_404(campaign, kind, number)
    page = correcting(entry, f"Restore {entry}", ReasonForm(request.POST), correct.restore, "Restore it")
    return page.respond(request, campaign)


@organiser_required
def go_back(request: HttpRequest, campaign: Campaign, kind: str, number: int, revision: int) -> HttpResponse:
    entry = entry_or_404(campaign, kind, number)
    earlier = get_object_or_404(entry.revisions, pk=revision)

    def act(book: Book, entry: Entry, reason: str) -> None:
        correct.go_back(book, entry, earlier, reason)

    page = correcting(
        entry, f"Take {entry} back to an earlier revision", ReasonForm(request.POST), act, "Go back to it"
    )
    return page.respond(request, campaign)


class MoveForm(forms.Form):
    before = forms.ChoiceField(label="Its place in that day", widget=forms.RadioSelect)
    reason = reason_field()


@organiser_required
def move(request: HttpRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    entry, cast = entry_or_404(campaign, kind, number), Cast(campaign)
    others = {f"{e.kind}-{e.number}": e for e in order.on_day(campaign, entry.date).exclude(pk=entry.pk)}
    now = next((key for key, other in others.items() if other.position > entry.position), "end")
    form = MoveForm(request.POST or None, initial={"before": now})
    places = [
        (key, f"Before {other}: {entry_in_words(cast, other).partition(': ')[2]}")
        for key, other in others.items()
    ]
    form.fields["before"].choices = [*places, ("end", "Last")]  # type: ignore[attr-defined]

    def act(book: Book, entry: Entry, reason: str) -> None:
        if form.cleaned_data["before"] != now:
            correct.move(book, entry, others.get(form.cleaned_data["before"]), reason)

    return correcting(entry, f"Move {entry} within its day", form, act, "Move it").respond(request, campaign)


@require_POST
@organiser_required
def undo(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """One click, unless someone has since changed the game or built on it: then it is an ordinary void."""
    with commit(campaign, request.user) as book, book.trial() as trial:
        entry = entry_or_404(campaign, Entry.Kind.ENCOUNTER, number)
        if entry.void:
            return redirect(entry)
        if not (campaign.closed_on or entry.revisions.exists()):
            earlier = lapses.lapsed(book.cast)
            correct.void(book, entry, "Undone straight after it was recorded")
            if not lapses.chains(book.cast, earlier):
                trial.keep()
                messages.success(request, f"Undone: game {number} is void, and the map is as it was.")
                return redirect(entry)
    return redirect(campaign.url("void-encounter", number))


@organiser_required
def undo_import(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    line = get_object_or_404(campaign.log, pk=number, action=LogLine.Action.IMPORTED)
    form = ReasonForm(request.POST)
    intro = f"{line.summary}. Undoing it voids each of those games; they can then be imported again."

    def change(book: Book) -> None:
        correct.undo_import(book, line, form.cleaned_data["reason"])

    return Correction("Undo an import", form, change, campaign.url("log"), "Undo it", intro).respond(
        request, campaign
    )
