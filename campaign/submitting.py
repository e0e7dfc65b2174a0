"""How a page performs a service: with its form's one-time key, and never for a preview."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect

from campaign.forms import show_refusal
from campaign.idempotency import ALREADY_SENT
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import SiteRequest, only_previews
from campaign.services.outcome import Outcome
from campaign.services.perform import Attempt, OutcomeT, Service, perform

# Where a stored form leads: an address, or a way to work one out from the outcome.
Destination = str | Callable[[OutcomeT], str]


def submit(
    request: SiteRequest,
    campaign: Campaign | None,
    service: Service[OutcomeT],
    then: Destination[OutcomeT],
    *,
    asks_first: Callable[[OutcomeT], bool] | None = None,
    dry_run: bool | None = None,
    if_repeated: str = ALREADY_SENT,
) -> Attempt[OutcomeT]:
    """Performs the service as the signed-in user. If it is kept, `outcome.address` is where to go.

    `dry_run` is by default whether the request is a preview. `if_repeated` is told to a second sending.
    """

    def spend_the_key(outcome: OutcomeT) -> None:
        outcome.address = then if isinstance(then, str) else then(outcome)
        if request.sending:
            request.sending.remember(outcome.address, if_repeated)

    return perform(
        service,
        campaign,
        request.user if request.user.is_authenticated else "a visitor",
        dry_run=only_previews(request) if dry_run is None else dry_run,
        asks_first=asks_first,
        seen=request.POST.get("seen", ""),
        on_keep=spend_the_key,
    )


def submit_form(
    request: SiteRequest,
    campaign: Campaign | None,
    form: forms.BaseForm,
    service: Service[OutcomeT],
    then: Destination[OutcomeT],
    *,
    if_repeated: str = ALREADY_SENT,
) -> OutcomeT | None:
    """For a valid form with no preview. Returns the outcome if it was stored; a refusal is put on the form."""
    try:
        attempt = submit(request, campaign, service, then, if_repeated=if_repeated)
    except Refusal as refusal:
        show_refusal(form, refusal)
        return None
    return attempt.outcome if attempt.kept else None


def submit_button(
    request: SiteRequest, campaign: Campaign, service: Service[OutcomeT], then: str
) -> HttpResponse:
    """For a button with no page of its own. Its outcome or its refusal is told on the page that it leads to."""
    try:
        attempt = submit(request, campaign, service, then)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return HttpResponseRedirect(then)
    return go_on(request, attempt.outcome) if attempt.kept else HttpResponseRedirect(then)


def go_on(request: SiteRequest, outcome: Outcome, *, previewed: bool = False) -> HttpResponse:
    """Leaves a stored form's page, and says what was done. Warnings that were `previewed` are not said again."""
    if outcome.done:
        messages.success(request, " ".join(outcome.done))
    for warning in [] if previewed else outcome.cautions:
        messages.warning(request, warning)
    for sentence in outcome.follow_ups:
        messages.success(request, sentence)
    return HttpResponseRedirect(outcome.address)


def own_address(outcome: Outcome) -> str:
    """The destination of a form that leads to the thing which it stored."""
    return outcome.address
