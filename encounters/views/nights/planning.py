"""Planning a club night: its details, and who is at it."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, own_address, submit_button, submit_form
from encounters.forms.nights import AttendanceForm, DeleteNightForm, NightForm
from encounters.forms.pickers import USUAL_SIZE
from encounters.ledger.cast import Cast
from encounters.ledger.seating import Seating
from encounters.models import Night
from encounters.presenters import night_plan
from encounters.presenters.night_plan import GuestList
from encounters.services import nights
from encounters.services.night_attendance import attendance_basis, set_attendance
from encounters.views.common.confirmation import confirm


@organiser_required
def new_night(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    last, guests = night_plan.last_night(campaign), GuestList(Cast(campaign))
    initial = {
        "date": night_plan.suggested_date(campaign, last),
        "soulstones": night_plan.suggested_size(campaign, last) or USUAL_SIZE,
    }
    form = NightForm(posted(request), instance=Night(campaign=campaign), initial=initial)
    people = AttendanceForm(posted(request), guests, guests.from_last_time())
    if all([form.is_valid(), people.is_valid()]):
        service = partial(
            nights.save_night, edit=form.edit(), here=people.seats(), pair="pair" in request.POST
        )
        if outcome := submit_form(request, campaign, form, service, own_address):
            return go_on(request, outcome)
    return render(request, "encounters/nights/new.html", {"form": form, "people": people})


@organiser_required
def edit_night(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(campaign.nights, number=number)
    title = str(night)
    form = NightForm(posted(request), instance=night)
    if form.is_valid():
        service = partial(nights.save_night, edit=form.edit())
        if outcome := submit_form(request, campaign, form, service, own_address):
            return go_on(request, outcome)
    context = {"title": title, "form": form, "delete_address": campaign.url("delete-night", number)}
    return render(request, "campaign/edit.html", context)


@organiser_required
def attendance(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(campaign.nights, number=number)
    guests = GuestList(Cast(campaign))
    here = [attendee.seat for attendee in night.attendance.all()]
    form = AttendanceForm(posted(request), guests, guests.named(here), attendance_basis(here))
    newcomer = guests.cast.player_named(request.GET.get("arrived", ""))
    if newcomer and not form.is_bound:
        form.tick(newcomer)
    if form.is_valid():
        service = partial(
            set_attendance, night_id=night.pk, here=form.seats(), basis=form.cleaned_data["basis"]
        )
        if outcome := submit_form(request, campaign, form, service, night.get_absolute_url()):
            return go_on(request, outcome)
    context = {"night": night, "people": form, "newcomer": newcomer}
    return render(request, "encounters/nights/attendance.html", context)


@require_POST
@organiser_required
def announce_night(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(campaign.nights, number=number)
    service = partial(nights.announce_night, night_id=night.pk)
    return submit_button(request, campaign, service, night.get_absolute_url())


@organiser_required
def delete_night(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(campaign.nights, number=number)
    basis = nights.basis_for_deleting(Seating(Cast(campaign), night))
    return confirm(
        request,
        partial(nights.delete_night, night_id=night.pk, basis=request.POST.get("basis", "")),
        title=f"Delete {night}",
        intro="Its list of people and its tables go with it. Games that are recorded stay. This cannot be undone.",
        button="Delete",
        then=campaign.url("nights"),
        form=DeleteNightForm(posted(request), initial={"basis": basis}),
    )
