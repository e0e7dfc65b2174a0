"""A player's own page, and their answers to reports."""

from functools import partial
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.access import member_required
from campaign.forms import posted_id
from campaign.models import Campaign, Master, Player
from campaign.requests import CampaignRequest
from campaign.submitting import submit_button
from encounters.ledger import dropped_reports, state
from encounters.ledger.book import ReadOnlyBook
from encounters.presenters.moment import Moment
from encounters.presenters.standings import Held, holdings
from encounters.presenters.waiting_games import waiting_statuses
from encounters.rules.control import Totals
from encounters.services import player_reports


class Realm(NamedTuple):
    master: Master
    land: list[Held]


@member_required
def my_games(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    me = campaign.players.filter(pk=request.access.player_id or 0).first()
    if not me:
        return render(request, "encounters/play/my_games.html", {"untied": player_reports.UNTIED})
    context = {
        "me": me,
        "waiting_games": waiting_statuses(ReadOnlyBook(campaign), me.pk),
        "discarded": dropped_reports.discarded_for(me),
        "another_game": player_reports.ANOTHER_GAME,
        "totals": state.totals_in(state.games(campaign).involving(me), "player").get(me.pk, Totals()),
        "realms": _realms_played_by(me),
    }
    return render(request, "encounters/play/my_games.html", context)


def _realms_played_by(player: Player) -> list[Realm]:
    games = state.games(player.campaign).order_by()
    played = {
        *games.filter(a_player=player).values_list("a_master", flat=True).distinct(),
        *games.filter(b_player=player).values_list("b_master", flat=True).distinct(),
    }
    moment = Moment.today(player.campaign)
    held = holdings(moment)
    masters = [master for master in moment.cast.masters.values() if master.pk in played]
    return [Realm(master, [row for row in held if row.holder == master]) for master in masters]


@require_POST
@member_required
def answer_report(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Agrees, unless the button was Dispute or Withdraw."""
    me, then = request.access.player_id, campaign.url("mine")
    if "withdraw" in request.POST:
        return submit_button(
            request, campaign, partial(player_reports.withdraw_report, report_id=number, player_id=me), then
        )
    dispute = request.POST.get("note", "") if "dispute" in request.POST else None
    same_as = posted_id(request.POST.get("same_as", ""))
    service = partial(
        player_reports.answer_report, report_id=number, player_id=me, dispute=dispute, same_as=same_as
    )
    return submit_button(request, campaign, service, then)
