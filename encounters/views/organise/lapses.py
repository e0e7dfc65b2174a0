"""Settling one chain of lapses from the to-do page."""

from django.http import HttpRequest, HttpResponse

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger import lapses
from encounters.ledger.book import Book
from encounters.views.common.change_page import Correction, ReasonForm

WAYS = {
    "stand": (
        lapses.let_stand,
        "Let it stand",
        "The territory passes to its staker just before the first affected game.",
    ),
    "accept": (lapses.accept, "Accept the lapse", "The lapse stays as it is, and leaves the to-do page."),
}


@organiser_required
def settle(request: HttpRequest, campaign: Campaign, number: int, way: str) -> HttpResponse:
    act, button, intro = WAYS[way]
    form = ReasonForm(request.POST)

    def change(book: Book) -> None:
        chain = next((chain for chain in lapses.chains(book.cast) if chain.territory.number == number), None)
        if not chain:
            raise Refusal("not-found", f"No lapse of #{number} is waiting any more.")
        act(book, chain, form.cleaned_data["reason"])

    return Correction(f"{button}: #{number}", form, change, campaign.url("todo"), button, intro).respond(
        request, campaign
    )
