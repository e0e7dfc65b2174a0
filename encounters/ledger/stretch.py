"""A run of the ledger's days, read once, so that any number of questions about it cost no more queries."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from campaign.models import Master
from encounters.ledger import order, state
from encounters.ledger.cast import Cast, StoredEvent
from encounters.ledger.faults import Fault, Since, faults
from encounters.models import Entry
from encounters.rules.replay import Replay
from encounters.rules.values import Board, Effects, Event


def entry_called(kind: str, number: int) -> str:
    """As an entry prints, for a caller that has not loaded it."""
    return f"{'game' if kind == Entry.Kind.ENCOUNTER else 'decree'} {number}"


class EntryName(NamedTuple):
    """Enough of an entry to speak of it."""

    pk: int
    position: int
    kind: str
    number: int

    def __str__(self) -> str:
        return entry_called(self.kind, self.number)


class Stretch:
    """The stored entries from the first of some days to the last. It is out of date once the ledger is written."""

    def __init__(self, cast: Cast, days: Collection[dt.date]) -> None:
        self.cast = cast
        self.start, self.end = order.day_start(min(days)), order.day_end(max(days))
        entries = cast.campaign.entries.filter(position__gte=self.start, position__lt=self.end)
        # By primary key, in the ledger's order. Void entries are among them, as they keep their places.
        self.names = {row[0]: EntryName._make(row) for row in entries.values_list(*EntryName._fields)}
        self.events = list(cast.events(entries)) if self.names else []
        self.positions = [stored.position for stored in self.events]
        self._at_start = state.replay_before(cast, self.start)

    def walk(self) -> "Walk":
        return Walk(self, Replay(Board(self._at_start.board.holdings), self._at_start.rules))

    def on_day(self, date: dt.date) -> list[StoredEvent]:
        first = bisect_left(self.positions, order.day_start(date))
        return self.events[first : bisect_left(self.positions, order.day_end(date))]

    def last_on(self, date: dt.date) -> int:
        """The free position after everything on that day."""
        return self._free_positions.get(order.day_start(date), order.day_start(date))

    def has_entries_from(self, position: int) -> bool:
        """Whether any live entry of the whole ledger lies at or after this position."""
        return self._last_position >= position

    def faults(
        self, replay: Replay, date: dt.date, event: Event, position: int | None, since: Since = lambda _: ""
    ) -> Iterator[Fault]:
        """As `faults.faults`."""
        return faults(self.cast, replay, date, event, since, position, self._retirement_of)

    @cached_property
    def gained_before(self) -> dict[int, EntryName]:
        """The entry in which each territory last changed hands before the stretch, by the territory's number."""
        rows = state.last_gains(self.cast, self.start).values_list(
            "territory", "entry", "position", "entry__kind", "entry__number"
        )
        return {self.cast.numbers_by_pk[territory]: EntryName._make(name) for territory, *name in rows}

    @cached_property
    def _free_positions(self) -> dict[int, int]:
        """By the position at which each day starts."""
        taken = (name.position for name in self.names.values())
        return {position - position % order.PLACES_A_DAY: position + 1 for position in taken}

    @cached_property
    def _last_position(self) -> int:
        return self.cast.campaign.entries.live().values_list("position", flat=True).last() or state.START

    @cached_property
    def _retirements(self) -> dict[int | None, Entry]:
        in_force = self.cast.campaign.entries.live().filter(act=Entry.Act.RETIRE, came_back=False)
        return {entry.master_id: entry for entry in in_force.reverse()}

    def _retirement_of(self, master: Master) -> Entry | None:
        return self._retirements.get(master.pk)


class Walk:
    """A replay of a stretch, which only goes forwards. Events that are not stored can be played into it."""

    def __init__(self, stretch: Stretch, replay: Replay) -> None:
        self.stretch = stretch
        self.replay = replay
        self._played = 0
        # Where each territory last changed hands during the walk: the position, and the entry if it is stored.
        self._gains: dict[int, tuple[int, int | None]] = {}

    def to(self, position: int) -> Replay:
        """Plays the stored entries that come before `position`."""
        stop = bisect_left(self.stretch.positions, position, self._played)
        for stored in self.stretch.events[self._played : stop]:
            self.play(stored.event, stored.position, stored.entry_id)
        self._played = stop
        return self.replay

    def play(self, event: Event, position: int, entry_id: int | None = None) -> Effects:
        effects = self.replay.play(event)
        for territory, _, before, after in effects.changes:
            if not before or before.holder != after.holder:
                self._gains[territory] = position, entry_id
        return effects

    def gained_at(self, territory: int) -> int | None:
        """The position at which a territory last changed hands, if it has during the walk."""
        return self._gains[territory][0] if territory in self._gains else None

    def stored_gain(self, territory: int) -> str:
        """A `Since`, for a territory that only stored entries have moved."""
        _, entry_id = self._gains.get(territory, (0, None))
        name = self.stretch.names[entry_id] if entry_id else self.stretch.gained_before.get(territory)
        return str(name or "the start")
