"""Pairing a club night, and changing its tables by hand."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import organiser_required
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.requests import CampaignRequest
from campaign.submitting import go_on, submit_button, submit_form
from encounters.forms.nights import TwoPeopleForm
from encounters.presenters.moment import Moment
from encounters.presenters.night_programme import Programme
from encounters.services import night_tables


@require_POST
@organiser_required
def pair_night(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(campaign.nights, number=number)
    service = partial(night_tables.pair_night, night_id=night.pk)
    return submit_button(request, campaign, service, night.get_absolute_url())


@organiser_required
def change_tables(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(campaign.nights, number=number)
    basis = request.POST.get("basis", "")
    if "again" in request.POST:
        again = partial(night_tables.pair_again, night_id=night.pk, basis=basis)
        return submit_button(request, campaign, again, night.get_absolute_url())
    if table := posted_id(request.POST.get("clear", "")):
        clear = partial(night_tables.clear_table, night_id=night.pk, number=table, basis=basis)
        return submit_button(request, campaign, clear, request.path)

    programme = Programme(Moment.today(campaign), night)
    seating = programme.seating
    to_seat = [each for each in seating.attendance if not seating.table_to_play(each.seat)]
    to_swap = [each for each in seating.attendance if each not in to_seat or seating.is_free(each.seat)]
    context: dict[str, object] = {"night": night, "programme": programme}
    for name, offered, action in (
        ("swap", to_swap if programme.to_play else [], night_tables.swap),
        ("seat", to_seat, night_tables.set_table),
    ):
        form = TwoPeopleForm(request.POST if name in request.POST else None, seating, offered, name)
        if form.is_valid():
            data = form.cleaned_data
            service = partial(
                action,
                night_id=night.pk,
                first_id=data["first"],
                second_id=data["second"],
                basis=data["basis"],
            )
            if outcome := submit_form(request, campaign, form, service, night.get_absolute_url()):
                return go_on(request, outcome)
        context[f"{name}_form"] = form
    return render(request, "encounters/nights/tables.html", context)
