"""The totals on a past day, which are read from subtotals."""

import datetime as dt
from importlib import import_module
from pathlib import Path

from django.apps import apps

from encounters import migrations
from encounters.ledger import correct, order, state, subtotals
from encounters.ledger.cast import Cast
from encounters.models import Subtotal
from encounters.rules.control import Totals
from tests.support.club import DRAW

# The first day of a period of every length.
TURN = dt.date.fromordinal(256 * 2882)
DAYS = [TURN + dt.timedelta(days) for days in (-300, -17, -16, -1, 0, 0, 1, 15, 16, 255, 256, 257)]


def play_on_every_day(club):
    for number, day in enumerate(DAYS):
        conceded = ", Pandora conceded" if number % 2 else ""
        club.play(f"Lilith (Sam, #12) {number % 5}-0 Pandora (Priya, no stake), 25ss{conceded}", day)
    club.play(DRAW, TURN)


def test_they_equal_a_count_of_the_games_at_every_place(club):
    play_on_every_day(club)
    with club.writing() as book:
        correct.void(book, club.game(3))
        correct.amend(book, club.game(13), club.dated(DRAW, DAYS[0]))
    cast = Cast(club.campaign)
    places = [state.START, state.BEYOND_THE_END]
    for entry in club.campaign.entries.all():
        places += [order.day_start(entry.date), entry.position + 1, order.day_end(entry.date)]
    for position in places:
        counted = state.totals_in(state.games(club.campaign).filter(position__lt=position), "master")
        assert state.totals_before(cast, position) == {pk: counted.get(pk, Totals()) for pk in cast.masters}


def test_the_migration_counts_as_the_ledger_does(club):
    play_on_every_day(club)
    with club.writing() as book:
        correct.void(book, club.game(3))
    kept = subtotals.stored(club.campaign)
    Subtotal.objects.all().delete()
    (path,) = Path(migrations.__file__).parent.glob("*_fill_subtotals.py")
    import_module(f"encounters.migrations.{path.stem}").fill_subtotals(apps, None)
    assert subtotals.stored(club.campaign) == kept != {}
