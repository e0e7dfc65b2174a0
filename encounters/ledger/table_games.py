"""Which game was played at which table. Only this module sets or clears a table's `entry`.

A game is a table's if it counts, is dated on the night, and is between the table's two Masters or its two players.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaign.models import Campaign, Version
from encounters.ledger import order
from encounters.models import Entry, Night, NightTable, WaitingGame
from encounters.models.entries import GameValues
from encounters.models.seats import Seat

WHO = ("master", "player")
Game = TypeVar("Game", bound=GameValues)


def free_tables(campaign: Campaign) -> None:
    """Frees each table whose game has been voided, or amended into some other game."""
    own_game = _games_at_the_table().filter(pk=OuterRef("entry"))
    if _tables(campaign).filter(entry__isnull=False).exclude(Exists(own_game)).update(entry=None):
        Version.touch(campaign.pk)


def fill_tables(campaign: Campaign) -> None:
    """Gives each table that is still to come its game, if that is recorded and is no other table's."""
    spare = _games_at_the_table().filter(campaign=campaign, nighttable=None)
    waiting = _tables(campaign).filter(Exists(spare), entry=None)
    tables = list(waiting.annotate(date=F("night__date")).order_by("night", "number"))
    if not tables:
        return
    games = campaign.entries.games().live().filter(nighttable=None)
    for date in {table.date for table in tables}:
        on_the_day = games.filter(position__gte=order.day_start(date), position__lt=order.day_end(date))
        for table, game in _match([table for table in tables if table.date == date], list(on_the_day)):
            fill(table, game.pk)
    Version.touch(campaign.pk)


def fill(table: NightTable, entry_id: int) -> None:
    table.entry_id = entry_id
    table.save(update_fields=["entry"])


def reports_at(night: Night, tables: Iterable[NightTable]) -> dict[int, WaitingGame]:
    """By table number, the waiting game that each of these would take once it is recorded."""
    to_come = [table for table in tables if not table.entry_id]
    reports = WaitingGame.objects.filter(campaign=night.campaign_id, date=night.date)
    return {table.number: report for table, report in _match(to_come, list(reports) if to_come else [])}


def as_played(table: NightTable) -> tuple[Seat, Seat]:
    """Its seats, with its game's Masters, players and stakes if it has one."""
    if not (game := table.entry):
        return table.seats
    a, b = (Seat(side.master_id, side.player_id, side.stake_id) for side in game.sides)
    _, same_masters = _fit(table, game)
    is_in_order = a.master_id == table.a_master_id if same_masters else a.player_id == table.a_player_id
    return (a, b) if is_in_order else (b, a)


def _tables(campaign: Campaign) -> QuerySet[NightTable]:
    return NightTable.objects.filter(night__campaign=campaign)


def _games_at_the_table() -> QuerySet[Entry]:
    """For a subquery of tables."""
    same_two = Q()
    for who in WHO:
        a, b = f"a_{who}", f"b_{who}"
        same_two |= Q(**{a: OuterRef(a), b: OuterRef(b)}) | Q(**{a: OuterRef(b), b: OuterRef(a)})
    return Entry.objects.filter(same_two, date=OuterRef("night__date"), void=False)


def _match(tables: Sequence[NightTable], games: Sequence[Game]) -> Iterator[tuple[NightTable, Game]]:
    """The closest fits go first, since a shared Master can be at two tables. Equal fits go in order."""
    pairs = [(table, game) for table in tables for game in games if any(_fit(table, game))]
    taken: set[NightTable | Game] = set()
    for table, game in sorted(pairs, key=lambda pair: _fit(*pair), reverse=True):
        if table not in taken and game not in taken:
            taken |= {table, game}
            yield table, game


def _fit(table: NightTable, game: GameValues) -> tuple[bool, bool]:
    """Whether they have the same two players, and the same two Masters."""
    return (
        {table.a_player_id, table.b_player_id} == {game.a_player_id, game.b_player_id},
        {table.a_master_id, table.b_master_id} == {game.a_master_id, game.b_master_id},
    )
