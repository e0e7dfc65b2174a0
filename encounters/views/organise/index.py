"""The organiser's own page: what is next, and then every tool."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import organiser_required
from campaign.models import Campaign
from encounters.presenters.agenda import Agenda
from encounters.presenters.countdown import is_due_to_close
from encounters.presenters.moment import Moment
from encounters.presenters.todo import count_things_to_do


@organiser_required
def organise(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    today = Moment.today(campaign)
    context = {
        "agenda": Agenda(today),
        "to_do": count_things_to_do(today.cast),
        "is_due_to_close": is_due_to_close(campaign),
    }
    return render(request, "encounters/organise/index.html", context)
