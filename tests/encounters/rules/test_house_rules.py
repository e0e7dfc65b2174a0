from decimal import Decimal
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.refusal import Refusal
from encounters.rules import advice, notation
from encounters.rules.advice import Situation
from encounters.rules.legality import Code, explain, illegalities
from encounters.rules.pairing import Entrant, pair, under_rules
from encounters.rules.presets import PRESETS, preset_of
from encounters.rules.settings import in_words, read_settings
from encounters.rules.staking import choices, extra_soulstones
from encounters.rules.values import USUAL_RULES, Board, Encounter, Holding, HouseRules, Side
from tests.encounters.rules.test_cases import GLOSSARY, IDS, NAMES, board_of, game
from tests.support import strategies
from tests.support.casebook import borders, house_rules, neighbours, position

numbers = st.integers(1, 5)


@given(
    st.dictionaries(numbers, st.builds(Holding, st.none() | st.integers(1, 3), st.booleans())),
    strategies.house_rules,
    st.lists(st.tuples(numbers, numbers).filter(lambda pair: pair[0] != pair[1]), max_size=6),
)
def test_the_choices_are_exactly_what_is_legal(holdings, rules, pairs):
    board, near = Board(holdings), neighbours(pairs)
    first, second = choices(board, rules, 1, 2, near), choices(board, rules, 2, 1, near)
    any_is_legal = False
    for a, b in product([None, *range(1, 6)], repeat=2):
        found = illegalities(board, Encounter(Side(1, a, 0), Side(2, b, 0)), rules, NAMES, near)
        is_legal = {problem.code for problem in found} <= {Code.CAMPAIGN_WON}
        is_a_pair = a != b or (a is None and not first.needs_a_prize)
        assert is_legal == (first.allows(a) and second.allows(b) and is_a_pair)
        any_is_legal |= is_legal
    assert first.may_meet == second.may_meet == any_is_legal


def test_with_no_opponent_all_own_land_is_offered():
    board, near = board_of(position("Ramos 1 35; von Schill 9; nobody 7 8")), neighbours(borders("35-9 1-8"))
    rules = PRESETS["border-war"].rules
    assert choices(board, rules, IDS["Ramos"], None, near)[:3] == ([1, 35], [8], False)
    assert choices(board, rules, IDS["Ramos"], IDS["von Schill"], near)[:3] == ([35], [8], False)
    assert choices(board, rules, IDS["Lilith"], IDS["Ramos"], near)[:3] == ([], [7, 8], True)
    assert not choices(board, rules, IDS["Ramos"], IDS["Ramos"], near).may_meet


@pytest.mark.parametrize(
    ("rules", "sides", "words"),
    [
        (
            "borders=yes",
            "Ramos (J, #1) 3-1 Schill (E, #9)",
            "#1 is not on Ramos's border with von Schill. Ramos can stake #3 or #35.",
        ),
        (
            "borders=yes unclaimed=anyone",
            "Ramos (J, #7) 3-1 Schill (E, #9)",
            "A prize must lie next to Ramos's land, and #7 does not. Ramos can stake #3 or #35, or name #8 as a prize.",
        ),
        (
            "borders=yes",
            "Ramos (J, #9) 3-1 Schill (E, #9)",
            "Ramos does not hold #9: von Schill holds it. Ramos can stake #3 or #35.",
        ),
        (
            "unclaimed=anyone",
            "Schill (E) 3-1 Ramos (J, #1)",
            "von Schill holds land and must stake some, or name a prize. "
            "von Schill can stake #9, or name #7 or #8 as a prize.",
        ),
        (
            "unclaimed=landless",
            "Schill (E, #7) 3-1 Ramos (J, #1)",
            "von Schill does not hold #7: it is unclaimed, and only a landless Master may name a prize. "
            "von Schill can stake #9.",
        ),
        (
            "unclaimed=landless",
            "Lilith (S, #9) 3-1 Ramos (J, #1)",
            "Lilith does not hold #9: von Schill holds it. "
            "Lilith is landless, and can name #7 or #8 as a prize, or play with no stake.",
        ),
        (
            "unclaimed=landless",
            "Lilith (S) 3-1 Pandora (A)",
            "Two landless Masters can meet only over a prize. One of them must name #7 or #8.",
        ),
        (
            "unclaimed=landless",
            "Lilith (S, #7) 3-1 Pandora (A, #7)",
            "#7 cannot be both sides' stake. Choose another for one of them.",
        ),
    ],
)
def test_a_refusal_offers_what_these_rules_allow(rules, sides, words):
    board = board_of(position("Ramos 1 3 35; von Schill 9; nobody 7 8"))
    rules, near, played = house_rules(rules), neighbours(borders("3-9 35-9 1-8")), game(f"{sides}, 25ss")
    first, *_ = illegalities(board, played, rules, NAMES, near)
    assert explain(first, board, NAMES, "", rules, played, near) == words


@pytest.mark.parametrize(("each", "extra"), [(0, 0), (1, 3), (2, 6), (3, 7)])
def test_the_underdog_counts_unsalted_land_up_to_seven(each, extra):
    board, rules = board_of(position("Ramos 1 2 3 4 5*; Lilith 6 7*")), HouseRules(underdog=each)
    assert extra_soulstones(board, rules, IDS["Lilith"], IDS["Ramos"]) == extra
    assert extra_soulstones(board, rules, IDS["Ramos"], IDS["Lilith"]) == 0


@pytest.mark.parametrize(
    "bracket", ["E, prize #9", "E prize #9", "E, Prize: 9", "E, #9 prize", "E, #9 as a prize"]
)
def test_a_line_may_call_a_stake_a_prize(bracket):
    side = notation.read(f"Ramos (J) 3-1 Schill ({bracket}), 25ss", GLOSSARY).b
    assert (side.player, side.stake) == ("E", 9)


def test_the_presets():
    assert {name: preset.rules for name, preset in PRESETS.items()} == {
        "classic": USUAL_RULES,
        "league": house_rules("last_stand=yes friendlies=yes unclaimed=landless underdog=1"),
        "land-grab": house_rules("unclaimed=anyone"),
        "border-war": house_rules("unclaimed=anyone borders=yes"),
    }
    assert [preset_of(preset.rules) for preset in PRESETS.values()] == list(PRESETS.values())
    assert preset_of(HouseRules(draws_salt=False)) is None


def test_each_setting_changes_the_words():
    """Their digest is how a form notices that someone else has changed the rules."""
    typed = "winning_share=60 staking_optional=yes draws_salt=no last_stand=yes unclaimed=landless unclaimed=anyone"
    changed = [
        house_rules(each) for each in f"{typed} friendlies=yes borders=yes underdog=1 underdog=2".split()
    ]
    assert len({in_words(rules) for rules in [USUAL_RULES, *changed]}) == 11
    assert in_words(USUAL_RULES) == "100% control wins, staking is required, and a draw salts both stakes"


def test_settings_are_read_as_people_type_them():
    typed = {"winning_share": "62.5%", "borders": " Yes", "unclaimed": "ANYONE", "draws_salt": "off"}
    expected = {"winning_share": Decimal("62.5"), "borders": True, "unclaimed": "anyone", "draws_salt": False}
    assert read_settings(typed) == expected


@pytest.mark.parametrize(
    ("name", "value", "code", "named"),
    [
        ("laststand", "yes", "unknown-setting", '"laststand"'),
        ("borders", "maybe", "unknown-value", 'borders cannot be "maybe"'),
        ("borders", "", "unknown-value", "borders"),
        ("unclaimed", "everyone", "unknown-value", '"everyone". Give decree, landless or anyone'),
        ("underdog", "-1", "unknown-value", '"-1"'),
        ("underdog", "8", "limit", "underdog"),
        ("winning_share", "NaN", "unknown-value", '"NaN"'),
        ("winning_share", "50.001", "unknown-value", "winning_share"),
        ("winning_share", "50", "limit", "winning_share"),
    ],
)
def test_a_bad_setting_is_refused_by_name(name, value, code, named):
    with pytest.raises(Refusal) as refused:
        read_settings({name: value})
    assert refused.value.code == code
    assert named in refused.value.message


@pytest.mark.parametrize(
    ("rules", "setting", "expected"),
    [
        ("", Situation(16, 4), []),
        ("", Situation(15, 4), ["15 territories for 4 Masters"]),
        ("", Situation(0, 4), []),
        ("", Situation(16, 4, unclaimed=4), ["4 unclaimed territories into play, so the most is 75%"]),
        ("unclaimed=landless", Situation(16, 4, unclaimed=4), []),
        ("last_stand=yes", Situation(20, 4), ["the most is 85%. Choose a lower share, or set a last day."]),
        ("last_stand=yes", Situation(20, 4, has_last_day=True), ["decided on its last day"]),
        ("", Situation(16, 4, unclaimed=8), ["the most is 50%. Set a last day"]),
        ("last_stand=yes", Situation(0, 0), ["nobody can reach 100%"]),
        ("last_stand=yes winning_share=85", Situation(20, 4), []),
        ("last_stand=yes winning_share=90", Situation(20, 4, landless=1), []),
        ("borders=yes", Situation(16, 4, has_neighbours=False), ["No territory on this map has neighbours"]),
        ("", Situation(16, 4, has_neighbours=False), []),
    ],
)
def test_warnings(rules, setting, expected):
    found = advice.warnings(house_rules(rules), setting)
    assert len(found) == len(expected)
    assert all(words in warning for words, warning in zip(expected, found, strict=True))


def test_a_scarce_prize_goes_to_whoever_sat_out_and_never_to_one_master_twice():
    twins = [Entrant(pk, 0, True, 0, brings=1, sat_out=2) for pk in (10, 11)]
    others = [Entrant(pk, 0, True, 0, brings=pk, sat_out=int(pk == 13)) for pk in (12, 13, 14, 15)]
    (game,), _ = pair(under_rules(twins + others, house_rules("unclaimed=landless"), prizes=1), {})
    assert sorted(game) in ([10, 13], [11, 13])
