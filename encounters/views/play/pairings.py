"""Quick pairings, for anyone. Nothing is stored: the address holds who is here and where they sit."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import urlencode

from campaign.access import reader_required
from campaign.models import Campaign, Master
from encounters.presenters.moment import Moment
from encounters.presenters.nights import next_night
from encounters.presenters.pairings import Seating, pairings_of, suggest, swapped

MOST_PRESENT = 128


def _address(campaign: Campaign, present: list[Master], seats: Seating) -> str:
    query: dict[str, list[int | str]] = {
        "here": [master.number for master in present],
        "seat": [master.number if master else "" for master in seats],
    }
    return f"{campaign.url('pairings')}?{urlencode(query, doseq=True)}"


@reader_required
def pairings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    active = {str(master.number): master for master in moment.cast.masters.values() if not master.retired_on}
    present = [master for number, master in active.items() if number in request.GET.getlist("here")]
    seats = [active.get(number) for number in request.GET.getlist("seat")[: 2 * MOST_PRESENT]]
    swap = [active.get(number) for number in request.GET.getlist("swap")]
    if not seats and 2 <= len(present) <= MOST_PRESENT:
        # A suggestion changes with each result, so the reader is sent to an address that holds this one.
        return HttpResponseRedirect(_address(campaign, present, swapped(suggest(moment, present), swap)))
    seats = swapped(seats, swap)
    context = {
        "moment": moment,
        "next_night": next_night(campaign),
        "masters": active.values(),
        "present": present,
        "most_present": MOST_PRESENT,
        "seats": seats,
        "pairings": pairings_of(moment, seats),
    }
    return render(request, "encounters/play/pairings.html", context)
