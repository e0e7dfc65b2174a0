"""Giving districts their bonuses."""

from functools import partial

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, submit_form
from territories.forms import DistrictForm
from territories.services.land import save_district


@organiser_required
def district_list(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    districts = campaign.districts.annotate(size=Count("territories")).order_by("key")
    return render(request, "territories/districts.html", {"districts": districts})


@organiser_required
def edit_district(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    district = get_object_or_404(campaign.districts, pk=number)
    form = DistrictForm(posted(request), instance=district)
    context = {"title": f"Edit {district}", "form": form}
    if form.is_valid():
        service = partial(save_district, edit=form.edit())
        if outcome := submit_form(request, campaign, form, service, campaign.url("districts")):
            return go_on(request, outcome)
    return render(request, "form_page.html", context)
