import pytest

from campaign.names import Known, MasterIndex
from encounters.rules import notation
from encounters.rules.control import Totals, control, ranks, victor
from encounters.rules.legality import explain, illegalities
from encounters.rules.replay import Replay
from encounters.rules.values import Board, Holding, HouseRules
from tests.support.casebook import MASTERS, neighbours, position, rule_cases

NAMES = dict(enumerate(MASTERS, 1))
IDS = {name: id for id, name in NAMES.items()}
GLOSSARY = notation.Glossary(MasterIndex(Known(id, name) for id, name in NAMES.items()), {})


def board_of(holdings):
    return Board({number: Holding(IDS.get(name), salted) for number, (name, salted) in holdings.items()})


def game(line):
    return notation.read(line, GLOSSARY).encounter()


def play(case, games):
    replay = Replay(board_of(case.before), case.rules)
    return replay.board, [(n, lapse) for n, played in games.items() for lapse in replay.play(played).lapses]


@pytest.mark.parametrize("case", rule_cases(), ids=lambda case: case.title)
def test_case(case):
    games = {}
    for number, line in enumerate(case.games, 1):
        board = play(case, games)[0]
        found = illegalities(board, game(line), case.rules, NAMES, neighbours(case.borders))
        if case.refused and number == len(case.games):
            assert found[0].code == case.refused
            return
        assert found == []
        games[number] = game(line).played_on(board, case.rules)
    for number, line, let_stand in case.corrections:
        if line:
            earlier = {n: played for n, played in games.items() if n < number}
            games[number] = game(line).played_on(play(case, earlier)[0], case.rules)
        else:
            del games[number]
        if let_stand:
            first, lapse = play(case, games)[1][0]
            side = getattr(games[first], lapse.side)._replace(upheld=True)
            games[first] = games[first]._replace(**{lapse.side: side})
    board, lapses = play(case, games)
    assert board.holdings == board_of(case.after).holdings
    assert {(number, lapse.territory) for number, lapse in lapses} == case.lapsed


def test_a_refusal_says_what_to_do():
    board = board_of(position("Ramos 9 35; Lilith 12; von Schill 2"))
    found = illegalities(board, game("Ramos (J, #12) 3-1 Schill (E, #2), 25ss"), HouseRules(), NAMES)
    assert explain(found[0], board, NAMES, "game 7") == (
        "Ramos does not hold #12: Lilith has held it since game 7. Ramos can stake #9 or #35."
    )


@pytest.mark.parametrize(
    ("counted", "of", "share"),
    [
        (3, 45, 6.67),
        (0, 0, 0),
        (0, 5, 0),
        (5, 5, 100),
        (1, 32, 3.13),
        (1, 10**6, 0.01),
        (10**6 - 1, 10**6, 99.99),
    ],
)
def test_control(counted, of, share):
    assert control(counted, of) == share


def test_equal_masters_share_a_rank():
    board = board_of(position("Ramos 1 2; von Schill 3; Lilith 4; Pandora 5* 6*"))
    assert ranks(board, dict.fromkeys(NAMES, Totals())) == {1: 1, 2: 2, 3: 2, 4: 4}


def test_unclaimed_and_salted_land_count_against_victory():
    board = board_of(position("Ramos 1 2 3 4*; nobody 5"))
    assert victor(board, HouseRules()) is None
    assert victor(board, HouseRules(winning_share=61)) is None
    assert victor(board, HouseRules(winning_share=60)) == IDS["Ramos"]
    assert victor(board_of(position("nobody 1 2")), HouseRules()) is None
    assert victor(Board(), HouseRules()) is None
