"""The two sides of a stored game.

A game is stored in one row, with flat columns for each side: `a_master_id`, `b_vp` and so on.
These values are how the rest of the code reads and writes those columns.
"""

from typing import NamedTuple

# Values for a row, by column name.
Columns = dict[str, object]


def side_columns(letter: str, **values: object) -> Columns:
    """Names each value as its side's column: `side_columns("a", vp=3)` is `{"a_vp": 3}`."""
    return {f"{letter}_{name}": value for name, value in values.items()}


class GameSide(NamedTuple):
    """Who played one side of a game, what they staked and what they scored."""

    letter: str
    master_id: int
    player_id: int
    stake_id: int | None
    vp: int

    def columns(self) -> Columns:
        return side_columns(
            self.letter,
            master_id=self.master_id,
            player_id=self.player_id,
            stake_id=self.stake_id,
            vp=self.vp,
        )


class Marks(NamedTuple):
    """What the ledger notes about one Master's stake in one game. `EntryValues` describes each."""

    declined: bool = False
    buff: str = ""
    upheld: bool = False
    accepted: bool = False
    last_stand: bool | None = None
    prize: bool = False

    def columns(self, letter: str) -> Columns:
        return side_columns(letter, **self._asdict())
