import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from campaign.names import Known, MasterIndex, key
from campaign.refusal import Refusal
from campaign.text import UNSTORABLE, squeeze
from encounters.rules import notation
from encounters.rules.replay import Replay
from encounters.rules.report import Report, ReportedSide, printed
from encounters.rules.values import Board, Encounter, Holding, Side
from tests.support.strategies import house_rules

masters = st.integers(1, 4)
numbers = st.integers(1, 8)
boards = st.dictionaries(numbers, st.builds(Holding, st.none() | masters, st.booleans()))
sides = st.builds(Side, masters, st.none() | numbers, st.integers(0, 3), *[st.booleans()] * 4)
games = st.builds(Encounter, sides, sides, st.sampled_from(["", "", "a", "b"])).filter(
    lambda game: game.a.master != game.b.master and (game.a.stake is None or game.a.stake != game.b.stake)
)


def after(holdings, rules, *played):
    replay = Replay(Board(holdings), rules)
    for game in played:
        replay.play(game)
    return replay.board


@given(boards, house_rules, st.lists(games, max_size=12))
def test_no_territory_is_lost_or_doubled(holdings, rules, played):
    board = after(holdings, rules, *played)
    assert board.holdings.keys() == holdings.keys()
    assert +board.held == +Board(board.holdings).held
    assert +board.counted == +Board(board.holdings).counted


@given(boards, house_rules, games)
def test_only_stakes_move(holdings, rules, game):
    board = after(holdings, rules, game)
    assert {n for n in holdings if holdings[n] != board.holdings[n]} <= {game.a.stake, game.b.stake}


@given(boards, house_rules, games)
def test_swapping_the_sides_changes_nothing(holdings, rules, game):
    swapped = Encounter(game.b, game.a, {"a": "b", "b": "a", "": ""}[game.conceded])
    assert after(holdings, rules, game).holdings == after(holdings, rules, swapped).holdings


@given(boards, house_rules, games, st.lists(games, max_size=12))
def test_a_correction_reaches_only_the_territories_that_it_names(holdings, rules, game, later):
    kept, voided = after(holdings, rules, game, *later), after(holdings, rules, *later)
    assert {n for n in holdings if kept.holdings[n] != voided.holdings[n]} <= {game.a.stake, game.b.stake}


PIECES = [
    *'ab Z1#,;:()[]"“”-.*_/',
    "3-1",
    "25ss",
    " beat ",
    "vs ",
    "VP ",
    "conceded",
    "May 3",
    "é",
    "名",
    "by ",
]
pieced = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
names = (pieced | st.text(max_size=12)).map(squeeze).filter(lambda name: name and not UNSTORABLE.search(name))
stakes = st.none() | st.integers(0, 2000)
vps = st.integers(0, 999)


@pytest.mark.slow
@settings(max_examples=600)
@given(
    names,
    names,
    st.builds(
        Report,
        st.builds(ReportedSide, st.just(1), names, stakes, vps),
        st.builds(ReportedSide, st.just(2), names, stakes, vps),
        st.integers(1, 9999),
        st.sampled_from(["", "a", "b"]),
        st.just(""),
    ),
)
def test_a_printed_line_reads_back(first, second, report):
    assume(key(first) != key(second))
    glossary = notation.Glossary(MasterIndex([Known(1, first), Known(2, second)]), {})
    assert notation.read(printed(report, {1: first, 2: second}), glossary) == report


@given(st.lists(st.sampled_from([*PIECES, "Ramos", "(Jon, #1)", "\x00", "٣"]), max_size=14).map("".join))
def test_any_line_is_read_or_refused(line):
    glossary = notation.Glossary(MasterIndex([Known(1, "Ramos")]), {1: "ab"})
    try:
        assert isinstance(notation.read(line, glossary, 50), Report)
    except Refusal as refusal:
        assert refusal.message
