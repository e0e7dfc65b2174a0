"""The one function that previews or commits a service. Every page, admin form, API call and command uses it."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from django.db import transaction
from django.dispatch import Signal

from campaign.models import Campaign, Version
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome

OutcomeT = TypeVar("OutcomeT", bound=Outcome)

# Sent with `writer` and `outcome` after each service in a campaign, inside its transaction. It lets the apps
# above this one store what must follow from a change.
after_change = Signal()


class Writer:
    """What a service is handed: who is acting, and the campaign as it stands now that it is locked."""

    def __init__(self, author: str, campaign: Campaign | None) -> None:
        self.author = author
        self._campaign = campaign
        # A service sets this if it may have changed which games are legal, or who must confirm them.
        self.affects_play = False

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            raise TypeError("This service must be performed in a campaign.")
        return self._campaign


Service = Callable[[Writer], OutcomeT]


class Attempt(NamedTuple, Generic[OutcomeT]):
    outcome: OutcomeT
    kept: bool
    # To confirm a preview, send this back as `seen`.
    digest: str


def perform(
    service: Service[OutcomeT],
    campaign: Campaign | None,
    author: object,
    *,
    dry_run: bool = False,
    asks_first: Callable[[OutcomeT], bool] | None = None,
    seen: str = "",
    on_keep: Callable[[OutcomeT], None] | None = None,
) -> Attempt[OutcomeT]:
    """Runs a service in one transaction, then keeps what it stored or takes it back.

    A preview is therefore the real change, tried and not kept. If `asks_first` is true of the outcome, it is
    kept only when `seen` shows that this very outcome was previewed. `on_keep` runs last, in the same
    transaction. `campaign` is None for a service that locks no campaign, such as making an account.
    """
    with transaction.atomic():
        writer = Writer(str(author), lock(campaign.pk) if campaign else None)
        outcome = service(writer)
        if campaign:
            after_change.send(Campaign, writer=writer, outcome=outcome)
        digest = outcome.digest()
        is_confirmed = seen == digest or not (asks_first and asks_first(outcome))
        kept = outcome.is_ready and is_confirmed and not dry_run
        if not kept:
            transaction.set_rollback(True)
        elif on_keep:
            on_keep(outcome)
    return Attempt(outcome, kept, digest)


def lock(campaign_id: int) -> Campaign:
    """Keeps the campaign's other writers waiting until this transaction ends, and loads it as they left it."""
    try:
        Version.wait_for_writers(campaign_id)
        return Campaign.objects.get(pk=campaign_id)
    except (Version.DoesNotExist, Campaign.DoesNotExist):
        raise Refusal("not-found", "This campaign has been deleted.") from None
