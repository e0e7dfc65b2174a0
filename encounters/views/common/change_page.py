"""The page that every correction shares: a form, a preview, and one button."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.forms import ProseField
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger.book import Book, commit
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.consequences import Snapshot, digest
from encounters.presenters.receipts import entry_in_words
from encounters.views.common.preview import Once, Preview, refuse, wants_saving


def reason_field() -> forms.Field:
    return ProseField(label="Why", required=False, help_text="Kept in the log, where players can read it.")


class ReasonForm(forms.Form):
    reason = reason_field()


@dataclass
class Correction:
    title: str
    form: Any
    # Makes the change, and returns the entry whose receipt should be shown.
    change: Callable[[Book], Entry | None]
    done: str
    button: str = "Save"
    intro: str = ""
    # Says how the thing being edited now stands. If that differs from when the form was opened,
    # someone else has changed it.
    basis: Callable[[Book], str] | None = None
    template: str = "encounters/common/change_page.html"

    def respond(self, request: HttpRequest, campaign: Campaign, **context: Any) -> HttpResponse:
        """A bound form is previewed at once. So a page that needs no input binds its form to nothing."""
        shown, once = Preview(), Once(request)
        with commit(campaign, request.user) as book:
            if address := once.earlier_answer(book):
                return redirect(address)
            stands = self.basis(book) if self.basis else ""
            try:
                if self.form.is_valid():
                    if request.POST.get("basis", digest(stands)) != digest(stands):
                        message = "Someone changed this while you were editing, so nothing was stored. "
                        raise Refusal(
                            "conflict", f"{message}It now stands as: {stands} Save again to replace that."
                        )
                    if self._attempt(request, book, shown):
                        return redirect(once.remember(book, shown.next_address(request, book, self.done)))
            except Refusal as refusal:
                refuse(self.form, shown, refusal, request)
        context |= {
            "correction": self,
            "form": self.form,
            "preview": shown,
            "key": once.key,
            "basis": digest(stands),
        }
        return render(request, self.template, context)

    def _attempt(self, request: HttpRequest, book: Book, shown: Preview) -> bool:
        with book.trial() as trial:
            before = Snapshot.of(book.cast)
            entry = self.change(book)
            shown.weigh(request, book, before, self.form.cleaned_data.get("reason", ""))
            shown.tell(book, entry)
            shown.seen = f"{book.version}:{shown.digest()}"
            seen = request.POST.get("seen", "")
            moves = shown.consequences.sentences if shown.consequences else []
            if not wants_saving(request):
                return False
            if seen and not seen.startswith(f"{book.version}:"):
                shown.notice = (
                    "The ledger has changed since your preview, so nothing was stored. This is the new one."
                )
            elif seen == shown.seen or not moves or self.needs_no_preview(book):
                trial.keep()
                done = (
                    " ".join(f"{line.summary}." for line in book.lines[:3]) or "There was nothing to change."
                )
                messages.success(
                    request, done if moves or not book.lines else f"{done} Nothing changes hands."
                )
            else:
                shown.notice = "Nothing is stored yet. Check what this does, then confirm it."
        return trial.kept

    def needs_no_preview(self, book: Book) -> bool:
        return False


def correcting(entry: Entry, title: str, form: Any, act: Any, button: str, **more: Any) -> Correction:
    """`act` takes the book, the entry and the reason."""

    def change(book: Book) -> Entry:
        act(book, entry, form.cleaned_data["reason"])
        return entry

    def basis(book: Book) -> str:
        entry.refresh_from_db()
        notes = f" Notes: {entry.notes}" if entry.notes else ""
        return f"{entry_in_words(book.cast, entry).rstrip('.')}{' (void)' if entry.void else ''}.{notes}"

    intro = entry_in_words(Cast(entry.campaign), entry)
    return Correction(title, form, change, entry.get_absolute_url(), button, intro, basis, **more)
