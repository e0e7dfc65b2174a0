"""Adding and editing territories by hand."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, submit_form
from encounters.forms.land import NewTerritoryForm, TerritoryForm
from encounters.ledger.cast import Cast
from encounters.services import land as ledger_services
from territories.services import land as map_services


@organiser_required
def add_territory(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    cast = Cast(campaign)
    form = NewTerritoryForm(cast, posted(request))
    if form.is_valid():
        data = form.cleaned_data
        service = partial(
            ledger_services.add_territory,
            edit=form.edit(),
            district=data["district_name"],
            holding=form.holding(),
            date=data.get("date"),
            reason=data.get("notes", ""),
        )
        if outcome := submit_form(request, campaign, form, service, request.path):
            return go_on(request, outcome)
    return render(
        request, "encounters/setup/territories.html", {"form": form, "rows": cast.territories.values()}
    )


@organiser_required
def edit_territory(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    territory = get_object_or_404(campaign.territories, number=number)
    form = TerritoryForm(posted(request), territory)
    context = {
        "title": f"Edit {territory}",
        "form": form,
        "delete_address": campaign.url("delete-territory", number),
    }
    if form.is_valid():
        service = partial(
            map_services.edit_territory, edit=form.edit(), district=form.cleaned_data["district_name"]
        )
        if outcome := submit_form(request, campaign, form, service, campaign.url("land")):
            return go_on(request, outcome)
    return render(request, "campaign/edit.html", context)
