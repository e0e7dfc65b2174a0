"""Issuing and amending decrees, and changing the house rules."""

import datetime as dt
from collections.abc import Collection

from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.services.perform import Writer
from encounters.ledger import decrees, state
from encounters.ledger.book import Book
from encounters.models import Entry
from encounters.presenters.consequences import Snapshot
from encounters.rules.settings import in_words
from encounters.rules.values import Act, Decree, HouseRules, Retirement
from encounters.services.correct import EntryNumber, correct_entry
from encounters.services.ledger_change import NO_TERMS, LedgerOutcome, Terms, check_basis, conclude, open_book


def how_the_rules_stand(campaign: Campaign) -> str:
    """Its digest is the basis of the form that changes them."""
    return f"{in_words(state.rules_before(campaign, None))}."


def issue_decree(
    writer: Writer, date: dt.date, act: Decree | Retirement, notes: str, terms: Terms
) -> LedgerOutcome:
    """`notes` is the decree's own reason, which the players see."""
    with open_book(writer) as book:
        before = Snapshot.of(book.cast)
        (entry,) = decrees.issue(book, date, [act], notes)
        return conclude(book, before, terms, entry)


def decree_territories(
    writer: Writer, territory_ids: Collection[int], act: Act, master_id: int | None, date: dt.date, notes: str
) -> LedgerOutcome:
    """Issues one decree for each of these territories. `master_id` is who receives them, for a grant."""
    with open_book(writer) as book:
        numbers = book.cast.numbers_by_pk
        if not numbers.keys() >= set(territory_ids):
            raise Refusal("not-found", "One of those territories is no longer in the campaign.")
        before = Snapshot.of(book.cast)
        acts = [Decree(act, number, master_id) for number in sorted(numbers[pk] for pk in territory_ids)]
        decrees.issue(book, date, acts, notes)
        return conclude(book, before, NO_TERMS)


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
    writer: Writer, number: int, date: dt.date, act: decrees.DecreeAct, notes: str, terms: Terms
) -> LedgerOutcome:
    def change(book: Book, entry: Entry) -> None:
        decrees.amend(book, entry, date, act, notes, terms.reason)

    return correct_entry(writer, EntryNumber(Entry.Kind.DECREE, number), terms, change)
