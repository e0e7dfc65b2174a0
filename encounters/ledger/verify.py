"""Proving the derived rows against a full replay of the ledger."""

from collections import Counter

from campaign.refusal import listed
from encounters.ledger import derive, state
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.models import LogLine
from encounters.rules.values import Holding


def differences(book: ReadOnlyBook) -> list[str]:
    cast = book.cast
    rows, board = derive.replayed(cast, state.START, None)
    stored = state.board_before(cast, None).holdings

    def said(holding: Holding | None) -> str:
        if holding is None:
            return "not open"
        return cast.names.get(holding.holder or 0, "unclaimed") + (", salted" if holding.salted else "")

    found = [
        f"#{number} is stored as {said(stored.get(number))}, but the ledger gives {said(board.holdings.get(number))}."
        for number in cast.territories
        if stored.get(number) != board.holdings.get(number)
    ]
    for model, columns in derive.COLUMNS.items():
        surplus = Counter(model.objects.filter(campaign=book.campaign).values_list(*columns).iterator())
        surplus.subtract(rows.of[model])
        if wrong := sorted({cast.numbers[row[2]] for row, times in surplus.items() if times}):
            which = listed([f"#{number}" for number in wrong])
            found.append(f"The stored {model._meta.verbose_name_plural} of {which} differ from the ledger.")
    tallies = state.totals_before(cast, None)
    for master, record in state.totals_before(cast, state.BEYOND_THE_END).items():
        if tallies[master] != record:
            found.append(f"The stored record of {cast.names[master]} differs from the ledger.")
    return found


def rebuild(book: Book) -> None:
    derive.refresh(book, state.START)
    derive.store_tallies(book, state.totals_before(book.cast, state.BEYOND_THE_END))


def repair(book: Book) -> None:
    rebuild(book)
    book.log(LogLine.Action.SET_UP, "Rebuilt the holdings from the ledger")
