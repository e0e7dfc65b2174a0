"""A campaign's front page."""

import datetime as dt

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaign.access import access_of, is_organiser, listed_for, reader_required
from campaign.models import Campaign
from encounters.ledger import dropped_reports
from encounters.presenters.cards.campaigns import campaign_preview
from encounters.presenters.countdown import Countdown
from encounters.presenters.ending import Ending
from encounters.presenters.home import Home
from encounters.presenters.moment import Moment
from encounters.presenters.nights import next_night
from encounters.presenters.places import everyones_places
from encounters.presenters.recaps import front_page
from encounters.presenters.standings import standings
from encounters.presenters.todo import count_things_to_do
from encounters.views.common.map_context import map_context

LEADERS = 6
LATEST = 5


@reader_required
def overview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    rows = standings(moment)
    player_id = access_of(request).player_id
    player = moment.cast.players[player_id] if player_id else None
    a_week_ago = timezone.now() - dt.timedelta(weeks=1)
    front = front_page(moment, rows, LATEST)
    ending = Ending(moment, rows) if campaign.closed_on else None
    # A campaign that never had a night, or a notice, is spared that query.
    ever_had = campaign.version.numbers
    context = {
        **map_context(moment),
        "next_night": next_night(campaign) if "night" in ever_had else None,
        "pinned": campaign.notices.filter(pinned=True).first() if "notice" in ever_had else None,
        "home": Home(moment, player) if player else None,
        "link_preview": campaign_preview(moment, rows, ending),
        "places": everyones_places(moment.cast, rows),
        "leaders": rows[:LEADERS],
        "latest": front.latest,
        "recap": front.recap,
        "ending": ending,
        "countdown": None if moment.victor else Countdown.of(campaign),
        "sequels": listed_for(request.user).filter(previous=campaign) if campaign.closed_on else [],
        "to_answer": campaign.waiting.to_be_answered_by(player).count()
        if player and not campaign.closed_on
        else 0,
        "newly_discarded": dropped_reports.discarded_for(player).filter(at__gte=a_week_ago).count()
        if player
        else 0,
        "to_do": count_things_to_do(moment.cast) if is_organiser(request) else 0,
    }
    return render(request, "encounters/public/overview.html", context)
