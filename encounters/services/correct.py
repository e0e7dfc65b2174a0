"""Correcting the past: amending, voiding, restoring and moving entries, and settling lapses."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import NamedTuple

from campaign.refusal import Refusal
from campaign.services.perform import Writer
from encounters.ledger import correct, lapses, order, proclaimed, proclamations, voiding
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.ledger.repeats import signature
from encounters.ledger.typed import read_line
from encounters.models import Entry, LogLine
from encounters.presenters.consequences import Snapshot
from encounters.presenters.name_warnings import warnings
from encounters.presenters.proclamations import act_in_words
from encounters.services.ledger_change import (
    LedgerOutcome,
    Terms,
    check_basis,
    conclude,
    load_entry,
    open_book,
)
from encounters.services.record import repeat_of, repeat_warning


class EntryNumber(NamedTuple):
    """An entry's public name. Encounters and decrees each count from 1."""

    kind: str
    number: int


def how_it_stands(cast: Cast, entry: Entry) -> str:
    """All that a correction could change. Its digest is the basis of the entry's forms."""
    void = " (void)" if entry.void else ""
    notes = f" Notes: {entry.notes}" if entry.notes else ""
    return f"{act_in_words(cast, entry).rstrip('.')}{void}.{notes}"


def correct_entry(
    writer: Writer, which: EntryNumber, terms: Terms, change: Callable[[Book, Entry], None]
) -> LedgerOutcome:
    """The steps around any change to one entry."""
    with open_book(writer) as book:
        entry = load_entry(book, which.kind, which.number)
        check_basis(terms, how_it_stands(book.cast, entry))
        before = Snapshot.of(book.cast)
        change(book, entry)
        return conclude(book, before, terms, entry)


def amend_game(writer: Writer, number: int, game: Dated, terms: Terms) -> LedgerOutcome:
    return _amend(writer, number, terms, lambda cast, entry: game)


def amend_game_to_line(
    writer: Writer, number: int, line: str, date: dt.date | None, terms: Terms
) -> LedgerOutcome:
    """The game keeps its notes, and its date and size unless they are given."""

    def read(cast: Cast, entry: Entry) -> Dated:
        game = read_line(cast, line, date or entry.date, entry.soulstones, entry.notes)
        return game._replace(date=date or game.date)

    return _amend(writer, number, terms, read)


def _amend(writer: Writer, number: int, terms: Terms, read: Callable[[Cast, Entry], Dated]) -> LedgerOutcome:
    warned: list[str] = []

    def change(book: Book, entry: Entry) -> None:
        game = read(book.cast, entry)
        warned.extend(warnings(book.cast, game))
        is_other_result = signature(game) != signature(Dated(entry.date, book.cast.report(entry)))
        if is_other_result and (repeats := repeat_of(book.cast, game, amending=entry.number).called):
            warned.append(repeat_warning(repeats))
        correct.amend(book, entry, game, terms.reason)

    outcome = correct_entry(writer, EntryNumber(Entry.Kind.ENCOUNTER, number), terms, change)
    outcome.warnings[:0] = warned
    return outcome


def void(writer: Writer, which: EntryNumber, terms: Terms) -> LedgerOutcome:
    terms = _without_basis_if_done(writer, which, terms, void=True)

    def change(book: Book, entry: Entry) -> None:
        if entry.proclamation_id and not entry.void:
            voiding.void_all(book, book.campaign.entries.filter(pk=entry.pk), terms.reason)
            entry.refresh_from_db()
        else:
            correct.void(book, entry, terms.reason)

    return correct_entry(writer, which, terms, change)


def restore(writer: Writer, which: EntryNumber, terms: Terms) -> LedgerOutcome:
    terms = _without_basis_if_done(writer, which, terms, void=False)

    def change(book: Book, entry: Entry) -> None:
        if entry.proclamation_id and entry.void:
            voiding.restore_all(book, book.campaign.entries.filter(pk=entry.pk), terms.reason)
            entry.refresh_from_db()
        else:
            correct.restore(book, entry, terms.reason)

    return correct_entry(writer, which, terms, change)


def _without_basis_if_done(writer: Writer, which: EntryNumber, terms: Terms, *, void: bool) -> Terms:
    """If another tab has done it already, the ledger says just that, and not that saving again would help."""
    is_done = writer.campaign.entries.filter(kind=which.kind, number=which.number, void=void).exists()
    return terms._replace(basis="") if is_done else terms


def void_several(writer: Writer, entry_ids: Sequence[int], terms: Terms) -> LedgerOutcome:
    """One that is void already is passed over."""
    with open_book(writer) as book:
        before = Snapshot.of(book.cast)
        voiding.void_all(book, book.campaign.entries.filter(pk__in=entry_ids), terms.reason)
        return conclude(book, before, terms)


def restore_several(writer: Writer, entry_ids: Sequence[int], terms: Terms) -> LedgerOutcome:
    """One that counts already is passed over."""
    with open_book(writer) as book:
        before = Snapshot.of(book.cast)
        voiding.restore_all(book, book.campaign.entries.filter(pk__in=entry_ids), terms.reason)
        return conclude(book, before, terms)


def move(writer: Writer, which: EntryNumber, before: EntryNumber | None, terms: Terms) -> LedgerOutcome:
    """Moves an entry to just before another of its day, or to the day's end."""

    def change(book: Book, entry: Entry) -> None:
        # Nothing goes between the decrees of one act.
        wanted = proclaimed.issued_with(load_entry(book, before.kind, before.number))[0] if before else None
        end = proclaimed.issued_with(entry)[-1].position
        follows_now = order.on_day(book.campaign, entry.date).filter(position__gt=end).first()
        if wanted != follows_now:
            proclamations.move(book, entry, wanted, terms.reason)

    return correct_entry(writer, which, terms, change)


def go_back(writer: Writer, which: EntryNumber, revision_id: int, terms: Terms) -> LedgerOutcome:
    def change(book: Book, entry: Entry) -> None:
        if not (revision := entry.revisions.filter(pk=revision_id).first()):
            raise Refusal("not-found", f"There is no such revision of {entry}.")
        if len(whole := proclaimed.issued_with(entry)) > 1:
            message = (
                f"{proclaimed.called(whole).capitalize()} are one act, which cannot be taken back. Amend it."
            )
            raise Refusal("unreadable", message)
        correct.go_back(book, entry, revision, terms.reason)

    return correct_entry(writer, which, terms, change)


def undo_recording(writer: Writer, number: int) -> LedgerOutcome:
    """Voids a game just recorded. It is not ready if anyone has since changed the game or built on it."""
    was_changed = writer.campaign.entries.games().filter(number=number, revisions__isnull=False).exists()
    terms = Terms(reason="Undone straight after it was recorded")
    outcome = void(writer, EntryNumber(Entry.Kind.ENCOUNTER, number), terms)
    outcome.done = [f"Undone: game {number} is void, and the map is as it was."]
    outcome.is_ready = not (was_changed or outcome.decisions)
    return outcome


def undo_import(writer: Writer, log_line_id: int, terms: Terms) -> LedgerOutcome:
    with open_book(writer) as book:
        if not (line := book.campaign.log.filter(pk=log_line_id, action=LogLine.Action.IMPORTED).first()):
            raise Refusal("not-found", "There is no such import.")
        before = Snapshot.of(book.cast)
        correct.undo_import(book, line, terms.reason)
        return conclude(book, before, terms)


def let_stand(writer: Writer, territory: int, terms: Terms) -> LedgerOutcome:
    return _settle_chain(writer, territory, terms, lapses.let_stand)


def accept_lapse(writer: Writer, territory: int, terms: Terms) -> LedgerOutcome:
    return _settle_chain(writer, territory, terms, lapses.accept)


def reopen_lapse(writer: Writer, territory: int, terms: Terms) -> LedgerOutcome:
    return _settle_chain(writer, territory, terms, lapses.reopen, accepted=True)


def _settle_chain(
    writer: Writer,
    territory: int,
    terms: Terms,
    settle: Callable[[Book, lapses.Chain, str], None],
    accepted: bool = False,
) -> LedgerOutcome:
    with open_book(writer) as book:
        chains = lapses.accepted_chains(book.cast) if accepted else lapses.chains(book.cast)
        chain = next((chain for chain in chains if chain.territory.number == territory), None)
        if chain is None:
            raise Refusal(
                "not-found", f"No lapse of #{territory} is {'accepted' if accepted else 'waiting'} any more."
            )
        before = Snapshot.of(book.cast)
        settle(book, chain, terms.reason)
        return conclude(book, before, terms)
