"""What waits for the organiser: chains of lapses, and games that could not be recorded yet."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import organising
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger import lapses, waiting
from encounters.ledger.book import commit
from encounters.ledger.cast import Cast
from encounters.models import WaitingGame
from encounters.reports.consequences import lapse_in_words


class Waiting(NamedTuple):
    game: WaitingGame
    line: str
    obstacle: Refusal | None


def waiting_games(cast: Cast) -> list[Waiting]:
    games = cast.campaign.waiting.all()
    return [
        Waiting(game, cast.line(game), waiting.obstacle(cast, waiting.dated(cast, game))) for game in games
    ]


def open_items(cast: Cast) -> int:
    return len(lapses.chains(cast)) + cast.campaign.waiting.count()


@organising
def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    cast = Cast(campaign)
    chains = [(chain, lapse_in_words(cast, chain.lapses[0])) for chain in lapses.chains(cast)]
    return render(request, "encounters/todo.html", {"chains": chains, "waiting": waiting_games(cast)})


@require_POST
@organising
def discard(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    with commit(campaign, request.user) as book:
        for game in campaign.waiting.filter(pk=number):
            messages.success(request, f"Discarded {book.cast.line(game)}")
            waiting.discard(book, game)
    return redirect(campaign.url("todo"))
