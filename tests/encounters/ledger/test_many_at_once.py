"""Changing many entries at once stores just what changing them in turn would, for one replay."""

from functools import partial

import pytest

from encounters import demo
from encounters.ledger import correct, land, lapses, voiding
from encounters.models import LogLine
from encounters.rules.values import Holding
from tests.support.club import MARCH_1, Club
from tests.support.histories import counting, result_of, tangled

SEEDS = [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 8))]


def void_in_turn(entries, book):
    for entry in entries.live().reverse():
        correct.void(book, entry, "Why")


def restore_in_turn(entries, book):
    for entry in entries.filter(void=True):
        correct.restore(book, entry, "Why")


def let_all_stand_in_turn(book, earlier):
    while found := lapses.chains(book.cast, earlier):
        for chain in found:
            lapses.let_stand(book, chain, "Why")


def let_each_stand_in_turn(book):
    for chain in lapses.chains(book.cast):
        lapses.let_stand(book, chain, "Why")


def some_of(club, chance, how_many):
    entries = club.campaign.entries
    return entries.filter(pk__in=chance.sample(list(entries.values_list("pk", flat=True)), how_many))


@pytest.mark.parametrize("seed", SEEDS)
def test_voiding_and_restoring(db, seed):
    club, chance = tangled(seed)
    chosen = some_of(club, chance, 10)
    void = partial(voiding.void_all, entries=chosen, reason="Why")
    assert result_of(club, void) == result_of(club, partial(void_in_turn, chosen))
    with club.writing() as book:
        void(book)
        for chain in lapses.chains(book.cast):
            lapses.accept(book, chain)
    for again in (chosen, club.campaign.entries.all(), some_of(club, chance, 10)):
        restore = partial(voiding.restore_all, entries=again, reason="Why")
        assert result_of(club, restore) == result_of(club, partial(restore_in_turn, again))


@pytest.mark.parametrize("seed", SEEDS)
def test_letting_stakes_stand(db, seed):
    club, chance = tangled(seed)
    with club.writing() as book:
        earlier = lapses.lapsed(book.cast)
        # Where there are prizes, a stake lapses only if someone else holds it.
        holding = Holding(club.masters["Pandora"].pk if seed % 2 else None)
        land.set_opening(book, dict.fromkeys(chance.sample(sorted(book.cast.territories), 5), holding))
        found = lapses.chains(book.cast)
    assert result_of(club, partial(lapses.let_all_stand, earlier=earlier, reason="Why")) == result_of(
        club, partial(let_all_stand_in_turn, earlier=earlier)
    )
    assert result_of(club, partial(lapses.let_each_stand, found=found, reason="Why")) == result_of(
        club, let_each_stand_in_turn
    )


def test_an_accepted_lapse_that_ends_on_the_way_comes_back_open(club):
    club.play("Ramos (Jon, #35) 3-1 von Schill (Emrys, #9), 25ss")
    club.play("Ramos (Jon, #9) 0-1 Lilith (Sam, #12), 25ss")
    club.play("Lilith (Sam, #9) 0-1 Ramos (Jon, #35), 25ss")
    club.play("Ramos (Jon, #9) 2-2 Lilith (Sam, #12), 25ss")
    with club.writing() as book:
        correct.void(book, club.game(3))
        lapses.accept(book, *lapses.chains(book.cast))
        # Without game 2, Ramos holds #9 in game 4. Without game 1 as well, he does not.
        voiding.void_all(book, club.campaign.entries.filter(number__in=[1, 2]))
        assert [(lapse.game, lapse.accepted) for lapse in lapses.lapsed(book.cast)] == [(4, False)]


def imported(games):
    club = Club("Ramos 1 2 3 4; von Schill 5 6 7 8; Lilith 9 10 11 12", slug=f"war-{games}")
    with club.writing() as book:
        demo.play(book, demo.invented_games(book, book.cast.names, [MARCH_1], games, seed=1, spread=0))
    assert club.games() == games
    return club


def make_every_stake_lapse(book):
    land.set_opening(book, dict.fromkeys(book.cast.territories, Holding()))


def undo(book):
    correct.undo_import(book, book.campaign.log.get(action=LogLine.Action.IMPORTED))


def void_everything(book):
    voiding.void_all(book, book.campaign.entries.all())


def restore_everything(book):
    voiding.restore_all(book, book.campaign.entries.all())


@pytest.mark.parametrize(
    ("prepare", "change"),
    [
        (make_every_stake_lapse, void_everything),
        (void_everything, restore_everything),
        (make_every_stake_lapse, undo),
        (make_every_stake_lapse, partial(lapses.let_all_stand, earlier=[])),
    ],
)
def test_sixty_games_take_one_replay_and_fewer_queries_than_games(db, prepare, change):
    with imported(60).writing() as book:
        prepare(book)
        with counting() as cost:
            change(book)
    assert cost.replays == 1
    assert cost.queries < 40


def test_an_undone_import_excuses_what_voiding_would(db):
    club = imported(12)
    with club.writing() as book:
        land.set_opening(book, dict.fromkeys(range(1, 7), Holding()))
    undone = result_of(club, undo)["entries"]
    assert undone == result_of(club, partial(void_in_turn, club.campaign.entries))["entries"]
    assert any(values["excused"] for _, values in undone)
