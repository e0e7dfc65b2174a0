"""Spotting a game that is already recorded: the same date, Masters, stakes and VP, either way round."""

import datetime as dt
from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from django.db.models import Q, Value

from campaign import names
from encounters.ledger import order
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.models import Entry, Revision

COLUMNS = ("date", "a_master_id", "a_stake_id", "a_vp", "b_master_id", "b_stake_id", "b_vp")
PLAYERS = ("a_player_id", "b_player_id")
# The same game told again within this many days may be a repost.
REPOST_DAYS = 7


class SideResult(NamedTuple):
    master: int
    stake: int | None
    vp: int


class Signature(NamedTuple):
    """What two games must share to be repeats. `day` is the date's ordinal."""

    day: int
    sides: frozenset[SideResult]


class Repost(NamedTuple):
    """A game on a nearby day with the same Masters, players, stakes and score."""

    called: str
    days_apart: int

    def __str__(self) -> str:
        return f"{self.called}, {'a day' if self.days_apart == 1 else f'{self.days_apart} days'} apart"


# Each side, with its player's key.
LineUp = frozenset[tuple[SideResult, str]]


class RecordedRow(NamedTuple):
    """An entry or one of its revisions: which it is, four columns of the entry, and then `COLUMNS` and `PLAYERS`."""

    is_revision: bool
    number: int
    void: bool
    log_line_id: int
    position: int
    date: dt.date
    a_master_id: int
    a_stake_id: int | None
    a_vp: int
    b_master_id: int
    b_stake_id: int | None
    b_vp: int
    a_player_id: int
    b_player_id: int

    def sides(self, cast: Cast) -> tuple[SideResult, SideResult]:
        a = SideResult(self.a_master_id, cast.numbers[self.a_stake_id], self.a_vp)
        b = SideResult(self.b_master_id, cast.numbers[self.b_stake_id], self.b_vp)
        return a, b

    @property
    def called(self) -> str:
        return f"the void game {self.number}" if self.void else f"game {self.number}"

    def signature(self, cast: Cast) -> Signature:
        return Signature(self.date.toordinal(), frozenset(self.sides(cast)))


class Repeats:
    """Knows what some new games' Masters played within `days` of them, void games and earlier revisions included."""

    def __init__(
        self, cast: Cast, games: Sequence[Dated], after: int = 0, amending: int = 0, days: int = 1
    ) -> None:
        """Games numbered up to `after` are left out, as are game `amending` and those of an import that was undone."""
        rows = [row for row in _recorded_near(cast, games, days) if row.number != amending]
        undone_imports = _undone_imports(cast, rows)
        self.cast = cast
        # What to call each game, such as "game 7".
        self.known: dict[Signature, str] = {}
        self.stored: dict[Signature, RecordedRow] = {}
        # The games of imports that were undone.
        self.undone: list[RecordedRow] = []
        # For each line-up, what to call its game on each day.
        self._days: dict[LineUp, dict[int, str]] = {}
        # Void games come first, so that a game which counts outweighs a void one that reads the same.
        for row in sorted(rows, key=lambda row: not row.void):
            if row.void and row.log_line_id in undone_imports:
                self.undone.append(row)
            elif row.number > after:
                self._remember(row, cast)

    def _remember(self, row: RecordedRow, cast: Cast) -> None:
        called, sides = row.called, row.sides(cast)
        key = Signature(row.date.toordinal(), frozenset(sides))
        self.known[key], self.stored[key] = called, row
        players = (cast.players[row.a_player_id].key, cast.players[row.b_player_id].key)
        line_up = frozenset(zip(sides, players, strict=True))
        self._days.setdefault(line_up, {})[key.day] = called

    def add(self, game: Dated, called: str) -> None:
        """Remembers a game that is not stored, such as an earlier line of the same file."""
        self.known.setdefault(signature(game), called)
        self._days.setdefault(self._line_up(game), {}).setdefault(game.date.toordinal(), called)

    def same(self, game: Dated) -> str | None:
        """What the game that this one repeats is called, if there is one."""
        return self.known.get(signature(game))

    def number_of(self, game: Dated) -> int | None:
        """The number of the stored game that reads the same."""
        row = self.stored.get(signature(game))
        return row.number if row else None

    def a_day_apart(self, game: Dated) -> str | None:
        """Like `same`, for a game on the day before or the day after."""
        day, sides = signature(game)
        return self.known.get(Signature(day - 1, sides)) or self.known.get(Signature(day + 1, sides))

    def counting(self, game: Dated, days_apart: int = 0) -> str | None:
        """What a stored game that is not void is called, if it reads the same and is that many days away."""
        day, sides = signature(game)
        rows = (self.stored.get(Signature(day + days, sides)) for days in (-days_apart, days_apart))
        return next((f"game {row.number}" for row in rows if row and not row.void), None)

    def void_twin(self, game: Dated) -> int | None:
        """The number of a void game that would be this very one if it were restored."""
        row = self.stored.get(signature(game))
        return row.number if row and row.void and not row.is_revision else None

    def repost_of(self, game: Dated, ignoring: Container[str] = ()) -> Repost | None:
        """The nearest game on another day within a week that has this one's Masters, players, stakes and score.

        `ignoring` holds what some games are called, such as "line 3".
        """
        played, day = self._days.get(self._line_up(game), {}), game.date.toordinal()
        for days in range(1, REPOST_DAYS + 1) if played else ():
            for called in (played.get(day - days), played.get(day + days)):
                if called and called not in ignoring:
                    return Repost(called, days)
        return None

    def _line_up(self, game: Dated) -> LineUp:
        return frozenset(
            (SideResult(side.master, side.stake, side.vp), self._player_key(side.player))
            for side in game.report.sides
        )

    def _player_key(self, typed: str) -> str:
        player = self.cast.player_named(typed)
        return player.key if player else names.key(typed)


def signature(game: Dated) -> Signature:
    sides = frozenset([SideResult(side.master, side.stake, side.vp) for side in game.report.sides])
    return Signature(game.date.toordinal(), sides)


def recorded_since(cast: Cast, games: Sequence[Dated], numbers: Sequence[int]) -> list[str | None]:
    """For each game, what `Repeats.same` would say if it left out the games up to the number in the same place."""
    if not games:
        return []
    rows = _recorded_near(cast, games, within=0, after=min(numbers))
    undone_imports = _undone_imports(cast, rows)
    alike = defaultdict(list)
    # The weightiest first: a game that counts, and then one as it stands now.
    for row in sorted(rows, key=lambda row: (row.void, row.is_revision, -row.position)):
        if not (row.void and row.log_line_id in undone_imports):
            alike[row.signature(cast)].append(row)
    return [
        next((row.called for row in alike[signature(game)] if row.number > after), None)
        for game, after in zip(games, numbers, strict=True)
    ]


def _undone_imports(cast: Cast, rows: Sequence[RecordedRow]) -> set[int]:
    """The keys of their log lines. They are read only if some row is void, as no other can be of one."""
    if not any(row.void for row in rows):
        return set()
    return set(cast.campaign.log.filter(undone=True).values_list("pk", flat=True))


def _recorded_near(cast: Cast, games: Sequence[Dated], within: int, after: int = 0) -> list[RecordedRow]:
    """Revisions come first, so that an entry as it stands now outweighs any revision that reads the same."""
    days = [game.date for game in games] or [dt.date.min]
    near = Q(
        position__gte=order.day_start(min(days)) - within * order.PLACES_A_DAY,
        position__lt=order.day_end(max(days)) + within * order.PLACES_A_DAY,
    )
    # A revision has no campaign of its own, but its Masters belong to only one.
    masters = {side.master for game in games for side in game.report.sides}
    revisions = Revision.objects.filter(near, a_master__in=masters).order_by()
    entries = Entry.objects.filter(near, campaign=cast.campaign).order_by()
    if after:
        revisions, entries = revisions.filter(entry__number__gt=after), entries.filter(number__gt=after)
    rows = [
        *revisions.values_list(
            Value(True),
            "entry__number",
            "entry__void",
            "entry__recorded",
            "entry__position",
            *COLUMNS,
            *PLAYERS,
        ),
        *entries.values_list(Value(False), "number", "void", "recorded", "position", *COLUMNS, *PLAYERS),
    ]
    # Other Masters' games are dropped here, since in the query that would tempt the database to a slower index.
    return [row for row in map(RecordedRow._make, rows) if {row.a_master_id, row.b_master_id} <= masters]
