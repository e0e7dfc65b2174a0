"""Amending, voiding, restoring and moving an entry, going back to an earlier revision, and undoing."""

from contextlib import suppress
from functools import partial

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, submit
from encounters.forms.corrections import AmendForm, MoveForm, ReasonForm
from encounters.importers.services import undo
from encounters.ledger.cast import Cast
from encounters.ledger.proclaimed import called, issued_with
from encounters.ledger.record import Dated
from encounters.models import Entry, LogLine
from encounters.services import correct
from encounters.services.correct import EntryNumber
from encounters.views.common.change_page import ChangePage, entry_change_page
from encounters.views.common.lookups import entry_or_404


@organiser_required
def amend_game(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    entry, cast = entry_or_404(campaign, Entry.Kind.ENCOUNTER, number), Cast(campaign, for_showing=False)
    form = AmendForm(
        cast, posted(request), AmendForm.values(cast, Dated(entry.date, cast.report(entry))), entry
    )
    return entry_change_page(
        entry,
        f"Amend {entry}",
        form,
        lambda writer, terms: correct.amend_game(writer, number, form.game(), terms),
        button="Save the correction",
        template="encounters/organise/amend.html",
    ).respond(request)


@organiser_required
def void_entry(request: CampaignRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    entry = entry_or_404(campaign, kind, number)
    return entry_change_page(
        entry,
        f"Void {called(issued_with(entry))}",
        ReasonForm(posted(request)),
        lambda writer, terms: correct.void(writer, EntryNumber(kind, number), terms),
        button="Void it",
    ).respond(request)


@organiser_required
def restore_entry(request: CampaignRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    entry = entry_or_404(campaign, kind, number)
    return entry_change_page(
        entry,
        f"Restore {called(issued_with(entry))}",
        ReasonForm(posted(request)),
        lambda writer, terms: correct.restore(writer, EntryNumber(kind, number), terms),
        button="Restore it",
    ).respond(request)


@organiser_required
def go_back(
    request: CampaignRequest, campaign: Campaign, kind: str, number: int, revision: int
) -> HttpResponse:
    entry = entry_or_404(campaign, kind, number)
    get_object_or_404(entry.revisions, pk=revision)
    return entry_change_page(
        entry,
        f"Take {entry} back to an earlier revision",
        ReasonForm(posted(request)),
        lambda writer, terms: correct.go_back(writer, EntryNumber(kind, number), revision, terms),
        button="Go back to it",
    ).respond(request)


@organiser_required
def move_entry(request: CampaignRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    entry = entry_or_404(campaign, kind, number)
    form = MoveForm(Cast(campaign, for_showing=False), posted(request), entry)
    return entry_change_page(
        entry,
        f"Move {called(issued_with(entry))} within its day",
        form,
        lambda writer, terms: correct.move(writer, EntryNumber(kind, number), form.chosen_place(), terms),
        button="Move it",
    ).respond(request)


@require_POST
@organiser_required
def undo_recording(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    """One click, unless someone has since changed the game or built on it: then it is an ordinary void."""
    entry = entry_or_404(campaign, Entry.Kind.ENCOUNTER, number)
    if entry.void:
        return redirect(entry)
    # The Void page tells any refusal.
    with suppress(Refusal):
        attempt = submit(
            request, campaign, partial(correct.undo_recording, number=number), entry.get_absolute_url()
        )
        if attempt.kept:
            return go_on(request, attempt.outcome)
    return redirect(campaign.url("void-encounter", number))


@organiser_required
def undo_import(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    is_an_import = Q(action=LogLine.Action.IMPORTED) | Q(trace__isnull=False) | Q(undone=True)
    line = get_object_or_404(campaign.log.filter(is_an_import), pk=number)
    if line.action == LogLine.Action.IMPORTED:
        effect = "Undoing it voids each of those games; they can then be imported again."
    else:
        effect = "Undoing it deletes what it added and puts back what it changed, unless that has been used or edited since."
    return ChangePage(
        title="Undo an import",
        intro=f"{line.summary}. {effect}",
        form=ReasonForm(posted(request)),
        change=lambda writer, terms: undo.undo_import(writer, line.pk, terms),
        button="Undo it",
        then=campaign.url("log"),
    ).respond(request)
