"""Replaying from a changed position, and storing only the derived rows that differ."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.db.models import Q

from encounters.ledger import state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.models import Change, Entry, Holding, Lapse, Tally
from encounters.rules import values
from encounters.rules.control import Totals, totals_of

EFFECT = ("entry_id", "position", "territory_id")
COLUMNS: dict[Any, tuple[str, ...]] = {
    Change: (*EFFECT, "step", "cause", "old_holder_id", "old_salted", "holder_id", "salted"),
    Lapse: (*EFFECT, "side", "holder_id"),
}
# Past this many territories, naming them in a query costs more than replaying them all.
FEW = 200
BATCH = 900


@dataclass
class Rows:
    """Change and lapse rows, as tuples of `COLUMNS`."""

    cast: Cast
    only: Collection[int] | None = None
    of: dict[Any, list[tuple]] = field(default_factory=lambda: {Change: [], Lapse: []})

    def add(self, entry: int, position: int, effects: values.Effects) -> None:
        for number, cause, before, after in effects.changes:
            step = int(cause != values.Cause.UPHELD)
            self._add(Change, entry, position, number, step, cause.value, *(before or (None, None)), *after)
        for lapse in effects.lapses:
            self._add(Lapse, entry, position, *lapse)

    def _add(self, model: Any, entry: int, position: int, number: int, *rest: Any) -> None:
        territory = self.cast.territories[number].pk
        if self.only is None or territory in self.only:
            self.of[model].append((entry, position, territory, *rest))


def replayed(cast: Cast, start: int, only: Collection[int] | None) -> tuple[Rows, values.Board]:
    replay = state.replay_before(cast, start, only)
    entries = cast.campaign.entries.filter(position__gte=start)
    if only is not None:
        named = Q(a_stake__in=only) | Q(b_stake__in=only) | Q(territory__in=only)
        entries = entries.filter(named | Q(act=Entry.Act.RULES))
    rows = Rows(cast, only)
    for entry, position, event in cast.events(entries):
        rows.add(entry, position, replay.play(event))
    return rows, replay.board


def refresh(book: Book, start: int, only: Collection[int] | None = None) -> None:
    """Brings the derived rows in line from `start` on. `only` names the territories that can have changed."""
    if only is not None and len(only) > FEW:
        only = None
    rows, board = replayed(book.cast, start, only)
    scope: dict[str, Any] = {"campaign": book.campaign} | ({} if only is None else {"territory__in": only})
    for model, columns in COLUMNS.items():
        stored = model.objects.filter(position__gte=start, **scope).order_by().values_list("pk", *columns)
        wanted = dict.fromkeys(rows.of[model], True)
        stale = iter([row[0] for row in stored.iterator() if not wanted.pop(row[1:], False)])
        while batch := list(islice(stale, BATCH)):
            model.objects.filter(pk__in=batch).delete()
        _create(book, model, wanted)

    held = {row[0]: row[1:] for row in Holding.objects.filter(**scope).values_list(*state.HOLDING)}
    now = {book.cast.territories[number].pk: holding for number, holding in board.holdings.items()}
    if closed := held.keys() - now.keys():
        Holding.objects.filter(pk__in=closed).delete()
    _hold(book, {pk: holding for pk, holding in now.items() if held.get(pk) != holding})


def append(book: Book, rows: Rows) -> None:
    """Stores the effects of entries at the very end, where there is nothing to compare or replay."""
    for model in COLUMNS:
        _create(book, model, rows.of[model])
    _hold(book, {row[2]: values.Holding(*row[-2:]) for row in rows.of[Change]})


def count(book: Book, events: Iterable[tuple[values.Event, int]]) -> None:
    """Adds each game to its Masters' tallies once (1), or takes it off (-1)."""
    deltas: dict[int, Totals] = defaultdict(Totals)
    for event, times in events:
        for master, record in totals_of(event) if isinstance(event, values.Encounter) else ():
            deltas[master] = deltas[master].plus(record, times)
    if deltas := {master: delta for master, delta in deltas.items() if any(delta)}:
        for master, *stored in Tally.objects.filter(pk__in=deltas).values_list("pk", *Totals._fields):
            deltas[master] = deltas[master].plus(Totals(*stored))
        store_tallies(book, deltas)


def store_tallies(book: Book, records: Mapping[int, Totals]) -> None:
    rows = [Tally(campaign=book.campaign, master_id=pk, **record._asdict()) for pk, record in records.items()]
    Tally.objects.bulk_create(
        rows, update_conflicts=True, update_fields=Totals._fields, unique_fields=["master"]
    )


def _hold(book: Book, holdings: Mapping[int, values.Holding]) -> None:
    rows = [
        Holding(campaign=book.campaign, territory_id=pk, holder_id=holder, salted=salted)
        for pk, (holder, salted) in holdings.items()
    ]
    Holding.objects.bulk_create(
        rows, update_conflicts=True, update_fields=["holder", "salted"], unique_fields=["territory"]
    )


def _create(book: Book, model: Any, rows: Iterable[tuple]) -> None:
    made = (
        model(campaign_id=book.campaign.pk, **dict(zip(COLUMNS[model], row, strict=True))) for row in rows
    )
    while batch := list(islice(made, BATCH)):
        model.objects.bulk_create(batch)
