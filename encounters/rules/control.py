"""Control, victory and rank."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from encounters.rules.values import Board, Encounter, HouseRules, outcome


class Totals(NamedTuple):
    """A Master's or a player's results, added up over some games."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    vp_for: int = 0
    vp_against: int = 0

    def plus(self, other: "Totals", times: int = 1) -> "Totals":
        return Totals(
            self.played + times * other.played,
            self.won + times * other.won,
            self.drawn + times * other.drawn,
            self.lost + times * other.lost,
            self.vp_for + times * other.vp_for,
            self.vp_against + times * other.vp_against,
        )


@lru_cache(maxsize=1024)
def totals_of_side(letter: str, vp_a: int, vp_b: int, conceded: str) -> Totals:
    """What a game with this result adds to the totals of the side with this letter."""
    result = outcome(vp_a, vp_b, conceded)
    won, drawn = int(result == letter), int(result == "draw")
    vp_for, vp_against = (vp_a, vp_b) if letter == "a" else (vp_b, vp_a)
    return Totals(1, won, drawn, 1 - won - drawn, vp_for, vp_against)


def totals_of(game: Encounter) -> list[tuple[int, Totals]]:
    """Each of a game's Masters, with what the game adds to their totals."""
    return [
        (side.master, totals_of_side(letter, game.a.vp, game.b.vp, game.conceded))
        for letter, side, _ in game.sides()
    ]


def control(counted: int, territories: int) -> float:
    """A share of the map as a percentage to two places, halves rounded up. It never rounds to 0 or to 100."""
    if counted in (0, territories):
        return 100.0 if counted else 0.0
    hundredths = (20_000 * counted + territories) // (2 * territories)
    return min(max(hundredths, 1), 9_999) / 100


def is_winning_share(counted: int, territories: int, rules: HouseRules) -> bool:
    return counted > 0 and counted * 100 >= rules.winning_share * territories


def victor(board: Board, rules: HouseRules) -> int | None:
    """The Master who holds the winning share, if anyone does."""
    # Nearly always nobody is close, and this is far quicker than ranking them.
    if not is_winning_share(max(board.counted.values(), default=0), len(board.holdings), rules):
        return None
    # The two largest counts are enough, as only one of them can be the unclaimed land's.
    for master, counted in board.counted.most_common(2):
        if master is not None and is_winning_share(counted, len(board.holdings), rules):
            return master
    return None


def ranks(board: Board, records: Mapping[int, Totals]) -> dict[int, int]:
    """Each Master's rank: by counted territories, all held, wins, then VP difference. Equals share a rank: 1, 2, 2, 4."""
    scores = {
        master: (board.counted[master], board.held[master], totals.won, totals.vp_for - totals.vp_against)
        for master, totals in records.items()
    }
    first_at: dict[tuple[int, ...], int] = {}
    for place, score in enumerate(sorted(scores.values(), reverse=True), 1):
        first_at.setdefault(score, place)
    return {master: first_at[score] for master, score in scores.items()}
