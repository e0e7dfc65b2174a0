"""The opening position, set by hand or by a random deal."""

import secrets
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.access import organiser_required
from campaign.forms import NameField, Select
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger import land, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.presenters.consequences import digest
from encounters.rules.values import Holding
from encounters.views.common.change_page import Correction, reason_field

# With more options than this on one page, holders are typed with suggestions instead of chosen.
MOST_OPTIONS = 10_000


class OpeningForm(forms.Form):
    def __init__(self, cast: Cast, data: Any, holdings: dict[int, Holding]) -> None:
        super().__init__(data)
        self.cast, self.numbers = cast, sorted(holdings)
        choices = [("", "Unclaimed"), *((name, name) for name in cast.names.values())]
        few = len(choices) * len(holdings) <= MOST_OPTIONS
        for number, (holder, salted) in holdings.items():
            widget = Select(choices=choices) if few else forms.TextInput({"list": "masters"})
            name = cast.names.get(holder or 0, "")
            self.fields[f"holder-{number}"] = NameField(
                label=str(cast.territories[number]), required=False, widget=widget, initial=name
            )
            self.fields[f"salted-{number}"] = forms.BooleanField(required=False, initial=salted)
        if land.has_begun(cast):
            self.fields["reason"] = reason_field()

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"holder-{number}"], self[f"salted-{number}"]) for number in self.numbers]

    def clean(self) -> None:
        self.holdings = {}
        for number in self.numbers:
            name = self.cleaned_data.get(f"holder-{number}")
            try:
                holder = self.cast.glossary.masters.find(name) if name else None
                self.holdings[number] = Holding(holder, self.cleaned_data[f"salted-{number}"])
            except Refusal as refusal:
                self.add_error(f"holder-{number}", refusal.message)


class OpeningCorrection(Correction):
    def needs_no_preview(self, book: Book) -> bool:
        """With nothing in the ledger, the form itself shows all that there is to see."""
        return not book.campaign.entries.exists()


@organiser_required
def opening_position(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    cast = Cast(campaign)
    holdings = state.board_before(cast, state.START).holdings
    active = [pk for pk, master in cast.masters.items() if not master.retired_on]
    if dealing := "deal" in request.GET and bool(active):
        holdings = land.dealt(holdings, active, int(digest(request.GET["deal"]), 16))
    form = OpeningForm(cast, request.POST or None, holdings)

    def change(book: Book) -> None:
        land.set_opening(book, form.holdings, form.cleaned_data.get("reason", ""))

    def basis(book: Book) -> str:
        now = state.board_before(book.cast, state.START).holdings
        return f"a different position ({digest(sorted(now.items()))[:6]}); reload the page to see it."

    begun = campaign.entries.exists()
    done = campaign.url("overview" if begun else "share")
    page = OpeningCorrection(
        "Opening position",
        form,
        change,
        done,
        "Save the position",
        basis=basis,
        template="encounters/setup/opening.html",
    )
    unclaimed = sum(holding.holder is None for holding in holdings.values())
    return page.respond(
        request, campaign, begun=begun, dealing=dealing, next_deal=secrets.token_hex(3), unclaimed=unclaimed
    )
