"""Suggesting who plays whom on a club night.

Each possible pair is given a cost, and the cheapest way to seat everybody is found as a matching in a graph.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from encounters.rules.values import HouseRules

# Sitting out is a pairing with a made-up Master, whose id is this or lower.
BYE = -1
# A pairing costs the gap in strength, from 0 to this, plus what a rematch costs.
WIDEST_GAP = 1_000
LAST_NIGHTS_REMATCH = 4_000
# A game with no land to win costs more than the two most uneven games that would avoid it.
NOTHING_TO_WIN = 2_500
# Sitting out again costs more than all the rest of a night's pairings and byes could.
SITTING_OUT_AGAIN = 10**9
# Up to this many Masters every pairing is weighed. Beyond it, matching a shortlist is far faster.
EXACT = 20
SHORTLIST = 3

# Two Masters' ids.
Pair = tuple[int, int]


class Entrant(NamedTuple):
    """Someone who is there to play."""

    # An id that no other entrant has. It is their Master's, unless `brings` gives that.
    master: int
    # From 0 for the last in the standings to 1 for the first.
    strength: float
    # Landless, under rules by which two such cannot meet.
    landless: bool
    # Games played lately. A Master who sat out has fewer, and so is not given the bye again.
    games: int
    # Their Master's id, where two people may bring the same one.
    brings: int | None = None
    # 0 if they have never sat out, and higher the more lately they did.
    sat_out: int = 0
    # Landless, under rules by which two such may meet, but with no prize to count on.
    seeks_land: bool = False

    @property
    def group(self) -> int | None:
        """Two in one group cannot meet. All the landless are one group, and so are those who share a Master."""
        if self.landless:
            return None
        return self.master if self.brings is None else self.brings


def under_rules(entrants: Sequence[Entrant], rules: HouseRules, prizes: int) -> list[Entrant]:
    """The entrants, with the landless free to meet each other as far as the rules and that many prizes let them."""
    if not rules.friendlies and not prizes:
        return list(entrants)
    landless = [entrant for entrant in entrants if entrant.landless]
    has_room_for_all = rules.friendlies or prizes >= len(landless) // 2
    freed = landless if has_room_for_all else _next_for_a_prize(landless, prizes)
    too_few = prizes < len(landless)
    return [
        entrant._replace(landless=entrant not in freed, seeks_land=too_few) if entrant.landless else entrant
        for entrant in entrants
    ]


def _next_for_a_prize(landless: Sequence[Entrant], prizes: int) -> list[Entrant]:
    """Those most due a game, one for each prize. The rest cannot meet each other, so no more games than that need one.

    Two who bring the same Master are chosen together or not at all, which keeps them in one group.
    """
    by_master = defaultdict(list)
    for entrant in sorted(landless, key=lambda entrant: (-entrant.sat_out, entrant.games)):
        by_master[entrant.master if entrant.brings is None else entrant.brings].append(entrant)
    chosen: list[Entrant] = []
    for sharing in by_master.values():
        if len(chosen) + len(sharing) <= prizes:
            chosen += sharing
    return chosen


def pair(entrants: Sequence[Entrant], met: Mapping[frozenset[int], int]) -> tuple[list[Pair], list[int]]:
    """The pairs, strongest first, and who sits out.

    `met` gives how many nights ago two Masters last played each other: 0 is the latest night.
    """
    costs = _game_costs(entrants, met) | _bye_costs(entrants)
    if len(entrants) > EXACT:
        costs = _shortlisted(costs, entrants)
    strength = {entrant.master: entrant.strength for entrant in entrants}
    pairs, sitting_out = [], []
    # A set's order varies with the ids themselves, which would number equally strong tables by chance.
    for first, second in sorted(_cheapest_matching(costs)):
        if min(first, second) <= BYE:
            sitting_out.append(max(first, second))
        elif strength[first] >= strength[second]:
            pairs.append((first, second))
        else:
            pairs.append((second, first))
    return sorted(pairs, key=lambda masters: -strength[masters[0]]), sorted(sitting_out)


def _game_costs(entrants: Sequence[Entrant], met: Mapping[frozenset[int], int]) -> dict[Pair, int]:
    """The cost of each pair that may play."""
    costs = {}
    for a, b in combinations(entrants, 2):
        if a.group != b.group:
            nights_ago = met.get(frozenset((a.master, b.master)))
            rematch = 0 if nights_ago is None else LAST_NIGHTS_REMATCH // (nights_ago + 1)
            idle = NOTHING_TO_WIN if a.seeks_land and b.seeks_land else 0
            costs[a.master, b.master] = round(WIDEST_GAP * (a.strength - b.strength) ** 2) + rematch + idle
    return costs


def _byes_needed(entrants: Sequence[Entrant]) -> int:
    largest_group = max(Counter(entrant.group for entrant in entrants).values(), default=0)
    games_possible = min(len(entrants) // 2, len(entrants) - largest_group)
    return len(entrants) - 2 * games_possible


def _bye_costs(entrants: Sequence[Entrant]) -> dict[Pair, int]:
    """The cost of giving each bye to each entrant. It is least for whoever has not sat out, and has played most."""
    most_games = max((entrant.games for entrant in entrants), default=0)
    # High enough that a fair bye outweighs any pairing.
    cost_per_game = 3 * LAST_NIGHTS_REMATCH
    return {
        (BYE - index, entrant.master): SITTING_OUT_AGAIN * entrant.sat_out
        + cost_per_game * (most_games - entrant.games)
        for index in range(_byes_needed(entrants))
        for entrant in entrants
    }


def _plain_seating(entrants: Sequence[Entrant]) -> set[frozenset[int]]:
    """One way to seat all but those whose turn it is to sit out, with no regard to how well they are matched."""
    groups: dict[int | None, list[Entrant]] = {}
    for entrant in sorted(entrants, key=lambda entrant: entrant.strength):
        groups.setdefault(entrant.group, []).append(entrant)
    largest = max(groups.values(), key=len)
    may_sit_out = largest if 2 * len(largest) > len(entrants) else entrants
    in_turn = sorted(may_sit_out, key=lambda entrant: (entrant.sat_out, -entrant.games))
    sitting_out = in_turn[: _byes_needed(entrants)]
    playing = [entrant.master for group in groups.values() for entrant in group if entrant not in sitting_out]
    # No group is now more than half of the list, so two who are half of it apart are in different groups.
    half = len(playing) // 2
    return {frozenset(two) for two in zip(playing[:half], playing[half:], strict=True)}


def _shortlisted(costs: Mapping[Pair, int], entrants: Sequence[Entrant]) -> dict[Pair, int]:
    """Each Master's few best pairings, and one plain way to seat everybody, so that a full matching is always there."""
    weakest_first = sorted(entrants, key=lambda entrant: entrant.strength)
    landless = [entrant.master for entrant in weakest_first if entrant.landless or entrant.seeks_land]
    landed = [entrant.master for entrant in weakest_first if not (entrant.landless or entrant.seeks_land)]
    neighbours = {frozenset(two) for two in (*zip(landless, landed, strict=False), *pairwise(landed))}
    always_listed = neighbours | _plain_seating(entrants)
    shortlist = {}
    times_listed = Counter[int]()
    for masters, cost in sorted(costs.items(), key=lambda item: item[1]):
        if min(masters) <= BYE or frozenset(masters) in always_listed:
            shortlist[masters] = cost
        elif any(times_listed[master] < SHORTLIST for master in masters):
            shortlist[masters] = cost
            times_listed.update(masters)
    return shortlist


def _cheapest_matching(costs: Mapping[Pair, int]) -> set[Pair]:
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*masters, cost) for masters, cost in costs.items())
    return networkx.min_weight_matching(graph)
