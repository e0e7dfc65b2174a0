"""Writing a battle report, and removing one."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import member_required
from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, own_address, submit_form
from encounters.forms.battle_reports import BattleReportForm, RemovalForm
from encounters.models import BattleReport, Entry
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import receipts
from encounters.services import battle_reports as services
from encounters.services.challenges import Actor
from encounters.views.common.lookups import entry_or_404


@member_required
def write_battle_report(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    """`number` is the game's. Whoever has a report on it already edits that."""
    game, actor = entry_or_404(campaign, Entry.Kind.ENCOUNTER, number), Actor.of(request.access)
    try:
        services.check_may_write(actor, game)
    except Refusal as refusal:
        if request.method != "POST":
            messages.error(request, refusal.message)
            return redirect(game)
        # The game changed while they wrote. They keep their words, and no picture is decoded for nothing.
        form = BattleReportForm(request.POST, None, BattleReport(entry=game), None)
        show_refusal(form, refusal)
        return _page(request, game, form)
    report = services.own_report(actor, game)
    form = BattleReportForm(posted(request), request.FILES or None, report, request.user.pk)
    if form.is_valid():
        service = partial(services.write_battle_report, game_number=number, actor=actor, draft=form.draft())
        if outcome := submit_form(request, campaign, form, service, own_address):
            return go_on(request, outcome)
    return _page(request, game, form)


def _page(request: CampaignRequest, game: Entry, form: BattleReportForm) -> HttpResponse:
    today = Moment.today(request.campaign)
    (receipt,) = receipts(today.cast, [game], today)
    context = {"title": f"Battle report on {game}", "form": form, "game": game, "receipt": receipt}
    return render(request, "encounters/play/battle_report.html", context)


@member_required
def remove_battle_report(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    actor = Actor.of(request.access)
    if not (report := campaign.battlereports.filter(number=number).first()):
        messages.info(request, "That battle report has been removed.")
        return redirect(campaign)
    game = report.entry
    if not services.may_remove(actor, report):
        messages.error(request, services.NOT_YOURS_TO_REMOVE)
        return redirect(game)
    form = RemovalForm(posted(request), report)
    if form.is_valid():
        service = partial(
            services.remove_battle_report, number=number, actor=actor, only_photo=form.only_photo
        )
        if outcome := submit_form(request, campaign, form, service, game.get_absolute_url()):
            return go_on(request, outcome)
    context = {"title": "Remove this battle report?", "form": form, "report": report, "game": game}
    return render(request, "encounters/play/remove_battle_report.html", context)
