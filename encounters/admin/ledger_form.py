"""An admin whose saves change the ledger. It asks first where a page would warn."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from campaign.admin.base import PartAdmin, ServiceForm
from campaign.digests import digest
from campaign.forms import ProseField
from campaign.forms.base import show_values
from campaign.models import Part
from campaign.services.outcome import Outcome
from campaign.services.perform import Attempt
from encounters.admin import confirmation
from encounters.services.ledger_change import LedgerOutcome, Terms


class LedgerForm(ServiceForm):
    reason = ProseField(required=False, help_text="Kept in the campaign's log.")
    # The Preview button's name.
    preview = forms.BooleanField(required=False)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Filled in when the form is valid, but was not stored because it must be looked at first.
        self.confirmation: list[confirmation.Part] = []
        if self.instance.pk:
            self.initial["basis"] = digest(self.how_it_stands())

    def how_it_stands(self) -> str:
        """The stored row, as its service would say it."""
        raise NotImplementedError

    @property
    def always_asks(self) -> bool:
        return False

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
        if self.cleaned_data["preview"] or ((outcome.cautions or seen or self.always_asks) and seen != shown):
            show_values(self, seen=shown)
            self.confirmation = confirmation.confirmation_of(outcome)
            # Only an error stops the admin from saving. The page shows the confirmation in its place.
            self.add_error(None, "Nothing is stored yet.")


class LedgerAdmin(PartAdmin):
    change_form_template = "admin/ledger_form.html"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        context["can_preview"] = True
        if parts := context["adminform"].form.confirmation:
            # Confirming goes where the button that was pressed would have gone.
            pressed = next((name for name in ("_continue", "_addanother") if name in request.POST), "_save")
            context.update(confirmation=parts, errors=[], confirm_as=pressed)
        return super().render_change_form(request, context, *args, **options)

    def tell(self, request: HttpRequest, outcome: Outcome) -> None:
        if isinstance(outcome, LedgerOutcome) and (lines := confirmation.what_changes(outcome)):
            self.message_user(request, " ".join(lines), messages.INFO)
        super().tell(request, outcome)
