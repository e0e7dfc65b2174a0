"""Showing a change before it is stored, and storing only what was shown."""

import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest

from campaign.forms import show_refusal
from campaign.refusal import Refusal
from encounters.ledger import lapses
from encounters.ledger.book import Book
from encounters.models import Entry
from encounters.presenters import consequences
from encounters.presenters.consequences import Consequences, Snapshot, digest
from encounters.presenters.receipts import Receipt, receipt

CHOICES = (
    ("later", "Decide later", "It waits on the to-do page."),
    ("stand", "Let it stand", "The territory passes to its staker just before that game."),
    ("change", "Change the stake", "Amend that game next."),
    ("accept", "Accept", "The lapse stays, and leaves the to-do page."),
)


class LapseDecision(NamedTuple):
    chain: lapses.Chain
    choice: str

    @property
    def choices(self) -> tuple[tuple[str, str, str], ...]:
        return CHOICES


@dataclass
class Preview:
    receipt: Receipt | None = None
    other_day: bool = False
    consequences: Consequences | None = None
    problems: list[LapseDecision] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Posted back to say what was shown.
    seen: str = ""
    notice: str = ""

    def tell(self, book: Book, entry: Entry | None) -> None:
        if entry:
            if self.problems:
                entry.refresh_from_db()
            self.receipt = receipt(book.cast, entry)

    def weigh(self, request: HttpRequest, book: Book, before: Snapshot, reason: str = "") -> None:
        """Applies the organiser's choice for each new chain of lapses, and works out what then differs."""
        for chain in lapses.chains(book.cast, before.lapsed):
            choice = request.POST.get(f"chain-{chain.territory.number}", "later")
            self.problems.append(LapseDecision(chain, choice))
            if choice in ("stand", "accept"):
                (lapses.let_stand if choice == "stand" else lapses.accept)(book, chain, reason)
        self.consequences = consequences.since(book.cast, before)

    def digest(self) -> str:
        told = self.receipt and (self.receipt.entry.date, self.receipt.text())
        return digest(told, self.consequences and self.consequences.lines(), self.warnings)

    def next_address(self, request: HttpRequest, book: Book, otherwise: str) -> str:
        for chain, choice in self.problems:
            if choice == "change":
                messages.info(request, f"Now choose the stake that takes the place of {chain.territory}.")
                return book.campaign.url("amend-encounter", chain.lapses[0].game)
        return otherwise


@dataclass
class Recording(Preview):
    """A preview, with the questions that only a new game raises."""

    repeats: str = ""
    earlier: Entry | None = None
    placed_earlier: bool = False
    cause: str = ""

    def is_confirmed(self, request: HttpRequest) -> bool:
        if request.POST.get("seen") != self.seen:
            self.notice = "Nothing is stored yet. Check this receipt, then press the button again."
        elif self.repeats and "rematch" not in request.POST:
            self.notice = "Nothing is stored yet. Tick the box if this really is another game."
        return not self.notice

    def refused(self, refusal: Refusal) -> Refusal:
        """A repeat is the likeliest reason why the rules refuse a game, so that is said first."""
        if self.repeats:
            refusal.message = f"This looks like {self.repeats}, which is already in. {refusal.message}"
        return refusal


def is_live(request: HttpRequest) -> bool:
    """Whether the page is refreshing its preview while someone types."""
    return "HX-Request" in request.headers


def wants_saving(request: HttpRequest) -> bool:
    return request.method == "POST" and not is_live(request) and "preview" not in request.POST


class Once:
    """A form's one-time key. The same key with other contents is a new submission, made after going back."""

    def __init__(self, request: HttpRequest) -> None:
        self.key = request.POST.get("key") or secrets.token_urlsafe(12)
        posted = sorted(
            (name, value) for name, value in request.POST.items() if name != "csrfmiddlewaretoken"
        )
        self.fingerprint = digest(self.key, request.path, posted)

    def earlier_answer(self, book: Book) -> str | None:
        return next(
            (
                answer["address"]
                for answer in book.campaign.submissions.filter(key=self.fingerprint).values_list(
                    "answer", flat=True
                )
            ),
            None,
        )

    def remember(self, book: Book, address: str) -> str:
        book.campaign.submissions.create(key=self.fingerprint, answer={"address": address})
        return address


def refuse(form: Any, shown: Preview, refusal: Refusal, request: HttpRequest) -> None:
    if is_live(request):
        shown.notice = refusal.message
    else:
        refusal.field = "line" if "line" in form.fields and refusal.field != "date" else refusal.field
        show_refusal(form, refusal)
