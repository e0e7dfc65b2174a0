"""What waits for the organiser: players' reports, games that came out of order, lapses, questions and Discord."""

from functools import partial
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.submitting import submit_button
from encounters.forms.corrections import ReasonForm
from encounters.ledger import lapses
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.models import Webhook
from encounters.presenters.consequences import lapse_in_words
from encounters.presenters.countdown import is_due_to_close
from encounters.presenters.sentence import Sentence
from encounters.presenters.waiting_games import waiting_statuses
from encounters.services import player_reports
from encounters.views.common.confirmation import confirm


class OpenChain(NamedTuple):
    chain: lapses.Chain
    first_game: int
    first_lapse: Sentence


@organiser_required
def todo(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    if request.method == "POST":
        service = partial(player_reports.confirm_waiting_games, ticks=set(request.POST.getlist("confirm")))
        return submit_button(request, campaign, service, request.path)
    book = ReadOnlyBook(campaign)
    context = {
        "waiting_games": waiting_statuses(book),
        "chains": [
            OpenChain(chain, chain.lapses[0].game, lapse_in_words(book.cast, chain.lapses[0]))
            for chain in lapses.chains(book.cast)
        ],
        "accepted": lapses.accepted_chains(book.cast),
        "kept_while_closed": campaign.waiting.count() if campaign.closed_on else 0,
        "is_due_to_close": is_due_to_close(campaign),
        "questions": campaign.rulings.filter(answer=""),
        "troubled_webhook": Webhook.in_trouble(campaign),
    }
    return render(request, "encounters/organise/todo.html", context)


@organiser_required
def discard_waiting_game(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    if not (game := campaign.waiting.filter(pk=number).first()):
        messages.info(request, "That game has already been dealt with.")
        return redirect(campaign.url("todo"))
    form = ReasonForm(posted(request))
    return confirm(
        request,
        lambda writer: player_reports.discard_waiting_game(writer, game.pk, form.cleaned_data["reason"]),
        form=form,
        title="Discard this game?",
        intro=Cast(campaign).line(game),
        button="Discard it",
        then=campaign.url("todo"),
    )
