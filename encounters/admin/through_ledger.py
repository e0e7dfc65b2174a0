"""An admin whose saves are ledger writes.

An error raised while saving would be a 500. So the form tries the very same write in `clean()`, and
takes it back. The admin's own transaction holds the campaign's lock from then until the real save.
"""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from campaign.admin import PartAdmin, PartAdminForm
from campaign.forms import ProseField, show_refusal
from campaign.models import Part
from campaign.refusal import Refusal
from encounters.ledger.book import Book, commit
from encounters.presenters import consequences
from encounters.presenters.consequences import Consequences, Snapshot, digest


def bullets(found: Consequences) -> str:
    return format_html("<ul>{}</ul>", format_html_join("", "<li>{}</li>", ([line] for line in found.lines())))


class LedgerForm(PartAdminForm):
    reason = ProseField(required=False, help_text="Kept in the campaign's log.")
    preview = forms.BooleanField(
        label="Preview only", required=False, help_text="Show what this would change, and store nothing."
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    basis = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["basis"] = self.stands()

    def stands(self) -> str:
        """A digest of the stored row, to notice that someone else has changed it."""
        row = self.instance
        return digest(list(type(row).objects.filter(pk=row.pk).values_list())) if row.pk else ""

    def write(self, book: Book) -> Any:
        """Makes the change from `cleaned_data`, and returns the stored row."""
        raise NotImplementedError

    def _post_clean(self) -> None:
        # The ledger checks and stores the values, so they are never copied on to the instance.
        return

    def clean(self) -> dict[str, Any] | None:
        super().clean()
        campaign = self.campaign
        for name, value in list(self.cleaned_data.items()):
            if campaign and isinstance(value, Part) and value.campaign_id != campaign.pk:
                self.add_error(name, f"{value} belongs to another campaign.")
        if self.errors or not campaign:
            return None
        self.data = dict(self.data.items())
        if self.cleaned_data["basis"] not in ("", stands := self.stands()):
            self.data["basis"] = stands
            raise forms.ValidationError(
                "Someone changed this while you were editing. Reload to see it, or save again to replace it."
            )
        try:
            with commit(campaign, "") as book, book.trial():
                before = Snapshot.of(book.cast)
                self.write(book)
                self.found = consequences.since(book.cast, before)
        except Refusal as refusal:
            show_refusal(self, refusal)
            return None
        seen = digest(book.version, self.found.lines())
        if self.cleaned_data["preview"] or (
            (self.found.lapses or self.cleaned_data["seen"]) and self.cleaned_data["seen"] != seen
        ):
            self.data["seen"], self.data["preview"] = seen, ""
            raise forms.ValidationError(
                format_html("Nothing is stored yet. Save again to confirm this: {}", bullets(self.found))
            )
        return None


class LedgerAdmin(PartAdmin):
    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        with commit(form.campaign, request.user) as book:
            stored = form.write(book)
        self.message_user(request, " ".join(form.found.lines()), messages.INFO)
        return self.model.objects.get(pk=stored.pk)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """`save_form` has stored it."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """There is nothing related to save."""
