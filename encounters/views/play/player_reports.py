"""A player's own page, and their answers to reports."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.access import member_required
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.requests import CampaignRequest
from campaign.submitting import submit_button
from encounters.ledger import dropped_reports
from encounters.ledger.book import ReadOnlyBook
from encounters.presenters.home import Home
from encounters.presenters.moment import Moment
from encounters.presenters.waiting_games import waiting_statuses
from encounters.services import player_reports


@member_required
def my_games(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    me = campaign.players.filter(pk=request.access.player_id or 0).first()
    if not me:
        return render(request, "encounters/play/my_games.html", {"untied": player_reports.UNTIED})
    home = Home(Moment.today(campaign), me)
    context = {
        "me": me,
        "waiting_games": waiting_statuses(ReadOnlyBook(campaign), me.pk),
        "discarded": dropped_reports.discarded_for(me),
        "another_game": player_reports.ANOTHER_GAME,
        "home": home,
        "own": True,
        "totals": home.totals,
    }
    return render(request, "encounters/play/my_games.html", context)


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
