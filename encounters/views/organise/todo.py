"""What waits for the organiser: players' reports, games that came out of order, and chains of lapses."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.refusal import counted, listed
from encounters.ledger import lapses, player_reports, waiting
from encounters.ledger.book import commit
from encounters.ledger.cast import Cast
from encounters.presenters.consequences import lapse_in_words
from encounters.presenters.waiting_games import tick_for, waiting_statuses
from encounters.views.common.confirmation import confirm


@organiser_required
def todo(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    with commit(campaign, request.user) as book:
        if request.method == "POST":
            ticked = [
                game for game in campaign.waiting.all() if tick_for(game) in request.POST.getlist("confirm")
            ]
            done = player_reports.confirm(book, ticked)
            if recorded := [*done.values(), *player_reports.settle(book).values()]:
                messages.success(request, f"Recorded {listed([str(entry) for entry in recorded])}.")
            if left := len(request.POST.getlist("confirm")) - len(done):
                messages.error(
                    request,
                    f"{counted(left, 'game')} could not be recorded, or changed while you were looking.",
                )
            return redirect(request.path)
        chains = [(chain, lapse_in_words(book.cast, chain.lapses[0])) for chain in lapses.chains(book.cast)]
        queued = waiting_statuses(book)
    return render(
        request,
        "encounters/organise/todo.html",
        {"chains": chains, "queued": queued, "questions": campaign.rulings.filter(answer="")},
    )


@organiser_required
def discard(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    if not (game := campaign.waiting.filter(pk=number).first()):
        return redirect(campaign.url("todo"))
    page = {"title": "Discard this game?", "intro": Cast(campaign).line(game), "button": "Discard it"}
    return confirm(request, campaign, lambda book: waiting.discard(book, game), campaign.url("todo"), **page)
