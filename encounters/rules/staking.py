"""What a Master may stake against an opponent, and what they start the game with."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from encounters.rules.values import Board, Encounter, HouseRules, Side, Unclaimed

# The numbers of each territory's neighbours, by its own number. Only the borders rule looks at them.
Neighbours = Mapping[int, frozenset[int]]
NO_NEIGHBOURS: Neighbours = MappingProxyType({})
MOST_EXTRA_SOULSTONES = 7


class Choices(NamedTuple):
    """What one side may stake. Territories are in order of number. The two sides may not name the same prize."""

    land: list[int]
    prizes: list[int]
    # Whether the side may stake nothing.
    nothing: bool
    may_meet: bool = True
    # Both Masters are landless and there are no friendlies, so at least one of them must name a prize.
    needs_a_prize: bool = False

    @property
    def territories(self) -> list[int]:
        return [*self.land, *self.prizes]

    def allows(self, stake: int | None) -> bool:
        return self.nothing if stake is None else stake in self.territories

    def answering(self, their_stake: int | None) -> "Choices":
        """What is left once the opponent has chosen that stake, or has chosen none."""
        must_name_one = self.needs_a_prize and self.may_meet and their_stake is None
        prizes = [number for number in self.prizes if number != their_stake]
        return self._replace(prizes=prizes, nothing=self.nothing and not must_name_one)


def choices(
    board: Board,
    rules: HouseRules,
    master: int,
    opponent: int | None = None,
    neighbours: Neighbours = NO_NEIGHBOURS,
) -> Choices:
    """What the Master may stake against this opponent. With no opponent, what they may stake against someone."""
    land = stakeable_land(board, rules, master, opponent, neighbours)
    prizes = board.unclaimed() if may_name_a_prize(board, rules, master) else []
    if rules.borders:
        prizes = _next_to(board, neighbours, prizes, master) or prizes
    nothing = rules.staking_optional or board.is_landless(master)
    if opponent is None:
        return Choices(land, prizes, nothing)
    needs_a_prize = _need_a_prize(board, rules, master, opponent)
    return Choices(land, prizes, nothing, may_meet(board, rules, master, opponent), needs_a_prize)


def stakeable_land(
    board: Board, rules: HouseRules, master: int, opponent: int | None, neighbours: Neighbours
) -> list[int]:
    """`Choices.land`, without looking for prizes."""
    on_the_border = (
        front(board, neighbours, master, opponent) if rules.borders and opponent is not None else []
    )
    return on_the_border or board.land_of(master)


def is_last_stand(board: Board, rules: HouseRules, master: int, stake: int | None) -> bool:
    """Whether staking this would be the Master's last stand."""
    side = Side(master, stake, 0)
    return bool(Encounter(side, side).with_last_stands(board, rules).a.last_stand)


def may_meet(board: Board, rules: HouseRules, first: int, second: int) -> bool:
    """Whether any stakes would let these two play. It is `Choices.may_meet`, without scanning the map."""
    if first == second:
        return False
    return not _need_a_prize(board, rules, first, second) or landless_may_meet(board, rules)


def landless_may_meet(board: Board, rules: HouseRules) -> bool:
    """Whether two landless Masters can play each other: in a friendly, or over a prize."""
    return rules.friendlies or (rules.allows_prizes and board.held[None] > 0)


def spare_prizes(board: Board, rules: HouseRules, arranged: Iterable[Encounter] = ()) -> int:
    """How many prizes are left for other games, once these have those that they name or need."""
    if not rules.allows_prizes:
        return 0
    named: set[int | None] = set()
    needed = 0
    for game in arranged:
        prizes = {side.stake for side in (game.a, game.b) if board.is_unclaimed(side.stake)}
        named |= prizes
        needed += not prizes and _need_a_prize(board, rules, game.a.master, game.b.master)
    return max(board.held[None] - len(named) - needed, 0)


def may_name_a_prize(board: Board, rules: HouseRules, master: int) -> bool:
    if rules.unclaimed == Unclaimed.LANDLESS:
        return board.is_landless(master)
    return rules.unclaimed == Unclaimed.ANYONE


def front(board: Board, neighbours: Neighbours, master: int, opponent: int) -> list[int]:
    """The Master's territories that lie next to the opponent's."""
    return _next_to(board, neighbours, board.land_of(master), opponent)


def adjoining(board: Board, neighbours: Neighbours, master: int) -> set[int]:
    """The other Masters who hold land next to this one's."""
    holders = {
        board.holder(other) for number in board.land_of(master) for other in neighbours.get(number, ())
    }
    return {holder for holder in holders if holder is not None and holder != master}


def is_next_to(board: Board, neighbours: Neighbours, territory: int, master: int) -> bool:
    """Whether the territory shares a border with any that the Master holds."""
    return any(board.holder(neighbour) == master for neighbour in neighbours.get(territory, ()))


def extra_soulstones(board: Board, rules: HouseRules, master: int, opponent: int) -> int:
    """The underdog's soulstones for this Master. They are 0 for one who is level or ahead."""
    fewer = max(board.counted[opponent] - board.counted[master], 0)
    return min(fewer * rules.underdog, MOST_EXTRA_SOULSTONES)


def _next_to(board: Board, neighbours: Neighbours, territories: list[int], master: int) -> list[int]:
    return [number for number in territories if is_next_to(board, neighbours, number, master)]


def _need_a_prize(board: Board, rules: HouseRules, first: int, second: int) -> bool:
    return board.is_landless(first) and board.is_landless(second) and not rules.friendlies
