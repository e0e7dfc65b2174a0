"""Views that can show the campaign as it stood at an earlier moment."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import View, reader_required
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.presenters.moment import Moment
from encounters.publishing.contents.reading import PageRequest


def today_for(request: HttpRequest, campaign: Campaign) -> Moment:
    """The campaign as it stands. A published site's pages share one reading, which has only the players it may name."""
    return request.today if isinstance(request, PageRequest) else Moment.today(campaign)


def at_a_moment(view: Callable[..., HttpResponse]) -> View:
    """Opens a view to a campaign's readers, and hands it the moment that its address asks for."""

    @wraps(view)
    def view_at_the_moment(request: HttpRequest, campaign: Campaign, **arguments: object) -> HttpResponse:
        try:
            moment = Moment.asked(campaign, request.GET)
        except Refusal as refusal:
            context = {"title": "That moment cannot be shown", "message": refusal.message}
            return render(request, "notice.html", context, status=404 if refusal.code == "not-found" else 400)
        return view(request, moment, **arguments)

    return reader_required(view_at_the_moment)
