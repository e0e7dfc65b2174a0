"""Reporting the score of an accepted challenge, which gives the rest of its game."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import member_required
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, is_live_preview, only_previews, posted
from campaign.submitting import go_on, submit
from encounters.forms.challenges import ScoreForm
from encounters.presenters.challenges import Status
from encounters.presenters.moment import Moment
from encounters.services import challenges
from encounters.services.challenges import Actor
from encounters.services.record import IfRepeat
from encounters.views.common.challenge_lookup import challenge_or_404
from encounters.views.common.preview import Preview, next_address, posted_terms, tell_next_step


@member_required
def report_score(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    challenge = challenge_or_404(Moment.today(campaign), number)
    is_due = challenge.status == Status.ACCEPTED and Actor.of(request.access).may_report(challenge)
    if not is_due and not is_live_preview(request):
        if request.method == "POST":
            why = challenges.NOT_YOURS_TO_REPORT if challenge.status == Status.ACCEPTED else challenge.summary
            messages.error(request, f"Your score was not stored. {why}")
        return redirect(challenge)
    form, preview = ScoreForm(challenge, posted(request)), Preview(request)
    if form.is_valid():
        try:
            if response := _submit(request, form, preview):
                return response
        except Refusal as refusal:
            preview.refuse(form, refusal)
    context = {"challenge": challenge, "form": form, "preview": preview}
    return render(request, "encounters/challenges/score.html", context)


def _submit(request: CampaignRequest, form: ScoreForm, preview: Preview) -> HttpResponse | None:
    """Stores the game if its receipt is the one that was shown, and otherwise fills in the preview."""
    campaign, row = request.campaign, form.challenge.row
    service = partial(
        challenges.report_score,
        number=row.number,
        actor=Actor.of(request.access),
        score=form.score(),
        terms=posted_terms(request, form),
        if_repeat=IfRepeat.WARN if "rematch" in request.POST else IfRepeat.ASK,
    )
    outcome, kept, preview.seen = submit(
        request,
        campaign,
        service,
        lambda outcome: next_address(campaign, outcome, row.get_absolute_url()),
        asks_first=lambda outcome: True,
    )
    if kept:
        tell_next_step(request, outcome)
        return go_on(request, outcome, previewed=True)
    preview.outcome, preview.other_day = outcome, form.score().date != campaign.today()
    if not only_previews(request):
        is_unseen = request.POST.get("seen") != preview.seen
        advice = (
            "Check this receipt, then press the button again."
            if is_unseen
            else "Tick the box if this really is another game."
        )
        preview.notice = f"Nothing is stored yet. {advice}"
    return None
