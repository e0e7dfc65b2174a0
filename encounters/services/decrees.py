"""Issuing and amending decrees, and changing the house rules."""

import datetime as dt

from campaign.models import Campaign
from campaign.services.perform import Writer
from encounters.ledger import decrees, state
from encounters.ledger.book import Book
from encounters.models import Entry
from encounters.presenters.consequences import Snapshot
from encounters.rules.values import Decree, HouseRules
from encounters.services.correct import EntryNumber, correct_entry
from encounters.services.ledger_change import LedgerOutcome, Terms, check_basis, conclude, open_book


def how_the_rules_stand(campaign: Campaign) -> str:
    """Its digest is the basis of the form that changes them."""
    return f"{decrees.in_words(state.rules_before(campaign, None))}."


def issue_decree(writer: Writer, date: dt.date, act: Decree, notes: str, terms: Terms) -> LedgerOutcome:
    """`notes` is the decree's own reason, which the players see."""
    with open_book(writer) as book:
        before = Snapshot.of(book.cast)
        (entry,) = decrees.issue(book, date, [act], notes)
        return conclude(book, before, terms, entry)


def change_rules(
    writer: Writer, date: dt.date | None, rules: HouseRules, notes: str, terms: Terms
) -> LedgerOutcome:
    """From a date on or, with none, from the start."""
    with open_book(writer) as book:
        check_basis(terms, how_the_rules_stand(book.campaign))
        before = Snapshot.of(book.cast)
        if date is None:
            decrees.set_starting_rules(book, rules, notes)
            return conclude(book, before, terms)
        (entry,) = decrees.issue(book, date, [rules], notes)
        return conclude(book, before, terms, entry)


def amend_decree(
    writer: Writer, number: int, date: dt.date, act: Decree | HouseRules, notes: str, terms: Terms
) -> LedgerOutcome:
    def change(book: Book, entry: Entry) -> None:
        decrees.amend(book, entry, date, act, notes, terms.reason)

    return correct_entry(writer, EntryNumber(Entry.Kind.DECREE, number), terms, change)
