"""Issuing and amending decrees, and changing the house rules."""

import datetime as dt
from collections.abc import Collection, Mapping
from typing import Any

from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.services.perform import Writer
from encounters.ledger import decrees, order, proclaimed, proclamations, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters import rule_warnings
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
    """Issues one decree for each of these territories, as one act. `master_id` is who receives them, for a grant."""
    with open_book(writer) as book:
        numbers = book.cast.numbers_by_pk
        if not numbers.keys() >= set(territory_ids):
            raise Refusal("not-found", "One of those territories is no longer in the campaign.")
        before = Snapshot.of(book.cast)
        acts = [Decree(act, number, master_id) for number in sorted(numbers[pk] for pk in territory_ids)]
        proclamations.issue(book, date, acts, notes, notice=None)
        return conclude(book, before, NO_TERMS)


def change_rules(
    writer: Writer, date: dt.date | None, rules: HouseRules, notes: str, terms: Terms
) -> LedgerOutcome:
    """From a date on or, with none, from the start."""
    return change_settings(writer, date, rules._asdict(), notes, terms)


def change_settings(
    writer: Writer,
    date: dt.date | None,
    settings: Mapping[str, Any],
    notes: str,
    terms: Terms,
    *,
    only_if_different: bool = False,
) -> LedgerOutcome:
    """Changes some of the house rules. The rest stay as they are on that date or, from the start, as they are today."""
    with open_book(writer) as book:
        book.require_open()
        check_basis(terms, how_the_rules_stand(book.campaign))
        before, entry = Snapshot.of(book.cast), None
        if date:
            order.check_date(date, book.campaign.today())
        old = state.rules_before(book.campaign, order.day_end(date) if date else None)
        rules = old._replace(**settings)
        if date is None:
            decrees.set_starting_rules(book, rules, notes)
        elif rules != old or not only_if_different:
            (entry,) = decrees.issue(book, date, [rules], notes)
        outcome = conclude(book, before, terms, entry)
        outcome.warnings += _rule_warnings(book.cast, old, rules, entry)
        return outcome


def _rule_warnings(cast: Cast, old: HouseRules, new: HouseRules, entry: Entry | None) -> list[str]:
    overridden = rule_warnings.later_overrides(entry, old) if entry else []
    return [*rule_warnings.switched_off(old, new), *overridden, *rule_warnings.brought_in(cast, old, new)]


def amend_decree(
    writer: Writer, number: int, date: dt.date, act: decrees.DecreeAct, notes: str, terms: Terms
) -> LedgerOutcome:
    """If it is one of an act's decrees, the others change with it, in all but their territories."""
    warned: list[str] = []

    def change(book: Book, entry: Entry) -> None:
        if not entry.proclamation_id:
            old = entry.house_rules()
            decrees.amend(book, entry, date, act, notes, terms.reason)
            if isinstance(act, HouseRules) and not entry.void:
                warned.extend(_rule_warnings(book.cast, old, act, entry))
            return
        whole = proclaimed.issued_with(entry)
        if not isinstance(act, Decree):
            message = (
                f"That would leave {proclaimed.called(whole)} with no territory. Void it, and issue another."
            )
            raise Refusal("unreadable", message, "act")
        others = {book.cast.territory(decree.territory_id).number for decree in whole if decree != entry}
        acts = [act._replace(territory=territory) for territory in sorted({*others, act.territory})]
        proclamations.amend(book, entry, date, acts, notes, terms.reason)
        entry.refresh_from_db()

    outcome = correct_entry(writer, EntryNumber(Entry.Kind.DECREE, number), terms, change)
    outcome.warnings += warned
    return outcome
