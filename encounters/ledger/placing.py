"""Where in its day an imported game goes: it keeps its order among the other games of its file.

Those that are already stored mark its place, and so does its own earlier copy, if that import was undone.
"""

import datetime as dt
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from encounters.ledger import order
from encounters.ledger.book import Book
from encounters.ledger.record import Accepted, Dated
from encounters.ledger.repeats import Repeats, Signature, signature


class InFile(NamedTuple):
    game: Dated
    # False for a repeat, which is not recorded again.
    is_new: bool


class _Marked(NamedTuple):
    """A game of the file, with the position of its stored self or its undone copy. None if it has neither."""

    is_new: bool
    position: int | None


def places_before(repeats: Repeats, games: Sequence[InFile]) -> dict[int, int]:
    """The position of the stored entry that a new game goes just before, by its index among the new games.

    `games` are in date order, and then in the file's. A game that goes last on its day is not in the answer.
    """
    if not repeats.stored and not repeats.undone:
        return {}
    first, last = games[0].game.date, games[-1].game.date
    span = repeats.cast.campaign.entries.live().filter(
        position__gte=order.day_start(first), position__lt=order.day_end(last)
    )
    live = sorted(span.values_list("position", flat=True))
    copies = _undone_copies(repeats)
    places: list[int | None] = []
    for date, of_the_day in groupby(games, key=lambda each: each.game.date):
        marked = [_mark(each, repeats, copies) for each in of_the_day]
        # Passing void entries changes nothing, and games that share a place need room made only once.
        places += (_next_live(live, place, date) for place in _places_in_a_day(marked, order.day_end(date)))
    return {index: place for index, place in enumerate(places) if place is not None}


def _undone_copies(repeats: Repeats) -> dict[Signature, deque[int]]:
    """The positions of the games that were undone: the latest import's first, each import's in order."""
    copies: dict[Signature, deque[int]] = defaultdict(deque)
    rows = sorted(repeats.undone, key=lambda row: (-row.log_line_id, row.position))
    # An entry and its revisions may read the same.
    for key, position in dict.fromkeys((row.signature(repeats.cast), row.position) for row in rows):
        copies[key].append(position)
    return copies


def _mark(each: InFile, repeats: Repeats, copies: dict[Signature, deque[int]]) -> _Marked:
    key = signature(each.game)
    stored = None if each.is_new else repeats.stored.get(key)
    position = stored.position if stored else None
    if each.is_new and copies.get(key):
        position = copies[key].popleft()
    # A game may have been moved to another day since.
    is_on_its_day = position is not None and order.date_at(position) == each.game.date
    return _Marked(each.is_new, position if is_on_its_day else None)


def _places_in_a_day(games: list[_Marked], end: int) -> list[int]:
    """For each new game, the position that it must not come after. These never decrease.

    Say a file has A (new), B (stored at 20), C (new, undone at 10) and D (new, undone at 30). C's copy is before B,
    against the file's order, so the marks that are kept are B's 20 and D's 30. Each new game takes the first mark
    from itself onwards: 20 for A, and 30 for C and D.
    """
    places = _next_marks(_marks_that_agree(games, end), end)
    return [place for game, place in zip(games, places, strict=True) if game.is_new]


def _marks_that_agree(games: list[_Marked], end: int) -> list[int | None]:
    """Each game's position, or None where that disagrees with the file's order.

    A stored game outweighs an undone copy, and an earlier game a later.
    """
    stored = _rising([None if game.is_new else game.position for game in games])
    marks = []
    for game, own, next_stored in zip(games, stored, _next_marks(stored, end), strict=True):
        is_a_copy_that_fits = game.is_new and game.position is not None and game.position < next_stored
        marks.append(game.position if is_a_copy_that_fits else own)
    return _rising(marks)


def _next_marks(marks: list[int | None], end: int) -> list[int]:
    """For each game, its own mark, or else the next game's that has one, or else `end`."""
    filled, following = [], end
    for mark in reversed(marks):
        following = following if mark is None else mark
        filled.append(following)
    return filled[::-1]


def _rising(positions: list[int | None]) -> list[int | None]:
    """The positions, with None for each that is not beyond all those before it."""
    highest: int | None = None
    kept: list[int | None] = []
    for position in positions:
        if position is not None and (highest is None or position > highest):
            highest = position
            kept.append(position)
        else:
            kept.append(None)
    return kept


def _next_live(live: list[int], position: int, date: dt.date) -> int | None:
    index = bisect_left(live, position)
    return live[index] if index < len(live) and live[index] < order.day_end(date) else None


def make_room(book: Book, games: Sequence[Accepted]) -> list[Accepted]:
    """Frees a place for each game that was judged at a stored entry's position. Returns them at their own."""
    span = book.campaign.entries.filter(position__gte=games[0].position, position__lte=games[-1].position)
    taken = set(span.values_list("position", flat=True))
    placed: list[Accepted] = []
    for _, of_the_day in groupby(games, key=lambda accepted: accepted.game.date):
        moved_by = 0
        for position, sharing in groupby(of_the_day, key=lambda accepted: accepted.position):
            group, start = list(sharing), position + moved_by
            if position in taken:
                order.make_room(book, start, len(group))
                moved_by += len(group)
            placed += (accepted._replace(position=place) for place, accepted in enumerate(group, start))
    return placed
