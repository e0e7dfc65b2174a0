"""Cutting a map into realms of given sizes, each in one piece where the map allows it.

Realms are carved one after another from the edge of the land that is left, without cutting that land in two.
Now and then that leaves the last ones broken, so several carvings are tried and the best is kept.
"""

import random
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence, Set

# The numbers of the territories that can be walked to from each.
Links = Mapping[int, Collection[int]]

# The carvings that are tried take in about this many territories between them, within these bounds.
EFFORT = 6_000
FEWEST_TRIES, MOST_TRIES = 3, 60
# How far to look for a way round a territory, in territories passed, before taking it for the only way through.
LONGEST_DETOUR = 150


def carve(
    territories: Collection[int], sizes: Sequence[int], neighbours: Links, chance: random.Random
) -> list[list[int]]:
    """A realm of each size. If the sizes add up to fewer than the territories, the rest are in none.

    An island that is too small to be a realm is the first to be left out. Otherwise it becomes part of one.
    """
    land = set(territories)
    links = {number: sorted(land.intersection(neighbours.get(number, ()))) for number in sorted(land)}
    tries = min(max(EFFORT // max(len(land), 1), FEWEST_TRIES), MOST_TRIES)
    carvings = (_Carving(links, sizes, chance).realms() for _ in range(tries))
    return min(carvings, key=lambda realms: _untidiness(realms, links))


def pieces(territories: Collection[int], neighbours: Links) -> list[list[int]]:
    """The territories in groups that hang together."""
    left, found = set(territories), []
    for number in sorted(left):
        if number in left:
            found.append(list(_reached(number, left, neighbours)))
            left.difference_update(found[-1])
    return found


def _reached(start: int, within: Set[int], neighbours: Links) -> Iterator[int]:
    """`start`, and then all that can be walked to from it, the nearest first."""
    seen, waiting = {start}, deque([start])
    while waiting:
        yield (number := waiting.popleft())
        for other in neighbours.get(number, ()):
            if other in within and other not in seen:
                seen.add(other)
                waiting.append(other)


def _untidiness(realms: Sequence[Sequence[int]], links: Links) -> tuple[int, int]:
    """Fewer pieces score lower. After that, rounder realms do: they have more borders inside them."""
    inner_borders = 0
    for realm in map(set, realms):
        inner_borders += sum(other in realm for number in realm for other in links[number])
    return sum(len(pieces(realm, links)) for realm in realms), -inner_borders


class _Carving:
    """One try."""

    def __init__(self, links: Links, sizes: Sequence[int], chance: random.Random) -> None:
        self.links, self.sizes, self.chance = links, sizes, chance
        self.free = set(links)
        # How many of each territory's neighbours are still free.
        self.openings = {number: len(others) for number, others in links.items()}
        # Settles every tie, so that a seed gives the same realms everywhere.
        self.luck = {number: chance.random() for number in links}

    def realms(self) -> list[list[int]]:
        realms: list[list[int]] = [[] for _ in self.sizes]
        self._share_out_islets(realms)
        for realm, size in zip(realms, self.sizes, strict=True):
            while len(realm) < size:
                realm += self._grow(size - len(realm))
        return realms

    def _share_out_islets(self, realms: list[list[int]]) -> None:
        """Each goes to the realm with most room, so that no Master is dealt nothing but rocks."""
        smallest = min(filter(None, self.sizes), default=0)
        islets = [piece for piece in pieces(self.free, self.links) if len(piece) < smallest]
        self.chance.shuffle(islets)
        spare = len(self.free) - sum(self.sizes)
        room = dict(enumerate(self.sizes))
        for islet in sorted(islets, key=len):
            owner = max(room, key=room.__getitem__)
            for number in islet:
                self._take(number)
                if spare:
                    spare -= 1
                    continue
                if not room[owner]:
                    owner = max(room, key=room.__getitem__)
                realms[owner].append(number)
                room[owner] -= 1

    def _grow(self, size: int) -> list[int]:
        """Takes up to that many territories in one piece, starting from the most hemmed-in one."""
        start = min(self.free, key=lambda number: self.openings[number] + self.luck[number])
        piece: list[int] = []
        # The territories that could be taken next: how far each is from the start, and how often it borders the piece.
        distances, contacts = {start: 0}, {start: 0}

        def cost(number: int) -> float:
            return distances[number] + self.openings[number] / 2 - contacts[number] + self.luck[number]

        while contacts and len(piece) < size:
            candidates = sorted(contacts, key=cost)
            chosen = next((number for number in candidates if not self._is_a_bridge(number)), candidates[0])
            piece.append(chosen)
            self._take(chosen)
            del contacts[chosen]
            for other in self.links[chosen]:
                if other in self.free:
                    distances.setdefault(other, distances[chosen] + 1)
                    contacts[other] = contacts.get(other, 0) + 1
        return piece

    def _is_a_bridge(self, number: int) -> bool:
        """Whether taking it would part its free neighbours from each other."""
        sides = {other for other in self.links[number] if other in self.free}
        if len(sides) < 2:
            return False
        self.free.remove(number)
        for passed, other in enumerate(_reached(min(sides), self.free, self.links)):
            sides.discard(other)
            if not sides or passed > LONGEST_DETOUR:
                break
        self.free.add(number)
        return bool(sides)

    def _take(self, number: int) -> None:
        self.free.remove(number)
        for other in self.links[number]:
            self.openings[other] -= 1
