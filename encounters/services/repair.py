"""Rebuilding the derived rows from the ledger."""

from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import verify
from encounters.services.ledger_change import open_book


def repair_campaign(writer: Writer) -> Outcome:
    """Its `done` lists what was wrong. If nothing was, nothing is stored."""
    with open_book(writer) as book:
        if differences := verify.differences(book):
            verify.repair(book)
    return Outcome(done=differences)
