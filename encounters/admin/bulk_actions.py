"""An action on the rows ticked in a list: all of them or none, whichever campaigns they are in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse

from campaign.forms import ProseField
from campaign.models import Campaign
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer, perform
from encounters.admin.confirmation import confirmation_of, what_changes
from encounters.models import Entry
from encounters.services.ledger_change import LedgerOutcome, Terms

SELECTION_FIELDS = ("action", "select_across", "_selected_action")


class BulkService(Protocol):
    def __call__(self, writer: Writer, entry_ids: Sequence[int], terms: Terms) -> LedgerOutcome: ...


@dataclass(kw_only=True)
class BulkOutcome(Outcome):
    each_campaign: list[LedgerOutcome] = field(default_factory=list)


class ReasonForm(forms.Form):
    reason = ProseField(required=False, help_text="Kept in the campaign's log.")


def change_entries(
    model_admin: admin.ModelAdmin,
    request: HttpRequest,
    entries: QuerySet[Entry],
    service: BulkService,
    title: str,
) -> TemplateResponse | None:
    """Asks first where a later stake would lapse. A refusal is told by the admin site."""
    terms = Terms(reason=request.POST.get("reason") or "In the admin")
    outcome, kept, seen = perform(
        partial(_in_each_campaign, entries=entries, service=service, terms=terms),
        None,
        request.user,
        asks_first=lambda outcome: bool(outcome.warnings),
        seen=request.POST.get("seen", ""),
    )
    if kept:
        model_admin.message_user(request, " ".join(outcome.sentences()) or "There was nothing to change.")
        return None
    form = ReasonForm(initial={"reason": request.POST.get("reason", "")})
    return action_page(
        model_admin, request, title, form, confirmation=confirmation_of(*outcome.each_campaign), seen=seen
    )


def action_page(
    model_admin: admin.ModelAdmin, request: HttpRequest, title: str, form: forms.Form, **context: object
) -> TemplateResponse:
    """A page between an action's Go and its being done. Its form posts the same action and ticks again."""
    context |= {
        **model_admin.admin_site.each_context(request),
        "title": title,
        "opts": model_admin.opts,
        "form": form,
        "posted": [(name, value) for name in SELECTION_FIELDS for value in request.POST.getlist(name)],
    }
    return TemplateResponse(request, "admin/action.html", context)


def _in_each_campaign(
    writer: Writer, entries: QuerySet[Entry], service: BulkService, terms: Terms
) -> BulkOutcome:
    whole = BulkOutcome()
    # In one order, so that two such actions cannot each hold a campaign that the other waits for.
    for campaign in Campaign.objects.filter(pk__in=entries.values("campaign")).order_by("pk"):
        ids = list(entries.filter(campaign=campaign).values_list("pk", flat=True))
        outcome = perform(partial(service, entry_ids=ids, terms=terms), campaign, writer.author).outcome
        if outcome.done:
            whole.each_campaign.append(outcome)
            whole.done += [*outcome.done, *what_changes(outcome)]
            whole.warnings += outcome.cautions
            whole.follow_ups += outcome.follow_ups
    return whole
