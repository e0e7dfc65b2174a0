"""Suggesting who plays whom on a club night."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

BYE = -1
# A pairing costs the gap in strength, from 0 to this, plus what a rematch costs.
WIDEST_GAP = 1_000
LAST_NIGHTS_REMATCH = 4_000
# Up to this many Masters every pairing is weighed. Beyond it, matching a shortlist is far faster.
EXACT = 20
SHORTLIST = 3


class Entrant(NamedTuple):
    master: int
    # From 0 for the last in the standings to 1 for the first.
    strength: float
    landless: bool
    # Lately. A Master who sat out has fewer, and so is not given the bye again.
    games: int


def pair(
    entrants: Sequence[Entrant], met: Mapping[frozenset[int], int]
) -> tuple[list[tuple[int, int]], list[int]]:
    """The pairs, and who sits out. `met` gives how many nights ago two Masters last played: 0 is the latest."""
    costs: dict[tuple[int, int], int] = {}
    for a, b in combinations(entrants, 2):
        if not (a.landless and b.landless):
            ago = met.get(frozenset((a.master, b.master)))
            rematch = 0 if ago is None else LAST_NIGHTS_REMATCH // (ago + 1)
            costs[a.master, b.master] = round(WIDEST_GAP * (a.strength - b.strength) ** 2) + rematch
    landless = sum(entrant.landless for entrant in entrants)
    tables = min(len(entrants) // 2, len(entrants) - landless)
    most = max((entrant.games for entrant in entrants), default=0)
    byes = range(BYE, BYE - (len(entrants) - 2 * tables), -1)
    # Fairness of the bye outweighs any pairing.
    costs |= {(bye, e.master): 3 * LAST_NIGHTS_REMATCH * (most - e.games) for bye in byes for e in entrants}

    matched = _match(costs if len(entrants) <= EXACT else _shortlisted(costs, entrants))
    place = {entrant.master: -entrant.strength for entrant in entrants}
    pairs = [
        (min(two, key=place.__getitem__), max(two[::-1], key=place.__getitem__))
        for two in matched
        if min(two) > BYE
    ]
    return sorted(pairs, key=lambda two: place[two[0]]), sorted(
        max(two) for two in matched if min(two) <= BYE
    )


def _shortlisted(
    costs: Mapping[tuple[int, int], int], entrants: Sequence[Entrant]
) -> dict[tuple[int, int], int]:
    """Each Master's few best pairings, and one plain way to seat everybody, so that a full matching is always there."""
    landless, landed = (
        [e.master for e in sorted(entrants, key=lambda e: e.strength) if e.landless == kind]
        for kind in (True, False)
    )
    plain = {frozenset(two) for two in (*zip(landless, landed, strict=False), *pairwise(landed))}
    kept, listed = {}, Counter[int]()
    for two in sorted(costs, key=costs.__getitem__):
        if min(two) <= BYE or frozenset(two) in plain:
            kept[two] = costs[two]
        elif min(listed[two[0]], listed[two[1]]) < SHORTLIST:
            kept[two] = costs[two]
            listed.update(two)
    return kept


def _match(costs: Mapping[tuple[int, int], int]) -> set[tuple[int, int]]:
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*two, cost) for two, cost in costs.items())
    return networkx.min_weight_matching(graph)
