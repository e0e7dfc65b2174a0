"""A Master's page, and a player's home and games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import access_of, reader_required
from campaign.models import Campaign
from campaign.published import is_published
from encounters.presenters.cards.masters import master_preview
from encounters.presenters.home import Home
from encounters.presenters.moment import Moment
from encounters.presenters.small_map import small_map
from encounters.presenters.standings import holdings, standings
from encounters.presenters.track_record import TrackRecord
from encounters.views.common.history_table import history_of


@reader_required
def master_detail(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    master = get_object_or_404(
        campaign.masters.select_related("faction", "played_by", "crew_of"), number=number
    )
    moment = Moment.today(campaign)
    crews = moment.cast.crews.get(master.pk)
    standing = next(row for row in standings(moment) if row.master == master)
    land = [row for row in holdings(moment) if row.holder == master]
    context = {
        "master": master,
        "crews": crews,
        "own_name": crews and moment.cast.master_index.own_name(master.pk),
        "standing": standing,
        "link_preview": master_preview(moment, standing),
        "land": land,
        "small_map": small_map(campaign, land, master),
        "track_record": TrackRecord(moment.cast, master),
        "table": history_of(request, moment, master),
    }
    return render(request, "encounters/public/master.html", context)


@reader_required
def player_detail(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    player = get_object_or_404(campaign.players, number=number)
    if request.GET.keys() & {"page", "sort"}:
        # Released links page and sort the player's games at this address.
        return redirect(f"{campaign.url('player-games', number)}?{request.GET.urlencode()}")
    home = Home(Moment.today(campaign), player, is_published(request))
    context = {
        "player": player,
        "home": home,
        "own": access_of(request).player_id == player.pk,
        "totals": home.totals,
    }
    return render(request, "encounters/public/player.html", context)


@reader_required
def player_games(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    player = get_object_or_404(campaign.players, number=number)
    context = {"player": player, "table": history_of(request, Moment.today(campaign), player)}
    return render(request, "encounters/public/player_games.html", context)
