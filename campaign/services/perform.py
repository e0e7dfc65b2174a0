"""The one function that previews or commits a service. Every page, admin form, API call and command uses it."""

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from django.db import transaction
from django.dispatch import Signal

from campaign.models import Campaign, Version
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.slow_work import putting_off
from campaign.snapshot import one_instant

OutcomeT = TypeVar("OutcomeT", bound=Outcome)

# Sent with `writer` and `outcome` after each service in a campaign, inside its transaction. It lets the apps
# above this one store what must follow from a change.
after_change = Signal()

# How often a `TwoStep` is prepared without the lock. After that it is prepared under it, where nothing can overtake it.
MOST_PREPARATIONS = 2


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


class Prepared(NamedTuple, Generic[OutcomeT]):
    """What the first half of a `TwoStep` answers."""

    # Stores what was worked out. It runs at most once, and only if the campaign has not changed since.
    finish: Service[OutcomeT]
    # What `finish` would answer, follow-ups included, where that is known. A preview then takes no lock.
    foreseen: OutcomeT | None = None


@dataclass(frozen=True)
class TwoStep(Generic[OutcomeT]):
    """A service with a slow first half that only reads. `perform` runs that half before it takes the lock."""

    prepare: Callable[[Campaign], Prepared[OutcomeT]]

    def __call__(self, writer: Writer) -> OutcomeT:
        """Both halves at once, for a writer who has the lock already."""
        return self.prepare(writer.campaign).finish(writer)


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

    A `TwoStep` is prepared first, from one snapshot, and again if another writer changes the campaign meanwhile.
    A service that changes a large map is also run more than once: see `slow_work`.
    """

    def attempt(service: Service[OutcomeT]) -> Attempt[OutcomeT]:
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

    def prepare_and_attempt(service: TwoStep[OutcomeT], campaign_id: int) -> Attempt[OutcomeT]:
        with one_instant():
            current = _load(campaign_id)
            stamp = _Stamp.of(current)
            finish, foreseen = service.prepare(current)
        if foreseen and (dry_run or not foreseen.is_ready):
            return Attempt(foreseen, False, foreseen.digest())
        return attempt(partial(_unless_overtaken, finish, stamp))

    def attempt_in(campaign_id: int) -> Attempt[OutcomeT]:
        if isinstance(service, TwoStep):
            for _ in range(MOST_PREPARATIONS):
                with suppress(_Overtaken):
                    return prepare_and_attempt(service, campaign_id)
        return attempt(service)

    return putting_off(partial(attempt_in, campaign.pk)) if campaign else attempt(service)


def lock(campaign_id: int) -> Campaign:
    """Keeps the campaign's other writers waiting until this transaction ends, and loads it as they left it."""
    with suppress(Version.DoesNotExist):  # Then the campaign has gone too, as `_load` says.
        Version.wait_for_writers(campaign_id)
    return _load(campaign_id)


def _load(campaign_id: int) -> Campaign:
    try:
        # The version says which features were ever used, which spares the follow-ups of the others a query.
        return Campaign.objects.select_related("version").get(pk=campaign_id)
    except Campaign.DoesNotExist:
        raise Refusal("not-found", "This campaign has been deleted.") from None


class _Stamp(NamedTuple):
    """All that a preparation depends on."""

    # `pages` rises with the roster, aliases, land and settings too, which the ledger's version does not.
    ledger: int
    pages: int
    today: dt.date

    @classmethod
    def of(cls, campaign: Campaign) -> "_Stamp":
        ledger, pages = Version.objects.values_list("ledger", "pages").get(pk=campaign.pk)
        return cls(ledger, pages, campaign.today())


class _Overtaken(Exception):
    """The campaign changed between a preparation and the lock."""


def _unless_overtaken(finish: Service[OutcomeT], stamp: _Stamp, writer: Writer) -> OutcomeT:
    if _Stamp.of(writer.campaign) != stamp:
        raise _Overtaken
    return finish(writer)
