"""The open challenges, whom a player may challenge, and the form that does it."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import member_required, reader_required
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, own_address, submit_form
from encounters.forms.challenges import ChallengeForm
from encounters.forms.pickers import USUAL_SIZE
from encounters.ledger import state
from encounters.ledger.book import ReadOnlyBook
from encounters.models.challenges import TIME_TO_ANSWER
from encounters.models.seats import Seat
from encounters.presenters.challenge_opponents import Opponent, Opponents
from encounters.presenters.challenges import live_challenges, open_challenges, shown
from encounters.presenters.moment import Moment
from encounters.presenters.offers import Offer
from encounters.services.challenges import check_players, send_challenge
from encounters.services.player_reports import UNTIED

# How many of a player's challenges that are over are still listed for them.
MOST_PAST = 5


@reader_required
def challenge_list(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    today, me = Moment.today(campaign), request.access.player_id
    context: dict[str, object] = {
        "moment": today,
        "others": [each for each in open_challenges(today) if not each.side_of(me)],
        "untied": UNTIED,
    }
    if me:
        own = live_challenges(today, me)
        past = campaign.challenges.involving(me).exclude(pk__in=[each.challenge.row.pk for each in own])
        context |= {"own": own, "past": shown(today, past.reverse()[:MOST_PAST])}
        if not campaign.closed_on and not today.victor:
            club = Opponents(today, today.cast.players[me], posted_id(request.GET.get("master", "")))
            challenged = [each.opponent.player for each in own]
            opponents = [each for each in club.all() if each.player not in challenged]
            context |= {
                "club": club,
                "opponents": [each for each in opponents if not each.obstacle],
                "barred": [each for each in opponents if each.obstacle],
            }
    return render(request, "encounters/challenges/list.html", context)


@member_required
def new_challenge(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    """Its query gives, by their numbers, the sender's `master`, the Master it is `against`, and their `player`."""
    today = Moment.today(campaign)
    try:
        club = _club(request, today)
        opponent = _opponent(request, club)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(campaign.url("challenges"))
    usual_size = state.games(campaign).values_list("soulstones", flat=True).last() or USUAL_SIZE
    offer = Offer.at(today, opponent.own_master, opponent.master)
    theirs = Offer.at(today, opponent.master, opponent.own_master)
    form = ChallengeForm(
        today, opponent.own_master, posted(request), offer, initial={"soulstones": usual_size}
    )
    if form.is_valid():
        service = partial(
            send_challenge,
            player_id=club.player.pk,
            master_id=form.master.pk,
            stake=form.cleaned_data["stake"],
            opponent=Seat(opponent.master.pk, opponent.player.pk),
            soulstones=form.cleaned_data["soulstones"],
        )
        if outcome := submit_form(request, campaign, form, service, own_address):
            return go_on(request, outcome)
    context = {
        "form": form,
        "opponent": opponent,
        "their_land": [today.cast.territories[number] for number in theirs.choices.land],
        "their_offer": theirs,
        "obstacle": "" if form.is_bound else _obstacle(club, opponent),
        "days_to_answer": TIME_TO_ANSWER.days,
    }
    return render(request, "encounters/challenges/new.html", context)


def _club(request: CampaignRequest, today: Moment) -> Opponents:
    me = today.cast.players.get(request.access.player_id)
    if me is None:
        raise Refusal("forbidden", UNTIED)
    return Opponents(today, me, posted_id(request.GET.get("master", "")))


def _opponent(request: CampaignRequest, club: Opponents) -> Opponent:
    masters = {str(master.number): master for master in club.cast.masters.values()}
    players = {str(player.number): player for player in club.cast.players.values()}
    try:
        own, theirs = masters[request.GET["master"]], masters[request.GET["against"]]
        player = players[request.GET["player"]]
    except KeyError:
        message = "That address names no opponent who is in the campaign. Choose one from this list."
        raise Refusal("not-found", message) from None
    return club.opponent(own, theirs, player)


def _obstacle(club: Opponents, opponent: Opponent) -> str:
    """What sending the form would be refused for, whatever the stake."""
    try:
        ReadOnlyBook(club.cast.campaign).require_open()
        check_players(club.player, opponent.player)
    except Refusal as refusal:
        return refusal.message
    return opponent.obstacle
