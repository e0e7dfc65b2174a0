"""Checking all that is derived from the ledger, and rebuilding it."""

from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import verify
from encounters.ledger.book import ReadOnlyBook
from encounters.presenters.honours import kept_figures_are_wrong
from encounters.services.ledger_change import open_book


def all_differences(book: ReadOnlyBook) -> list[str]:
    """The ledger's own, and those of a closed campaign's stored honours. It only reads."""
    found = verify.differences(book)
    if kept_figures_are_wrong(book.cast):
        found.append("The stored honours differ from the ledger.")
    return found


def repair_campaign(writer: Writer) -> Outcome:
    """Its `done` lists what was wrong. If nothing was, nothing is stored."""
    with open_book(writer) as book:
        if differences := all_differences(book):
            # That raises the ledger's version, so the honours are then worked out again too.
            verify.repair(book)
    return Outcome(done=differences)
