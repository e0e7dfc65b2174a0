"""Showing a change to the ledger before it is stored."""

from dataclasses import dataclass
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from campaign.forms import posted_id, show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import is_live_preview
from encounters.presenters.sentence import Sentence
from encounters.services.ledger_change import LapseChoice, LapseDecision, LedgerOutcome, Terms


class LapseOption(NamedTuple):
    value: LapseChoice
    label: str
    meaning: str


LAPSE_OPTIONS = (
    LapseOption(LapseChoice.LATER, "Decide later", "It waits on the to-do page."),
    LapseOption(
        LapseChoice.LET_STAND, "Let it stand", "The territory passes to its staker just before that game."
    ),
    LapseOption(LapseChoice.CHANGE_STAKE, "Change the stake", "Amend that game next."),
    LapseOption(LapseChoice.ACCEPT, "Accept", "The lapse stays, and leaves the to-do page."),
)


MOST_IN_A_SECTION = 40


class Section(NamedTuple):
    """One kind of consequence, with as many of its sentences as a page has room for."""

    title: str
    sentences: list[Sentence]
    more: int


@dataclass
class Preview:
    """What `previewed.html` shows beside its form."""

    request: HttpRequest
    # Whether the form opens complete. Its preview is then asked for by POST, since a GET must not take the lock.
    loads_at_once: bool = False
    outcome: LedgerOutcome | None = None
    # Posted back with the form, to say what was shown.
    seen: str = ""
    # Why nothing was stored.
    notice: str = ""
    # Whether the receipt's date is marked as not being today's.
    other_day: bool = False

    lapse_options = LAPSE_OPTIONS

    @property
    def sections(self) -> list[Section]:
        consequences = self.outcome.consequences if self.outcome else None
        return [
            Section(title, sentences[:MOST_IN_A_SECTION], len(sentences[MOST_IN_A_SECTION:]))
            for title, sentences in (consequences.sections if consequences else ())
        ]

    @property
    def is_loading(self) -> bool:
        return self.loads_at_once and self.request.method != "POST"

    @property
    def takes_focus(self) -> bool:
        """After a press that stored nothing, the page opens on the reason. Typing is never interrupted so."""
        return bool(self.notice) and not is_live_preview(self.request)

    def refuse(self, form: forms.BaseForm, refusal: Refusal) -> None:
        """A live preview replaces only itself, so it tells the refusal. Otherwise the form does, by its field."""
        if is_live_preview(self.request):
            self.notice = refusal.message
            return
        if "line" in form.fields and refusal.field != "date":
            refusal.field = "line"
        show_refusal(form, refusal)


def posted_terms(request: HttpRequest, form: forms.BaseForm) -> Terms:
    """The reason and basis of a valid form, and the choices made in its preview, which are named `chain-NUMBER`."""
    choices = {}
    for name, value in request.POST.items():
        number = posted_id(name.removeprefix("chain-")) if name.startswith("chain-") else None
        if number is not None and value in list(LapseChoice):
            choices[number] = LapseChoice(str(value))
    return Terms(form.cleaned_data.get("reason", ""), request.POST.get("basis", ""), choices)


def _stake_to_change(outcome: LedgerOutcome) -> LapseDecision | None:
    return next((each for each in outcome.decisions if each.choice == LapseChoice.CHANGE_STAKE), None)


def next_address(campaign: Campaign, outcome: LedgerOutcome, otherwise: str) -> str:
    """Leads to the later game whose stake the organiser chose to change, if they chose that."""
    if decision := _stake_to_change(outcome):
        return campaign.url("amend-encounter", decision.chain.lapses[0].game)
    return otherwise


def tell_next_step(request: HttpRequest, outcome: LedgerOutcome) -> None:
    if decision := _stake_to_change(outcome):
        messages.info(request, f"Now choose the stake that takes the place of {decision.chain.territory}.")
