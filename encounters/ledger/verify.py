"""Proving the derived rows against a full replay of the ledger."""

from collections import Counter
from collections.abc import Iterator

from campaign.refusal import listed
from encounters.ledger import derive, state, subtotals
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.models import LogLine
from encounters.rules.control import Totals
from encounters.rules.values import Board, Holding


def differences(book: ReadOnlyBook) -> list[str]:
    """A sentence for each way in which the derived rows differ from a full replay."""
    cast = book.cast
    rows, board = derive.replayed(cast, state.START, None)
    return [*_holding_differences(cast, board), *_effect_differences(cast, rows), *_tally_differences(cast)]


def _holding_differences(cast: Cast, replayed: Board) -> Iterator[str]:
    stored = state.board_before(cast, None)
    for number in cast.territories:
        found, expected = stored.holdings.get(number), replayed.holdings.get(number)
        if found != expected:
            yield f"#{number} is stored as {_in_words(cast, found)}, but the ledger gives {_in_words(cast, expected)}."


def _effect_differences(cast: Cast, replayed: derive.Rows) -> Iterator[str]:
    for model, row_type in derive.ROW_TYPES.items():
        stored = model.objects.filter(campaign=cast.campaign).values_list(*row_type._fields)
        surplus: Counter[derive.EffectRow] = Counter(row_type._make(row) for row in stored.iterator())
        surplus.subtract(replayed.of[model])
        wrong = {cast.numbers_by_pk[row.territory_id] for row, times in surplus.items() if times}
        if wrong:
            which = listed([f"#{number}" for number in sorted(wrong)])
            yield f"The stored {model._meta.verbose_name_plural} of {which} differ from the ledger."


def _tally_differences(cast: Cast) -> Iterator[str]:
    stored = state.totals_before(cast, None)
    wrong = subtotals.stored(cast.campaign).items() ^ subtotals.recounted(cast.campaign).items()
    with_wrong_subtotals = {period.master for period, _ in wrong}
    for master, totals in _recounted(cast).items():
        if stored[master] != totals or master in with_wrong_subtotals:
            yield f"The stored record of {cast.names[master]} differs from the ledger."


def _recounted(cast: Cast) -> dict[int, Totals]:
    """Every Master's totals, from the games themselves."""
    found = state.totals_in(state.games(cast.campaign), "master")
    return {master: found.get(master, Totals()) for master in cast.masters}


def _in_words(cast: Cast, holding: Holding | None) -> str:
    if holding is None:
        return "not open"
    return cast.names.get(holding.holder, "unclaimed") + (", salted" if holding.salted else "")


def rebuild(book: Book) -> None:
    """Works out every derived row again from the ledger."""
    derive.refresh(book, state.START)
    derive.clear_spent_acceptances(book.campaign.entries.all())
    derive.store_tallies(book, _recounted(book.cast))
    subtotals.rebuild(book.campaign)


def repair(book: Book) -> None:
    """Rebuilds, and says so in the log."""
    rebuild(book)
    book.log(LogLine.Action.SET_UP, "Rebuilt the holdings from the ledger")
