"""A Master's page and a player's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import reading
from campaign.models import Campaign
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.pages.history import history_table, naming
from encounters.reports.moment import Moment
from encounters.reports.standings import holdings, standings
from encounters.rules.control import Record


@reading
def master(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    master = get_object_or_404(campaign.masters.select_related("faction"), number=number)
    moment = Moment.today(campaign)
    context = {
        "master": master,
        "standing": next(row for row in standings(moment) if row.master == master),
        "land": [row for row in holdings(moment) if row.holder == master],
        "table": history_table(request, moment.cast, campaign.entries.filter(naming(master))),
    }
    return render(request, "encounters/master.html", context)


@reading
def player(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    player = get_object_or_404(campaign.players, number=number)
    records = state.records_in(state.games(campaign).filter(naming(player)), "player")
    table = history_table(request, Cast(campaign), campaign.entries.filter(naming(player)))
    context = {"player": player, "record": records.get(player.pk, Record()), "table": table}
    return render(request, "encounters/player.html", context)
