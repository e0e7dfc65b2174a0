"""An admin whose saves change the ledger. It asks first where a page would warn."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from campaign.admin.base import PartAdmin, ServiceForm
from campaign.digests import digest
from campaign.forms import ProseField
from campaign.forms.base import show_values
from campaign.models import Part
from campaign.services.outcome import Outcome
from campaign.services.perform import Attempt
from encounters.services.ledger_change import LedgerOutcome, Terms


def what_changes(outcome: LedgerOutcome) -> list[str]:
    """Its effect on today's map. A game at the very end of the ledger has only its receipt to tell that."""
    if outcome.consequences is not None:
        return [line for line in outcome.consequences.lines() if line not in outcome.new_lapses]
    return [outcome.receipt.text()] if outcome.receipt else []


def _bullets(lines: Iterable[str]) -> str:
    return format_html("<ul>{}</ul>", format_html_join("", "<li>{}</li>", ([line] for line in lines)))


class LedgerForm(ServiceForm):
    reason = ProseField(required=False, help_text="Kept in the campaign's log.")
    preview = forms.BooleanField(
        label="Preview only", required=False, help_text="Show what this would change, and store nothing."
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial["basis"] = digest(self.how_it_stands())

    def how_it_stands(self) -> str:
        """The stored row, as its service would say it."""
        raise NotImplementedError

    def terms(self) -> Terms:
        return Terms(self.cleaned_data["reason"], self.cleaned_data["basis"])

    def _post_clean(self) -> None:
        """Copies nothing on to the instance, since the ledger checks and stores the values itself."""

    def clean(self) -> None:
        campaign = self.campaign
        for name, value in list(self.cleaned_data.items()):
            if campaign and isinstance(value, Part) and value.campaign_id != campaign.pk:
                self.add_error(name, f"{value} belongs to another campaign.")

    def review(self, trial: Attempt) -> None:
        outcome, seen = trial.outcome, self.cleaned_data["seen"]
        # A new game's digest leaves out what it repeats, which this page asks about along with the rest.
        shown = digest(trial.digest, outcome.cautions)
        if self.cleaned_data["preview"] or ((outcome.cautions or seen) and seen != shown):
            show_values(self, seen=shown, preview="")
            lines = [*outcome.cautions, *what_changes(outcome), *outcome.follow_ups]
            self.add_error(
                None, format_html("Nothing is stored yet. Save again to confirm this: {}", _bullets(lines))
            )


class LedgerAdmin(PartAdmin):
    def tell(self, request: HttpRequest, outcome: Outcome) -> None:
        if isinstance(outcome, LedgerOutcome) and (lines := what_changes(outcome)):
            self.message_user(request, " ".join(lines), messages.INFO)
        super().tell(request, outcome)
