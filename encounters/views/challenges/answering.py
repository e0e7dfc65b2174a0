"""One challenge's page, and what can be done on it: accept, decline, withdraw, or choose a stake again."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import member_required, reader_required
from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest
from campaign.submitting import go_on, submit, submit_button
from encounters.forms.challenges import StakeForm
from encounters.presenters.challenges import Contender, ShownChallenge
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import receipt
from encounters.services import challenges
from encounters.services.challenges import Actor
from encounters.views.common.challenge_lookup import challenge_or_404


@reader_required
def challenge_page(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    today = Moment.today(campaign)
    return _page(request, today, challenge_or_404(today, number))


@member_required
def answer_challenge(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    """The button is `decline`, `withdraw`, `accept`, or `again` with the letter of the side that chooses."""
    today, actor = Moment.today(campaign), Actor.of(request.access)
    challenge = challenge_or_404(today, number)
    address = challenge.get_absolute_url()
    for button, service in (
        ("decline", challenges.decline_challenge),
        ("withdraw", challenges.withdraw_challenge),
    ):
        if button in request.POST:
            return submit_button(request, campaign, partial(service, number=number, actor=actor), address)
    if "accept" not in request.POST and "again" not in request.POST:
        return redirect(address)
    side = challenge.sender if request.POST.get("again") == "a" else challenge.receiver
    form = StakeForm(
        today, side.master, request.POST, challenge.offer_to(today, side), auto_id=f"{side.letter}_%s"
    )
    try:
        if form.is_valid():
            return _send_stake(request, challenge, side, form)
    except Refusal as refusal:
        # Read again, since the refusal may come of a change that was made a moment ago.
        today = Moment.today(campaign)
        challenge = challenge_or_404(today, number)
        if side.letter not in [each.letter for each in _asked_for_a_stake(actor, challenge)]:
            messages.error(request, refusal.message)
            return redirect(address)
        show_refusal(form, refusal)
    return _page(request, today, challenge, {side.letter: form})


def _send_stake(
    request: CampaignRequest, challenge: ShownChallenge, side: Contender, form: StakeForm
) -> HttpResponse:
    values = {
        "number": challenge.row.number,
        "actor": Actor.of(request.access),
        "stake": form.cleaned_data["stake"],
    }
    if "again" in request.POST:
        service = partial(challenges.choose_stake_again, letter=side.letter, **values)
    else:
        service = partial(challenges.accept_challenge, basis=form.cleaned_data["basis"], **values)
    address = challenge.get_absolute_url()
    outcome, kept, _ = submit(request, request.campaign, service, address)
    return go_on(request, outcome) if kept else redirect(address)


def _asked_for_a_stake(actor: Actor, challenge: ShownChallenge) -> list[Contender]:
    """The sides whose stake is wanted, and that this person speaks for."""
    wanted = [side for side in challenge.sides if side.must_choose_again or not side.has_answered]
    return [side for side in wanted if challenge.is_open and actor.speaks_for(side)]


def _page(
    request: CampaignRequest,
    today: Moment,
    challenge: ShownChallenge,
    sent: dict[str, StakeForm] | None = None,
) -> HttpResponse:
    """`sent` is a form that was refused, by its side's letter."""
    actor = Actor.of(request.access)

    def form_for(side: Contender) -> StakeForm:
        fresh = StakeForm(
            today,
            side.master,
            None,
            challenge.offer_to(today, side),
            initial={"basis": challenge.basis},
            auto_id=f"{side.letter}_%s",
        )
        return (sent or {}).get(side.letter, fresh)

    entry = challenge.row.entry
    context = {
        "challenge": challenge,
        "receipt": receipt(today.cast, entry) if entry else None,
        "stake_forms": [(side, form_for(side)) for side in _asked_for_a_stake(actor, challenge)],
        "own_side": challenge.side_of(actor.player_id),
        "may_report": actor.may_report(challenge),
        "may_withdraw": challenge.is_open and not challenge.report and actor.may_withdraw(challenge),
    }
    return render(request, "encounters/challenges/challenge.html", context)
