"""Control, victory and rank."""

from collections.abc import Mapping
from typing import NamedTuple

from encounters.rules.values import Board, Encounter, HouseRules


class Totals(NamedTuple):
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    vp_for: int = 0
    vp_against: int = 0

    def plus(self, other: "Totals", times: int = 1) -> "Totals":
        return Totals(*(mine + times * theirs for mine, theirs in zip(self, other, strict=True)))


def totals_of(game: Encounter) -> list[tuple[int, Totals]]:
    """What one game adds to each of its Masters' records."""
    outcome = game.outcome
    found = []
    for letter, side, opponent in game.sides():
        won, drawn = int(outcome == letter), int(outcome == "draw")
        found.append((side.master, Totals(1, won, drawn, 1 - won - drawn, side.vp, opponent.vp)))
    return found


def control(counted: int, territories: int) -> float:
    """A percentage to two places, halves rounded up. It is 0 or 100 only when the share truly is."""
    if counted in (0, territories):
        return 100.0 if counted else 0.0
    hundredths = (20_000 * counted + territories) // (2 * territories)
    return min(max(hundredths, 1), 9_999) / 100


def victor(board: Board, rules: HouseRules) -> int | None:
    needed = rules.winning_share * len(board.holdings)
    for master, counted in board.counted.most_common(2):
        if master is not None and counted and counted * 100 >= needed:
            return master
    return None


def ranks(board: Board, records: Mapping[int, Totals]) -> dict[int, int]:
    """By counted territories, all held, wins, then VP difference. Equals share a rank: 1, 2, 2, 4."""
    scores = {
        master: (board.counted[master], board.held[master], record.won, record.vp_for - record.vp_against)
        for master, record in records.items()
    }
    first_at: dict[tuple[int, ...], int] = {}
    for place, score in enumerate(sorted(scores.values(), reverse=True), 1):
        first_at.setdefault(score, place)
    return {master: first_at[score] for master, score in scores.items()}
