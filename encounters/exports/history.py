"""The history as flat rows, read straight from the ledger's columns.

They are the rows of `listings.history_rows`, without a model and a receipt for each game. Those would take
most of a long download's time.
"""

import datetime as dt
from collections.abc import Iterator
from typing import NamedTuple

from encounters.exports.listings import LISTINGS, history_rows
from encounters.ledger.cast import Cast
from encounters.ledger.derive import batches
from encounters.models import Entry, Lapse
from encounters.models.entries import EntryQuerySet
from encounters.presenters.receipts import receipts
from encounters.rules.values import outcome

ROWS_AT_ONCE = 2_000
Row = list[object]


class StoredRow(NamedTuple):
    """The columns of an entry that a game's row needs. A decree has an `act`, and no sides."""

    pk: int
    act: str
    number: int
    date: dt.date
    a_master_id: int
    a_player_id: int
    a_stake_id: int | None
    a_vp: int
    b_master_id: int
    b_player_id: int
    b_stake_id: int | None
    b_vp: int
    soulstones: int
    conceded: str
    void: bool


def game_rows(cast: Cast, entries: EntryQuerySet) -> Iterator[Row]:
    """The games among the entries, in the same order, under the encounters' header."""
    yield list(LISTINGS["encounters"].columns)
    lapsed = _lapsed_sides(cast)
    for stored in _stored(entries.games()):
        yield _game_row(cast, stored, lapsed)


def game_and_decree_rows(cast: Cast, entries: EntryQuerySet) -> Iterator[Row]:
    """Every entry, in the same order. Only a decree fills the last two columns."""
    yield next(history_rows([]))
    lapsed = _lapsed_sides(cast)
    for batch in batches(_stored(entries), ROWS_AT_ONCE):
        decrees = _decree_rows(cast, [stored.pk for stored in batch if stored.act])
        for stored in batch:
            yield decrees[stored.pk] if stored.act else [*_game_row(cast, stored, lapsed), None, None]


def _stored(entries: EntryQuerySet) -> Iterator[StoredRow]:
    return map(StoredRow._make, entries.values_list(*StoredRow._fields).iterator(ROWS_AT_ONCE))


def _lapsed_sides(cast: Cast) -> set[tuple[int, str]]:
    """Each lapse's entry, and the letter of its side."""
    return set(Lapse.objects.filter(campaign=cast.campaign).values_list("entry", "side"))


def _game_row(cast: Cast, game: StoredRow, lapsed: set[tuple[int, str]]) -> Row:
    a_player, b_player = cast.players[game.a_player_id].name, cast.players[game.b_player_id].name
    return [
        game.number,
        game.date.isoformat(),
        cast.name_in_a_report(game.a_master_id, a_player),
        a_player,
        cast.numbers[game.a_stake_id],
        game.a_vp,
        cast.name_in_a_report(game.b_master_id, b_player),
        b_player,
        cast.numbers[game.b_stake_id],
        game.b_vp,
        game.soulstones,
        game.conceded or None,
        outcome(game.a_vp, game.b_vp, game.conceded),
        game.void,
        (game.pk, "a") in lapsed,
        (game.pk, "b") in lapsed,
    ]


def _decree_rows(cast: Cast, pks: list[int]) -> dict[int, Row]:
    told = receipts(cast, Entry.objects.filter(pk__in=pks))
    _, *rows = history_rows(told)
    return {receipt.entry.pk: row for receipt, row in zip(told, rows, strict=True)}
