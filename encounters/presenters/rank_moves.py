"""How far each rank has moved since the last day played began."""

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import BigIntegerField, F, Subquery

from encounters.ledger import order, state
from encounters.presenters.groupings import Grouping
from encounters.presenters.moment import Moment
from encounters.presenters.standings import Standing
from encounters.rules.control import Totals, ranks, totals_of_side
from encounters.rules.values import SIDES, Board, Holding


class Result(NamedTuple):
    """What one game added to the totals of one side's Master and player."""

    master: int
    player: int
    totals: Totals


class LastDay(NamedTuple):
    """The last day with a game that counts."""

    date: dt.date
    # As it was when that day began.
    board: Board
    results: list[Result]


class Moves(NamedTuple):
    since: dt.date
    # How many places each has risen, by primary key. A fall is negative, and one who has not moved is left out.
    places: dict[int, int]


def moves_of_masters(moment: Moment, rows: list[Standing]) -> Moves | None:
    """`rows` are the whole standings at this moment. None until a game is played."""
    if not (day := _last_day(moment)):
        return None
    totals = {row.master.pk: Totals(*(getattr(row, name) for name in Totals._fields)) for row in rows}
    before = _without(totals, [(result.master, result.totals) for result in day.results])
    return _moves(day, ranks(day.board, before), ranks(moment.board, totals))


def moves_of_groups(grouping: Grouping) -> Moves | None:
    """Each Master counts for the same group on both sides of the comparison, so only play and decrees move a rank."""
    if not (day := _last_day(grouping.moment)):
        return None
    results = [
        (result.player if grouping.by == "player" else grouping.group_of.get(result.master), result.totals)
        for result in day.results
    ]
    before = ranks(grouping.regrouped(day.board), _without(grouping.totals, results))
    return _moves(day, before, ranks(grouping.regrouped(grouping.moment.board), grouping.totals))


def _moves(day: LastDay, before: Mapping[int, int], now: Mapping[int, int]) -> Moves:
    return Moves(day.date, {pk: before[pk] - rank for pk, rank in now.items() if before[pk] != rank})


def _without(totals: Mapping[int, Totals], results: Iterable[tuple[int | None, Totals]]) -> dict[int, Totals]:
    left = dict(totals)
    for pk, result in results:
        if pk is not None and pk in left:
            left[pk] = left[pk].plus(result, times=-1)
    return left


def _last_day(moment: Moment) -> LastDay | None:
    """It undoes that day and what followed, so its two queries do not grow with the ledger."""
    games = moment.so_far(state.games(moment.cast.campaign))
    day_starts = games.reverse().values(day=F("position") - F("position") % order.PLACES_A_DAY)
    on_the_day = games.filter(position__gte=Subquery(day_starts[:1], output_field=BigIntegerField()))
    people = [f"{letter}_{who}" for letter in SIDES for who in ("master", "player")]
    rows = list(on_the_day.values("date", "a_vp", "b_vp", "conceded", *people))
    if not rows:
        return None
    results = [
        Result(
            row[f"{letter}_master"],
            row[f"{letter}_player"],
            totals_of_side(letter, row["a_vp"], row["b_vp"], row["conceded"]),
        )
        for row in rows
        for letter in SIDES
    ]
    date = rows[0]["date"]
    return LastDay(date, _board_before(moment, order.day_start(date)), results)


def _board_before(moment: Moment, position: int) -> Board:
    """A territory that has opened since is shown as unclaimed, which gives the same ranks."""
    holdings, numbers = dict(moment.board.holdings), moment.cast.numbers_by_pk
    latest_first = moment.so_far(moment.cast.campaign.changes.filter(position__gte=position)).reverse()
    for territory, holder, salted in latest_first.values_list("territory", "old_holder", "old_salted"):
        if territory in numbers:
            holdings[numbers[territory]] = Holding(holder, bool(salted))
    return Board(holdings)
