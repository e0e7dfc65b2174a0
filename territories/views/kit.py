"""The kit: switching it on, its reference page, and editing its entries."""

from functools import partial
from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import organiser_required, reader_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.services import rows
from campaign.submitting import go_on, submit_form
from territories.forms import KitEntryForm, KitSwitchForm
from territories.models import KitEntry
from territories.services import kit


@reader_required
def kit_reference(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if not campaign.kit:
        raise Http404
    groups = groupby(campaign.kit_entries.order_by("kind", "metal", "key"), key=_heading)
    return render(
        request, "territories/kit.html", {"groups": [(title, list(entries)) for title, entries in groups]}
    )


def _heading(entry: KitEntry) -> str:
    return "Statuses" if entry.kind == "status" else f"{entry.metal or 'Other'} traits"


@organiser_required
def switch_kit(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    # The form gets its own copy, so that a refused choice does not reach the page's menu.
    form = KitSwitchForm(posted(request), instance=Campaign.objects.get(pk=campaign.pk))
    if form.is_valid():
        then = campaign.url("kit" if form.cleaned_data["kit"] else "organise")
        if outcome := submit_form(request, campaign, form, partial(kit.switch_kit, edit=form.edit()), then):
            return go_on(request, outcome)
    intro = (
        "The kit adds phases, figures, statuses and traits to the game sheet, and lets a buff grant a status or a trait. "
        "It is house material, not Malifaux's own rules."
    )
    return render(request, "form_page.html", {"title": "The kit", "intro": intro, "form": form})


@organiser_required
def add_entry(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = KitEntryForm(posted(request), instance=KitEntry(campaign=campaign))
    return _save(request, form) or render(
        request, "form_page.html", {"title": "Add to the kit", "form": form}
    )


@organiser_required
def edit_entry(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    entry = get_object_or_404(campaign.kit_entries, pk=number)
    form = KitEntryForm(posted(request), instance=entry)
    context = {"title": f"Edit {entry}", "form": form, "delete_address": campaign.url("delete-term", number)}
    return _save(request, form) or render(request, "campaign/edit.html", context)


def _save(request: CampaignRequest, form: KitEntryForm) -> HttpResponse | None:
    if not form.is_valid():
        return None
    campaign = request.campaign
    service = partial(rows.save_row, model=KitEntry, edit=form.edit())
    outcome = submit_form(
        request, campaign, form, service, campaign.url("kit" if campaign.kit else "kit-switch")
    )
    return go_on(request, outcome) if outcome else None
