"""Keeping the derived tables (holdings, changes, lapses and totals) in step with the ledger's entries."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, Q

from encounters.ledger import order, state, subtotals
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.ledger.inserts import insert_rows
from encounters.models import Change, Entry, Holding, Lapse, Tally
from encounters.models.entries import EntryQuerySet
from encounters.models.sides import side_columns
from encounters.rules import values
from encounters.rules.control import Totals, totals_of

Item = TypeVar("Item")


class ChangeRow(NamedTuple):
    """The columns of a `Change`. A replay makes and compares these, as that is far faster than whole models."""

    entry_id: int
    position: int
    territory_id: int
    step: int
    cause: str
    old_holder_id: int | None
    old_salted: bool | None
    holder_id: int | None
    salted: bool


class LapseRow(NamedTuple):
    """The columns of a `Lapse`."""

    entry_id: int
    position: int
    territory_id: int
    side: str
    holder_id: int | None


EffectModel = type[Change] | type[Lapse]
EffectRow = ChangeRow | LapseRow

ROW_TYPES: dict[EffectModel, type[EffectRow]] = {Change: ChangeRow, Lapse: LapseRow}
COLUMNS = {model: row_type._fields for model, row_type in ROW_TYPES.items()}
# The columns that changes and lapses share.
EFFECT = ("entry_id", "position", "territory_id")
# Past this many territories, naming them in a query costs more than replaying them all.
FEW = 200
# The most rows to write or delete in one statement.
BATCH = 900


@dataclass
class Rows:
    """The change and lapse rows that a replay gives. `only` keeps those of some territories, by primary key."""

    cast: Cast
    only: Collection[int] | None = None
    of: dict[EffectModel, list[EffectRow]] = field(default_factory=lambda: {Change: [], Lapse: []})

    def add(self, entry: int, position: int, effects: values.Effects) -> None:
        """Adds the rows for what one entry did. `entry` is its primary key."""
        territories = self.cast.territories
        for number, cause, before, after in effects.changes:
            change = ChangeRow(
                entry,
                position,
                territories[number].pk,
                0 if cause == values.Cause.UPHELD else 1,
                cause.value,
                before.holder if before else None,
                before.salted if before else None,
                after.holder,
                after.salted,
            )
            self._keep(Change, change)
        for number, side, holder in effects.lapses:
            self._keep(Lapse, LapseRow(entry, position, territories[number].pk, side, holder))

    def _keep(self, model: EffectModel, row: EffectRow) -> None:
        if self.only is None or row.territory_id in self.only:
            self.of[model].append(row)


def replayed(cast: Cast, start: int, only: Collection[int] | None) -> tuple[Rows, values.Board]:
    """Replays the ledger from `start`. Returns the rows that should be stored from there, and the final board."""
    replay = state.replay_before(cast, start, only)
    rows = Rows(cast, only)
    for entry_id, position, event in state.events_from(cast, start, only):
        rows.add(entry_id, position, replay.play(event))
    return rows, replay.board


def refresh(book: Book, start: int, only: Collection[int] | None = None) -> None:
    """Replays from `start`, and stores only what differs. `only` names the territories that can have changed."""
    if only is not None and len(only) > FEW:
        only = None
    rows, board = replayed(book.cast, start, only)
    scope = Q(campaign=book.campaign)
    if only is not None:
        scope &= Q(territory__in=only)
    for model in COLUMNS:
        _replace_effects(book, model, scope & Q(position__gte=start), rows.of[model])
    _replace_holdings(book, scope, board)


def append(book: Book, rows: Rows) -> None:
    """Stores the effects of entries at the very end, where there is nothing to compare or replay."""
    for model in COLUMNS:
        _create_effects(book, model, rows.of[model])
    # The rows are in order, so each territory is left with its last change.
    changes = (row for row in rows.of[Change] if isinstance(row, ChangeRow))
    _store_holdings(book, {row.territory_id: values.Holding(row.holder_id, row.salted) for row in changes})


class Counted(NamedTuple):
    """An entry to add to the Masters' totals, with `times` 1, or to take off them, with -1."""

    position: int
    event: values.Event
    times: int


def tally(book: Book, entries: Collection[Counted]) -> None:
    """Updates the Masters' tallies and subtotals."""
    count(book, ((entry.event, entry.times) for entry in entries))
    results = (
        (master, position // order.PLACES_A_DAY, Totals().plus(totals, times))
        for position, event, times in entries
        if isinstance(event, values.Encounter)
        for master, totals in totals_of(event)
    )
    subtotals.add(book.campaign, subtotals.by_period(results))


def count(book: Book, events: Iterable[tuple[values.Event, int]]) -> None:
    """Updates the tallies alone: see `tally`. Each event comes with 1 to add it, or -1 to take it off."""
    differences: dict[int, Totals] = defaultdict(Totals)
    for event, times in events:
        if isinstance(event, values.Encounter):
            for master, totals in totals_of(event):
                differences[master] = differences[master].plus(totals, times)
    changed = {master: difference for master, difference in differences.items() if any(difference)}
    if not changed:
        return
    for master, *stored in Tally.objects.filter(pk__in=changed).values_list("pk", *Totals._fields):
        changed[master] = changed[master].plus(Totals(*stored))
    store_tallies(book, changed)


def store_tallies(book: Book, records: Mapping[int, Totals]) -> None:
    """Replaces the stored totals of these Masters."""
    rows = [Tally(campaign=book.campaign, master_id=pk, **totals._asdict()) for pk, totals in records.items()]
    Tally.objects.bulk_create(
        rows, update_conflicts=True, update_fields=Totals._fields, unique_fields=["master"]
    )


def batches(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    """The items in lists of at most `size`, taking only one list's worth at a time."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _replace_effects(book: Book, model: EffectModel, scope: Q, wanted: Iterable[EffectRow]) -> None:
    """Makes the stored rows within `scope` equal to `wanted`, leaving alone those that already are."""
    # A dict serves as a set that keeps its order.
    missing = dict.fromkeys(wanted)
    # Each stale row's entry, by the row's primary key.
    stale = {}
    row_type = ROW_TYPES[model]
    for pk, *columns in (
        model.objects.filter(scope).order_by().values_list("pk", *row_type._fields).iterator()
    ):
        row = row_type._make(columns)
        if row in missing:
            del missing[row]
        else:
            stale[pk] = row.entry_id
    for batch in batches(stale):
        model.objects.filter(pk__in=batch).delete()
    _create_effects(book, model, missing)
    if model is Lapse:
        for batch in batches(set(stale.values())):
            clear_spent_acceptances(Entry.objects.filter(pk__in=batch))


def clear_spent_acceptances(entries: EntryQuerySet) -> None:
    """Takes the mark off each accepted stake that no longer lapses, so that it cannot hide a later lapse.

    A void game keeps its marks until it is restored.
    """
    for letter in values.SIDES:
        lapse = Lapse.objects.filter(entry=OuterRef("pk"), side=letter)
        spent = entries.live().filter(~Exists(lapse), **side_columns(letter, accepted=True))
        spent.update(**side_columns(letter, accepted=False))


def mark_stakes(stakes: Collection[tuple[int, str]], **marks: bool) -> None:
    """Sets marks, such as `accepted`, on stakes that are given by their entry's key and side. It replays nothing."""
    for letter in values.SIDES:
        for batch in batches(entry_id for entry_id, side in stakes if side == letter):
            Entry.objects.filter(pk__in=batch).update(**side_columns(letter, **marks))


def _create_effects(book: Book, model: EffectModel, rows: Iterable[EffectRow]) -> None:
    insert_rows(model, ("campaign_id", *COLUMNS[model]), ((book.campaign.pk, *row) for row in rows))


def _replace_holdings(book: Book, scope: Q, board: values.Board) -> None:
    """Makes the stored holdings within `scope` equal to the board's."""
    rows = Holding.objects.filter(scope).values_list(*state.HOLDING)
    stored = {pk: values.Holding(holder, salted) for pk, holder, salted in rows}
    wanted = {book.cast.territories[number].pk: holding for number, holding in board.holdings.items()}
    if closed := stored.keys() - wanted.keys():
        Holding.objects.filter(pk__in=closed).delete()
    _store_holdings(book, {pk: holding for pk, holding in wanted.items() if stored.get(pk) != holding})


def _store_holdings(book: Book, holdings: Mapping[int, values.Holding]) -> None:
    rows = [
        Holding(campaign=book.campaign, territory_id=pk, holder_id=holder, salted=salted)
        for pk, (holder, salted) in holdings.items()
    ]
    Holding.objects.bulk_create(
        rows, update_conflicts=True, update_fields=["holder", "salted"], unique_fields=["territory"]
    )
