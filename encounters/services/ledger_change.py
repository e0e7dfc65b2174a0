"""What the services that change the ledger share: opening it, settling new lapses, and saying what changed."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from campaign.digests import digest
from campaign.refusal import Refusal
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer
from encounters.ledger import lapses
from encounters.ledger.book import Book, commit
from encounters.models import Entry
from encounters.presenters import consequences
from encounters.presenters.consequences import Consequences, Snapshot
from encounters.presenters.overrides import gifts_after, overrides
from encounters.presenters.proclamations import grouped_receipt
from encounters.presenters.receipts import Receipt


class LapseChoice(StrEnum):
    """What the organiser wants done about a new chain of lapses."""

    LATER = "later"
    LET_STAND = "stand"
    CHANGE_STAKE = "change"
    ACCEPT = "accept"


class LapseDecision(NamedTuple):
    chain: lapses.Chain
    choice: LapseChoice


class Terms(NamedTuple):
    """What can be said about any change to the ledger."""

    reason: str = ""
    # A digest of how the thing stood when its form was opened. Empty replaces whatever is there.
    basis: str = ""
    # By territory number. A chain that is not named is left for later.
    lapse_choices: Mapping[int, LapseChoice] = {}
    # Upholds every new chain, and then those that upholding causes.
    let_all_stand: bool = False


NO_TERMS = Terms()


@dataclass(kw_only=True)
class LedgerOutcome(Outcome):
    # The ledger's version before the change.
    version: int = 0
    receipt: Receipt | None = None
    # None for a game at the very end of the ledger, whose receipt says all that it does.
    consequences: Consequences | None = None
    # How the campaign stood before the change, which `consequences` are measured from.
    before: Snapshot | None = None
    decisions: list[LapseDecision] = field(default_factory=list)

    def compare_with(self, book: Book, before: Snapshot) -> None:
        """Call once the receipt is set: a victory that it tells is not told again."""
        if self.receipt and self.receipt.victor and not before.victor:
            before = before._replace(victor=self.receipt.victor)
        self.before, self.consequences = before, consequences.since(book.cast, before)

    @property
    def moves_anything(self) -> bool:
        return bool(self.consequences and self.consequences.sentences)

    @property
    def new_lapses(self) -> list[str]:
        return [str(sentence) for sentence in self.consequences.lapses] if self.consequences else []

    @property
    def cautions(self) -> list[str]:
        return [*self.warnings, *self.new_lapses]

    def digest(self) -> str:
        """It starts with the version, so that any other change to the ledger makes a preview stale."""
        return f"{self.version}:{self.digest_of_preview()}"

    def digest_of_preview(self) -> str:
        told = self.receipt and (self.receipt.entry.date, self.receipt.text())
        return digest(told, self.consequences and self.consequences.lines(), self.warnings, self.follow_ups)

    def ledger_changed_since(self, seen: str) -> bool:
        return bool(seen) and not seen.startswith(f"{self.version}:")


def open_book(writer: Writer) -> AbstractContextManager[Book]:
    writer.affects_play = True
    return commit(writer.campaign, writer.author)


def load_entry(book: Book, kind: str, number: int) -> Entry:
    entry = book.campaign.entries.filter(kind=kind, number=number).first()
    if entry is None:
        raise Refusal("not-found", f"{book.campaign} has no {Entry(kind=kind, number=number)}.")
    return entry


def check_basis(terms: Terms, how_it_stands: str, *, say_it: bool = True) -> None:
    """Refuses to replace a change that someone else made after the form was opened.

    `say_it` is false where `how_it_stands` is too long for a sentence.
    """
    if terms.basis not in ("", digest(how_it_stands)):
        now = f"It now stands as: {how_it_stands}" if say_it else "Open the page afresh to see it."
        raise Conflict(
            f"Someone changed this while you were editing, so nothing was stored. {now} Save again to replace that.",
            digest(how_it_stands),
        )


def settle_new_lapses(book: Book, before: Snapshot, terms: Terms) -> list[LapseDecision]:
    """Does what the terms say about each chain of lapses that has appeared since `before`."""
    if terms.let_all_stand:
        lapses.let_all_stand(book, before.lapsed, terms.reason)
    decisions = [
        LapseDecision(chain, terms.lapse_choices.get(chain.territory.number, LapseChoice.LATER))
        for chain in lapses.chains(book.cast, before.lapsed)
    ]
    settled = [each for each in decisions if each.choice in (LapseChoice.LET_STAND, LapseChoice.ACCEPT)]
    for choice, run in groupby(settled, key=lambda decision: decision.choice):
        chains = [decision.chain for decision in run]
        if choice == LapseChoice.LET_STAND:
            lapses.let_each_stand(book, chains, terms.reason)
        else:
            for chain in chains:
                lapses.accept(book, chain, terms.reason)
    return decisions


def conclude(book: Book, before: Snapshot, terms: Terms, entry: Entry | None = None) -> LedgerOutcome:
    """Ends a change: settles its lapses, and says what differs from `before`. `entry` is the one to give a receipt."""
    decisions = settle_new_lapses(book, before, terms)
    outcome = LedgerOutcome(done=logged(book), version=book.version, decisions=decisions)
    if entry:
        is_retirement = entry.act == Entry.Act.RETIRE
        outcome.warnings = gifts_after(entry) if is_retirement else overrides(book.cast, [entry])
        outcome.receipt = grouped_receipt(book.cast, entry)
        outcome.pk, outcome.address = entry.pk, entry.get_absolute_url()
    outcome.compare_with(book, before)
    return outcome


def logged(book: Book) -> list[str]:
    """What this change has written in the campaign's log, as sentences."""
    return [f"{line.summary}." for line in book.lines]
