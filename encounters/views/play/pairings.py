"""Pairings for club night. Nothing is stored: the address holds who is here and where they sit."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.models import Campaign
from encounters.presenters.moment import Moment
from encounters.presenters.pairings import pairings_of, suggest, swapped

MOST_PRESENT = 128


@reader_required
def pairings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    active = {str(master.number): master for master in moment.cast.masters.values() if not master.retired_on}
    present = [master for number, master in active.items() if number in request.GET.getlist("here")]
    seats = [active.get(number) for number in request.GET.getlist("seat")[: 2 * MOST_PRESENT]]
    if not seats and 2 <= len(present) <= MOST_PRESENT:
        seats = suggest(moment, present)
    seats = swapped(seats, [active.get(number) for number in request.GET.getlist("swap")])
    context = {
        "moment": moment,
        "masters": active.values(),
        "present": present,
        "most_present": MOST_PRESENT,
        "seats": seats,
        "pairings": pairings_of(moment, seats),
    }
    return render(request, "encounters/play/pairings.html", context)
