"""Dealing the land."""

import random
from collections import Counter
from decimal import Decimal

import pytest

from encounters.rules.deal import Manner, Shares, deal, manner_for
from encounters.rules.presets import PRESETS
from encounters.rules.realms import pieces
from encounters.rules.values import HouseRules
from territories.geometry import generate, outline
from territories.geometry.touching import touching
from territories.neighbours import by_territory

SEEDS = range(4)


def dealt(territories, masters, shares=Shares.ALL, neighbours=None, seed=0):
    """Each Master's land, with the unclaimed under None. It is connected if `neighbours` are given."""
    manner = Manner(shares, connected=neighbours is not None)
    holdings = deal(range(territories), range(1, masters + 1), manner, neighbours or {}, random.Random(seed))
    assert list(holdings) == list(range(territories))
    realms = {}
    for number, holding in holdings.items():
        realms.setdefault(holding.holder, []).append(number)
    return realms


def chain(first, last):
    return [(number, number + 1) for number in range(first, last)]


@pytest.fixture(scope="module")
def island():
    shapes = generate.generate(dict.fromkeys(range(50), 0), seed=3)
    return by_territory(touching({key: outline.stored(shape) for key, shape in shapes.items()}))


@pytest.mark.parametrize(
    "neighbours", [None, {}, by_territory(chain(0, 13))], ids=["scattered", "no map", "road"]
)
@pytest.mark.parametrize(
    ("territories", "masters", "shares", "sizes", "unclaimed"),
    [
        (14, 3, Shares.ALL, [4, 5, 5], 0),
        (14, 3, Shares.EQUAL, [4, 4, 4], 2),
        (14, 3, Shares.ONE, [1, 1, 1], 11),
        (12, 3, Shares.EQUAL, [4, 4, 4], 0),
        (5, 1, Shares.ALL, [5], 0),
        *((2, 3, shares, [1, 1], 0) for shares in Shares),
        (0, 3, Shares.EQUAL, [], 0),
    ],
)
def test_the_shares(territories, masters, shares, sizes, unclaimed, neighbours):
    realms = dealt(territories, masters, shares, neighbours)
    assert len(realms.pop(None, [])) == unclaimed
    assert sorted(map(len, realms.values())) == sizes


@pytest.mark.parametrize("masters", [2, 7, 12, 25])
@pytest.mark.parametrize("shares", [Shares.ALL, Shares.EQUAL])
def test_each_realm_is_in_one_piece(island, masters, shares):
    for seed in range(2):
        realms = dealt(50, masters, shares, island, seed)
        assert [len(pieces(realms[master], island)) for master in range(1, masters + 1)] == [1] * masters


def test_a_seed_gives_the_same_deal_and_another_seed_another(island):
    first, again, other = (dealt(50, 6, neighbours=island, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_who_gets_one_more_is_left_to_chance():
    assert {
        max(realms, key=lambda master: len(realms[master]))
        for realms in (dealt(4, 3, seed=s) for s in range(20))
    } == {1, 2, 3}


@pytest.mark.parametrize("seed", SEEDS)
def test_two_islands_are_dealt_without_crossing_the_sea(seed):
    roads = by_territory(chain(0, 7) + chain(8, 11))
    realms = dealt(12, 3, neighbours=roads, seed=seed)
    assert sorted(realms.values()) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]


@pytest.mark.parametrize("seed", SEEDS)
def test_rocks_are_left_unclaimed_first_and_otherwise_shared_out(seed):
    road = by_territory(chain(0, 8))
    assert dealt(11, 3, Shares.EQUAL, road, seed)[None] == [9, 10]
    rocks = Counter(
        master for master, realm in dealt(12, 3, neighbours=road, seed=seed).items() for n in realm if n > 8
    )
    assert rocks == {1: 1, 2: 1, 3: 1}


@pytest.mark.parametrize(
    ("rules", "manner"),
    [
        (PRESETS["classic"].rules, Manner()),
        (PRESETS["league"].rules, Manner()),
        (PRESETS["land-grab"].rules, Manner(Shares.ONE)),
        (PRESETS["land-grab"].rules._replace(winning_share=Decimal(60)), Manner(Shares.ONE)),
        (PRESETS["border-war"].rules, Manner(connected=True)),
        (HouseRules(borders=True), Manner(connected=True)),
    ],
)
def test_the_rules_say_how_to_deal(rules, manner):
    assert manner_for(rules) == manner
