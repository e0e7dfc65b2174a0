"""What is noted about each side of a game because no replay of its stakes alone could recover it."""

from collections.abc import Container

from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.models.sides import Columns, Marks, side_columns
from encounters.rules.replay import Replay
from encounters.rules.values import Encounter, Side


def marks_of(cast: Cast, side: Side) -> Marks:
    """The marks of a newly recorded side, once `Encounter.played_on` has settled it."""
    buff = "" if side.stake is None or side.prize else cast.territories[side.stake].buff
    return Marks(declined=side.declined, buff=buff, last_stand=side.last_stand, prize=side.prize)


def corrections(cast: Cast, entry: Entry, before: Replay, restaked: Container[str]) -> Columns:
    """The marks that must change in a game that was corrected. `before` is the campaign just before its place.

    A side whose letter is in `restaked` has a new Master or stake, and is settled afresh. Any other keeps its marks,
    unless the game has crossed a change of the last stand rule.
    """
    game = cast.event(entry)
    if not isinstance(game, Encounter):
        return {}
    last_stands = game.with_last_stands(before.board, before.rules)
    afresh = game.played_on(before.board, before.rules)
    columns: Columns = {}
    for letter, side, _ in game.sides():
        if letter in restaked:
            columns |= marks_of(cast, getattr(afresh, letter)).columns(letter)
        elif (side.last_stand is not None) != before.rules.last_stand:
            columns |= side_columns(letter, last_stand=getattr(last_stands, letter).last_stand)
    return {column: value for column, value in columns.items() if getattr(entry, column) != value}
