"""Suggesting who plays whom on a club night.

Each possible pair is given a cost, and the cheapest way to seat everybody is found as a matching in a graph.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

# Sitting out is a pairing with a made-up Master, whose id is this or lower.
BYE = -1
# A pairing costs the gap in strength, from 0 to this, plus what a rematch costs.
WIDEST_GAP = 1_000
LAST_NIGHTS_REMATCH = 4_000
# Up to this many Masters every pairing is weighed. Beyond it, matching a shortlist is far faster.
EXACT = 20
SHORTLIST = 3

# Two Masters' ids.
Pair = tuple[int, int]


class Entrant(NamedTuple):
    """A Master who is there to play."""

    master: int
    # From 0 for the last in the standings to 1 for the first.
    strength: float
    landless: bool
    # Games played lately. A Master who sat out has fewer, and so is not given the bye again.
    games: int


def pair(entrants: Sequence[Entrant], met: Mapping[frozenset[int], int]) -> tuple[list[Pair], list[int]]:
    """The pairs, strongest first, and who sits out.

    `met` gives how many nights ago two Masters last played each other: 0 is the latest night.
    """
    costs = _game_costs(entrants, met) | _bye_costs(entrants)
    if len(entrants) > EXACT:
        costs = _shortlisted(costs, entrants)
    strength = {entrant.master: entrant.strength for entrant in entrants}
    pairs, sitting_out = [], []
    for first, second in _cheapest_matching(costs):
        if min(first, second) <= BYE:
            sitting_out.append(max(first, second))
        elif strength[first] >= strength[second]:
            pairs.append((first, second))
        else:
            pairs.append((second, first))
    return sorted(pairs, key=lambda masters: -strength[masters[0]]), sorted(sitting_out)


def _game_costs(entrants: Sequence[Entrant], met: Mapping[frozenset[int], int]) -> dict[Pair, int]:
    """The cost of each pair that may play. Two landless Masters may not."""
    costs = {}
    for a, b in combinations(entrants, 2):
        if not (a.landless and b.landless):
            nights_ago = met.get(frozenset((a.master, b.master)))
            rematch = 0 if nights_ago is None else LAST_NIGHTS_REMATCH // (nights_ago + 1)
            costs[a.master, b.master] = round(WIDEST_GAP * (a.strength - b.strength) ** 2) + rematch
    return costs


def _bye_costs(entrants: Sequence[Entrant]) -> dict[Pair, int]:
    """The cost of giving each bye to each Master. It is least for whoever has played most."""
    landed = sum(not entrant.landless for entrant in entrants)
    games_possible = min(len(entrants) // 2, landed)
    byes = [BYE - index for index in range(len(entrants) - 2 * games_possible)]
    most_games = max((entrant.games for entrant in entrants), default=0)
    # High enough that a fair bye outweighs any pairing.
    cost_per_game = 3 * LAST_NIGHTS_REMATCH
    return {
        (bye, entrant.master): cost_per_game * (most_games - entrant.games)
        for bye in byes
        for entrant in entrants
    }


def _shortlisted(costs: Mapping[Pair, int], entrants: Sequence[Entrant]) -> dict[Pair, int]:
    """Each Master's few best pairings, and one plain way to seat everybody, so that a full matching is always there."""
    weakest_first = sorted(entrants, key=lambda entrant: entrant.strength)
    landless = [entrant.master for entrant in weakest_first if entrant.landless]
    landed = [entrant.master for entrant in weakest_first if not entrant.landless]
    plain_seating = {
        frozenset(masters) for masters in (*zip(landless, landed, strict=False), *pairwise(landed))
    }
    shortlist = {}
    times_listed = Counter[int]()
    for masters, cost in sorted(costs.items(), key=lambda item: item[1]):
        if min(masters) <= BYE or frozenset(masters) in plain_seating:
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
