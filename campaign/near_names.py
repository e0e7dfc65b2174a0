"""Whether a new player's name may be a known player's, shortened, lengthened or misspelt."""

from collections.abc import Iterable
from functools import lru_cache

from campaign import names
from campaign.models import Player

MOST_OFFERED = 4
# One slip turns a shorter word into too many others.
SHORTEST_MISSPELT = 3
LONG_WORD = 8


def near_players(typed: str, players: Iterable[Player]) -> list[Player]:
    """The players whom a typed name may mean, likeliest first: "Jon" gives Jon M and Jon B.

    Empty if it is exactly someone's name or alias, or is like nobody's.
    """
    from rapidfuzz import fuzz

    key, likeness = names.key(typed), {}
    for player in players:
        for name in (player.name, *names.split(player.aliases)):
            if names.key(name) == key:
                return []
            if player not in likeness and _is_near(typed, name):
                likeness[player] = fuzz.ratio(key, names.key(name))
    return sorted(likeness, key=lambda player: -likeness[player])[:MOST_OFFERED]


def _is_near(one: str, other: str) -> bool:
    """Whether they differ by a slip, or each word of the shorter is much like a word of the longer."""
    if _is_misspelling(names.key(one), names.key(other)):
        return True
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    unmatched, shares_a_word = list(longer), False
    for word in shorter:
        match = word if word in unmatched else next((each for each in unmatched if _is_like(word, each)), "")
        if not match:
            return False
        unmatched.remove(match)
        # An initial is not enough by itself: Mo is not Jon M.
        shares_a_word = shares_a_word or min(len(word), len(match)) > 1
    return shares_a_word


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(names.words(name))


def _is_like(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one) or _is_misspelling(one, other)


def _is_misspelling(one: str, other: str) -> bool:
    """Whether a letter is missing, added, wrong or swapped with the next. A long word may have two such slips."""
    from rapidfuzz.distance import OSA

    length = min(len(one), len(other))
    slips = 2 if length >= LONG_WORD else 1
    return length >= SHORTEST_MISSPELT and OSA.distance(one, other, score_cutoff=slips) <= slips
