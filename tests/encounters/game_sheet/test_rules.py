import pytest

from campaign.refusal import Refusal
from encounters.game_sheet.rules.fold import fold
from encounters.game_sheet.rules.table import Buff
from territories.kit import USUAL

PHASES = ["Start", "Activation", "Recovery"]


class Game:
    """Ann's figure is 1 and Bob's is 2. Each is an unaligned D6 with 8 health."""

    def __init__(self, buff=None, kit=True):
        side = {"stake": "#1", "salted": False}
        self.start = {
            "phases": PHASES * kit,
            "terms": USUAL * kit,
            "a": side | {"name": "Ann", "buff": buff},
            "b": side | {"name": "Bob", "buff": None},
        }
        self.events = []
        for letter in "ab" * kit:
            self.add(letter)

    def do(self, step, times=1, **values):
        events = self.events + [{"do": step, **values}] * times
        self.table, self.events = fold(self.start, events), events
        return self

    def add(self, side, **values):
        return self.do("figure", **{"side": side, "name": side.upper(), "health": 8, "die": 6} | values)

    def give(self, *statuses, figure=1, **values):
        for status in statuses:
            self.do("status", figure=figure, status=status, **values)
        return self

    def statuses(self, figure=1):
        return list(self.table.figures[figure].statuses)

    def health(self, figure=1):
        return self.table.figures[figure].health

    def refuses(self, reason, step, **values):
        with pytest.raises(Refusal, match=reason):
            self.do(step, **values)


@pytest.mark.parametrize(
    ("statuses", "points", "first", "left", "health"),
    [
        (["Poison"], 5, [], [], 7),
        (["Poison"], 1, [], ["Poison"], 5),
        (["Poison", "Wound"], 3, [], ["Wound"], 5),
        (["Poison", "Wound"], 3, ["Wound"], ["Poison"], 5),
        (["Mark"], 9, [], ["Mark"], 8),
    ],
)
def test_healing(statuses, points, first, left, health):
    game = (
        Game().do("hurt", figure=1, value=4).give(*statuses).do("heal", figure=1, value=points, first=first)
    )
    assert (game.statuses(), game.health()) == (left, health)


def test_attacks():
    assert Game().give("Wound").do("attack", figure=1, value=0).health() == 8
    assert Game().do("attack", figure=1, value=0, status="Poison").statuses() == ["Poison"]
    game = Game().do("attack", figure=1, value=2, status="Wound")
    assert (game.health(), game.do("attack", figure=1, value=2).health()) == (6, 3)
    assert Game().do("trait", figure=1, trait="Tough", rank=3).do("attack", figure=1, value=2).health() == 7
    game = (
        Game()
        .do("trait", figure=2, trait="Brutal", rank=2)
        .do("trait", figure=1, trait="Tough", rank=1)
        .give("Wound")
    )
    told = game.do("attack", figure=1, by=2, value=3).table.told
    assert told == "Attack on A: 3 + 4 (Brutal 2) − 2 (Tough 1) + 1 (Wound) = 6 damage. Health 8 → 2."


def test_mark_adds_one_and_is_resolved_or_removed():
    game = Game().give("Mark", "Wound").do("attack", figure=1, value=0)
    assert (game.health(), game.statuses()) == (6, ["Wound"])
    assert Game().give("Mark").do("next", 12).do("clear", figure=1, status="Mark").statuses() == []


@pytest.mark.parametrize("status", ["Paralyze", "Disarm"])
def test_an_attack_that_cannot_be_made_inflicts_nothing(status):
    Game().give(status).refuses("inflicts nothing", "attack", figure=2, by=1, value=3, status="Wound")


def test_poison_hurts_as_the_turn_starts_and_is_no_attack():
    game = Game().give("Poison", "Poison", "Wound").do("next").do("start-turn", figure=1)
    assert (game.health(), game.do("next", 12).statuses()) == (7, ["Poison", "Wound"])


@pytest.mark.parametrize("status", ["Confused", "Adrenaline", "Paralyze", "Disarm"])
def test_the_end_of_next_turn(status):
    assert Game().give(status).do("next").do("start-turn", figure=1).do("end-turn").statuses() == []
    game = (
        Game()
        .do("next")
        .do("start-turn", figure=1)
        .give(status)
        .do("end-turn")
        .do("next", 6)
        .do("start-turn", figure=1)
    )
    assert (game.table.round, game.statuses()) == (2, [status])
    assert game.do("end-turn").table.fell_due == [("a", f"{status} ends on A.")]


@pytest.mark.parametrize("status", ["Shield", "Reach"])
def test_the_end_of_the_round(status):
    game = Game().do("next").give(status, value=2).do("next", 5)
    assert (game.table.figures[1].statuses[status].value, game.table.figures[1].reach) == (
        2,
        3 if status == "Reach" else 1,
    )
    assert game.do("next").statuses() == []
    assert Game().do("next").give(status, permanent=True).do("next", 30).statuses() == [status]
    game = Game().do("next").give(status, rounds=2).do("next", 11)
    assert (game.statuses(), game.do("next").statuses()) == ([status], [])


NUMBERS = {
    "Defensive": "of 2 or less", "Healer": "of 2 or less", "Inspired": "of 2 or less", "Mysterious": "within 2",
    "Vengeful": "deal 2", "Brutal": "4 more", "Juggernaut": "up to 4", "Pinning": "within 2", "Relentless": "recovers 2",
    "Tough": "4 less", "Cunning": "up to 2", "Deadly": "of 2 or less", "Fleet": "is 10", "Merciless": "2 more",
    "Ranged": "by 12", "Despoiling": "up to D8", "Ruinous": "dealing 2 |takes 1", "Shaping": "6 wide|dealing 2|takes 1",
    "Summoning": "of D10", "Thunderous": "deals 2|within 2|reach 4|takes 2",
}  # fmt: skip


@pytest.mark.parametrize("trait", [term.name for term in USUAL if term.kind == "trait"])
def test_each_traits_numbers_at_rank_2_on_a_d6(trait):
    figure = Game().do("trait", figure=1, trait=trait, rank=2).table.figures[1]
    assert all(part in figure.worded_traits[0][1] for part in NUMBERS[trait].split("|"))
    assert (figure.move, figure.range) == (10 if trait == "Fleet" else 6, 12 if trait == "Ranged" else 0)


def test_the_caps():
    game = Game(Buff("", "turn", grants="Fleet", rank=2)).add("a", metal="Iron")
    for trait in ("Brutal", "Tough", "Pinning", "Relentless"):
        game.do("trait", figure=3, trait=trait, rank=1)
    game.refuses("at most 4 traits", "trait", figure=3, trait="Juggernaut", rank=1)
    game.refuses("at most 4 traits", "use", side="a", figure=3)
    game.refuses("only from Iron", "trait", figure=3, trait="Fleet", rank=1)
    game.refuses("rank is at most 3", "trait", figure=1, trait="Fleet", rank=4)
    game.do("trait", figure=1, trait="Fleet", rank=2).refuses("would be 4", "use", side="a", figure=1)


def test_a_one_turn_buff_lasts_until_its_phase_comes_again():
    game = Game(Buff("", "turn", grants="Fleet", rank=2)).do("next", 2).do("use", side="a", figure=1)
    assert (game.table.active, game.table.phase_name) == ("a", "Activation")
    assert game.do("next", 5).table.figures[1].move == 10
    assert game.do("next").table.fell_due == [("a", "Ann's buff ends.")]
    assert (game.table.round, game.table.phase_name, game.table.figures[1].move) == (2, "Activation", 6)


def test_durations_without_the_kit():
    game = Game(Buff("x", "turn"), kit=False).do("use", side="a")
    game.refuses("already in play", "use", side="a")
    assert not game.do("next").table.camps["a"].in_play
    assert not Game(Buff("x", "instant"), kit=False).do("use", 2, side="a").table.camps["a"].in_play
    game = Game(Buff("x", "permanent", until="it rains"), kit=False).do("next", 9)
    assert (game.table.camps["a"].in_play, game.do("tick-off", side="a").table.camps["a"].in_play) == (
        True,
        False,
    )
    game = Game(Buff("x", "once", "turn"), kit=False).do("use", side="a")
    assert game.table.camps["a"].in_play
    game.do("next").refuses("one use only", "use", side="a")
    game.refuses("has no buff", "use", side="b")
    game.refuses("no such step", "figure")


def test_a_split_keeps_effects_and_a_join_shares_none():
    game = (
        Game(Buff("", "turn", grants="Shield"))
        .add("a")
        .add("a")
        .do("join", figure=3, **{"with": 1})
        .do("next", 2)
    )
    game.do("use", side="a", figure=1, unit=True).do("split", figure=3).give("Poison", figure=4).do(
        "join", figure=4, **{"with": 1}
    )
    assert [game.do("next", 5).statuses(1), game.statuses(3), game.statuses(4)] == [
        ["Shield"],
        ["Shield"],
        ["Poison"],
    ]
    assert [game.do("next").statuses(1), game.statuses(3)] == [[], []]


def test_the_active_sides_effects_come_first_and_each_orders_its_own():
    game = Game().do("next").give("Shield", figure=2).give("Shield", "Reach").do("next", 6)
    assert [words for _, words in game.table.fell_due] == [
        "Shield ends on A.",
        "Reach ends on A.",
        "Shield ends on B.",
    ]
    game.refuses("only its own", "earlier", place=2)
    assert game.do("earlier", place=1).table.fell_due[0][1] == "Reach ends on A."


def test_the_order_can_change_the_result():
    game = Game(Buff("", "turn", grants="Relentless", rank=2)).do("hurt", figure=1, value=4).do("next", 3)
    game.do("use", side="a", figure=1).do("next", 6)
    assert (game.health(), game.do("earlier", place=1).health()) == (4, 6)


def test_a_lasting_status_is_back_when_a_buff_of_the_same_ends():
    game = Game(Buff("", "turn", grants="Shield")).do("next").give("Shield", value=3, permanent=True)
    assert game.do("use", side="a", figure=1).do("next", 6).table.figures[1].statuses["Shield"].value == 3


def test_a_status_outlasts_its_usual_ending_when_it_was_granted_for_longer():
    game = Game(Buff("", "permanent", grants="Adrenaline")).do("use", side="a", figure=1).do("next")
    game.give("Shield", permanent=True).give("Shield").do("start-turn", figure=1).do("next", 12)
    assert game.statuses() == ["Adrenaline", "Shield"]


def with_buff(grants, duration, rank=1, **more):
    return Game(list(Buff("A buff", duration, grants=grants, rank=rank, **more))).do("next")


@pytest.mark.parametrize("status", ["Shield", "Confused"])
def test_renewing_a_status_that_a_permanent_buff_keeps_does_not_shorten_it(status):
    game = with_buff(status, "permanent", until="it moves").do("use", side="a", figure=1).give(status)
    game.do("start-turn", figure=1).do("next", 6)
    assert game.statuses() == [status]
    assert game.do("tick-off", side="a").statuses() == []


def test_a_renewal_that_outlasts_the_buff_stays_when_that_ends():
    game = (
        with_buff("Shield", "permanent", until="it moves")
        .do("use", side="a", figure=1)
        .give("Shield", rounds=2)
    )
    assert game.do("tick-off", side="a").do("next", 6).statuses() == ["Shield"]
    assert game.do("next", 6).statuses() == []


@pytest.mark.parametrize(("trait", "figure", "health"), [("Brutal", 1, [3, 0]), ("Tough", 2, [7, 4])])
def test_an_instant_trait_affects_the_next_attack_and_no_other(trait, figure, health):
    game = with_buff(trait, "instant").do("use", times=2, side="a", figure=figure).do("next")
    game.do("attack", figure=1, by=2, value=1)
    assert [game.do("attack", figure=2, by=1, value=3).health(2) for _ in range(2)] == health


def test_any_other_instant_trait_lasts_until_the_clock_moves():
    game = with_buff("Fleet", "instant").do("use", side="a", figure=1)
    assert (game.table.figures[1].move, game.do("next").table.figures[1].move) == (8, 6)


def test_a_trait_from_a_buff_with_no_duration_does_not_stack():
    game = with_buff("Fleet", "", rank=2).do("use", times=3, side="a", figure=1)
    assert game.do("next", 7).table.figures[1].move == 10


def test_a_stored_step_that_corrected_rules_forbid_is_passed_over():
    """An earlier release let this Paralyze end with the turn, and so accepted the attack."""
    game = with_buff("Paralyze", "permanent").do("use", side="a", figure=2).give("Paralyze", figure=2)
    game.do("start-turn", figure=2).do("end-turn").refuses("has Paralyze", "attack", figure=1, by=2, value=3)
    events = [
        *game.events,
        {"do": "attack", "figure": 1, "by": 2, "value": 3},
        {"do": "vp", "side": "a", "by": 1},
    ]
    table = fold(game.start, events, stored=len(events))
    assert (table.figures[1].health, table.camps["a"].vp) == (8, 1)


def test_a_stronger_status_counts_over_a_buffs_for_as_long_as_it_lasts():
    game = with_buff("Reach", "permanent").do("use", side="a", figure=1).give("Reach", value=4)
    assert (game.table.figures[1].reach, game.do("next", 6).table.figures[1].reach) == (5, 2)
