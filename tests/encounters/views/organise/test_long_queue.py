"""A long queue of waiting games costs no more queries than a short one, wherever it is read."""

from functools import partial

import pytest

from campaign.services.perform import perform
from encounters.ledger import waiting
from encounters.services.player_reports import confirm_waiting_games
from tests.support.histories import DAYS, counting, random_game, tangled
from tests.support.reporting import confirmed_by


def queries_of(work):
    with counting() as cost:
        work()
    return cost.queries


def test_the_pages_that_show_it(db, admin_client, admin_user):
    club, chance = tangled(1)
    me = club.campaign.players.get(name="Ramos")
    club.campaign.memberships.create(user=admin_user, player=me)
    last = club.campaign.entries.games().live().last()
    addresses = [club.url("todo"), club.url("mine"), f"{club.url('encounter', last.number)}?recorded"]

    def view(address):
        assert admin_client.get(address).status_code == 200

    def costs_with_more(games_a_day):
        with club.writing() as book:
            for day in DAYS:
                for index in range(games_a_day):
                    game = random_game(book, chance, day)
                    reporter = book.cast.player_named(game.report.a.player) if index % 2 else None
                    waiting.keep(book, game, reported_by=reporter)
        return [queries_of(partial(view, address)) for address in addresses]

    short, long = costs_with_more(4), costs_with_more(12)
    # My games is also the player's home, with their rank, land and next game.
    assert all(cost < most for cost, most in zip(long, (30, 40, 30), strict=True))
    # A few things are read only once some game needs them, such as when a refused stake changed hands.
    assert all(many <= few + 2 for few, many in zip(short, long, strict=True))


@pytest.mark.parametrize("who", ["opponent", "nobody"])
def test_what_follows_each_write(club, who):
    club.both_games()
    confirmed_by(club, who)
    write = partial(perform, partial(confirm_waiting_games, ticks=[]), club.campaign, "olive")

    def cost_with_more(scores):
        with club.writing() as book:
            for vp in scores:
                # The first would make game 2's stake lapse, and the second is refused.
                for stake in (9, 12):
                    game = club.dated(f"Ramos (Jon M, #{stake}) 0-{vp} von Schill (Emrys, -), 25ss")
                    waiting.keep(book, game, reported_by=book.cast.player_named("Jon M"), agreed=True)
        return queries_of(write)

    assert cost_with_more([1]) == cost_with_more(range(2, 20))
    assert club.games() == 2
