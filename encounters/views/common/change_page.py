"""The page that every change to the ledger shares: a form, a preview, and one button."""

from collections.abc import Callable
from dataclasses import dataclass

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from campaign.digests import digest
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, only_previews
from campaign.services.outcome import Conflict
from campaign.services.perform import Writer
from campaign.submitting import Destination, go_on, submit
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.proclamations import act_in_words
from encounters.services.correct import how_it_stands
from encounters.services.ledger_change import LedgerOutcome, Terms
from encounters.views.common.preview import Preview, next_address, posted_terms, tell_next_step

# A change can write hundreds of lines in the log. The message after it tells only the first few.
MOST_LINES_TOLD = 3

ChangeService = Callable[[Writer, Terms], LedgerOutcome]


@dataclass(kw_only=True)
class ChangePage:
    title: str
    form: forms.Form
    # Calls one service with the form's values. It is called only once the form is valid.
    change: ChangeService
    # Where the stored change leads.
    then: Destination[LedgerOutcome]
    button: str = "Save"
    intro: str = ""
    # How the thing being changed stands now, as its service would say it.
    stands: str = ""
    # False where the form itself shows all that there is to see.
    needs_preview: bool = True
    template: str = "encounters/common/change_page.html"

    def respond(self, request: CampaignRequest, **context: object) -> HttpResponse:
        asks_only_why = set(self.form.fields) <= {"reason"}
        preview = Preview(request, loads_at_once=asks_only_why)
        basis = request.POST.get("basis") or (digest(self.stands) if self.stands else "")
        if self.form.is_valid():
            try:
                if response := self._submit(request, preview):
                    return response
            except Refusal as refusal:
                preview.refuse(self.form, refusal)
                basis = refusal.basis if isinstance(refusal, Conflict) else basis
        context |= {"page": self, "form": self.form, "preview": preview, "basis": basis}
        return render(request, self.template, context)

    def _destination(self, outcome: LedgerOutcome) -> str:
        return self.then if isinstance(self.then, str) else self.then(outcome)

    def _submit(self, request: CampaignRequest, preview: Preview) -> HttpResponse | None:
        """Stores the change and leads on, or fills in the preview."""
        terms, seen = posted_terms(request, self.form), request.POST.get("seen", "")

        def asks_first(outcome: LedgerOutcome) -> bool:
            is_news = outcome.moves_anything or outcome.warnings or outcome.follow_ups
            return outcome.ledger_changed_since(seen) or bool(is_news and self.needs_preview)

        outcome, kept, preview.seen = submit(
            request,
            request.campaign,
            lambda writer: self.change(writer, terms),
            lambda outcome: next_address(request.campaign, outcome, self._destination(outcome)),
            asks_first=asks_first,
        )
        if kept:
            outcome.done = _in_brief(outcome)
            response = go_on(request, outcome, previewed=True)
            tell_next_step(request, outcome)
            return response
        preview.outcome = outcome
        if only_previews(request):
            return None
        if outcome.ledger_changed_since(seen):
            preview.notice = (
                "The ledger has changed since your preview, so nothing was stored. This is the new one."
            )
        else:
            preview.notice = "Nothing is stored yet. Check what this does, then confirm it."
        return None


def _in_brief(outcome: LedgerOutcome) -> list[str]:
    if not outcome.done:
        return ["There was nothing to change."]
    told = outcome.done[:MOST_LINES_TOLD]
    return told if outcome.moves_anything else [*told, "Nothing changes hands."]


def entry_change_page(
    entry: Entry,
    title: str,
    form: forms.Form,
    change: ChangeService,
    button: str,
    template: str = ChangePage.template,
) -> ChangePage:
    """For a change to one entry. It opens on that entry in words, and leads back to it."""
    cast = Cast(entry.campaign, for_showing=False)
    return ChangePage(
        title=title,
        form=form,
        change=change,
        then=entry.get_absolute_url(),
        button=button,
        intro=act_in_words(cast, entry),
        stands=how_it_stands(cast, entry),
        template=template,
    )
