"""Adding, editing and deleting territories."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import organiser_required
from campaign.forms import DateField, NameField, PartForm, ProseField, RowField, show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger import land
from encounters.ledger.book import commit
from encounters.ledger.cast import Cast
from encounters.rules.values import Holding
from territories.maps import store
from territories.models import District, Territory


class TerritoryForm(PartForm):
    district_name = NameField(label="District", required=False, widget=forms.TextInput({"list": "districts"}))
    field_order = ["number", "name", "district_name"]

    class Meta:
        model = Territory
        fields = ["number", "name", "buff", "duration", "then", "until", "grants", "rank"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not self.instance.campaign.kit:
            del self.fields["grants"], self.fields["rank"]

    def save(self, commit: bool = True) -> Territory:
        self.instance.district = District.named(self.instance.campaign, self.cleaned_data["district_name"])
        return super().save(commit)


class NewTerritoryForm(TerritoryForm):
    holder = RowField(label="Held by", required=False)
    salted = forms.BooleanField(required=False)
    date = DateField(label="Opens on", help_text="Games have begun, so new land opens by decree.")
    notes = ProseField(label="Reason", required=False)

    def __init__(self, cast: Cast, data: Any, district: str) -> None:
        campaign = cast.campaign
        number = (campaign.territories.aggregate(last=Max("number"))["last"] or 0) + 1
        initial = {"number": number, "date": campaign.today(), "district_name": district}
        super().__init__(data, instance=Territory(campaign=campaign), initial=initial)
        self.fields["holder"].offer(cast.masters.values(), "Nobody yet")  # type: ignore[attr-defined]
        if not land.has_begun(cast):
            del self.fields["date"], self.fields["notes"]


@organiser_required
def listing(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    with commit(campaign, request.user) as book:
        newest = max(book.cast.territories.values(), key=lambda territory: territory.pk, default=None)
        form = NewTerritoryForm(book.cast, request.POST or None, newest.district_name if newest else "")
        try:
            with book.trial() as trial:
                if form.is_valid():
                    data, territory = form.cleaned_data, form.save(commit=False)
                    holding = Holding(data["holder"] and data["holder"].pk, data["salted"])
                    land.add(book, [(territory, holding)], data.get("date"), data.get("notes", ""))
                    trial.keep()
                    messages.success(request, f"{territory} is in the campaign.")
                    return redirect(request.path)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(
        request,
        "encounters/setup/territories.html",
        {"form": form, "rows": campaign.territories.select_related("district")},
    )


@organiser_required
def edit(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    with commit(campaign, request.user):
        territory = get_object_or_404(campaign.territories, number=number)
        title = f"Edit {territory}"
        form = TerritoryForm(
            request.POST or None, instance=territory, initial={"district_name": territory.district_name}
        )
        if form.is_valid():
            form.save()
            store.refresh(campaign)
            messages.success(request, f"{territory} is saved.")
            return redirect(campaign.url("land"))
    context = {"title": title, "form": form, "kind": "territory", "number": number}
    return render(request, "campaign/edit.html", context)
