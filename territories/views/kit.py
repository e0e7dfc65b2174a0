"""The kit: switching it on, its reference page, and editing its entries."""

from itertools import groupby

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import organiser_required, reader_required
from campaign.forms import PartForm, locked
from campaign.models import Campaign
from territories.kit import stock
from territories.models import KitEntry


@reader_required
def reference(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if not campaign.kit:
        raise Http404
    entries = campaign.kit_entries.order_by("kind", "metal", "key")
    groups = groupby(
        entries,
        key=lambda entry: "Statuses" if entry.kind == "status" else f"{entry.metal or 'Other'} traits",
    )
    return render(
        request, "territories/kit.html", {"groups": [(title, list(rows)) for title, rows in groups]}
    )


class SwitchForm(forms.ModelForm):
    class Meta:
        model = Campaign
        fields = ["kit", "phases"]


@organiser_required
def switch(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    with locked(campaign):
        form = SwitchForm(request.POST or None, instance=Campaign.objects.get(pk=campaign.pk))
        if form.is_valid():
            if form.save().kit:
                stock(campaign)
            return redirect(campaign.url("kit" if form.instance.kit else "organise"))
    intro = (
        "The kit adds phases, figures, statuses and traits to the game sheet, and lets a buff grant a status or a trait. "
        "It is house material, not Malifaux's own rules."
    )
    return render(request, "form_page.html", {"title": "The kit", "intro": intro, "form": form})


class EntryForm(PartForm):
    class Meta:
        model = KitEntry
        fields = ["name", "kind", "text", "effect", "ending", "metal"]


@organiser_required
def edit(request: HttpRequest, campaign: Campaign, number: int | None = None) -> HttpResponse:
    entry = (
        KitEntry(campaign=campaign) if number is None else get_object_or_404(campaign.kit_entries, pk=number)
    )
    context = {"title": f"Edit {entry}" if entry.pk else "Add to the kit", "kind": "term", "number": number}
    form = EntryForm(request.POST or None, instance=entry)
    if form.save_if_valid():
        return redirect(campaign.url("kit" if campaign.kit else "kit-switch"))
    return render(request, "campaign/edit.html" if number else "form_page.html", {"form": form, **context})
