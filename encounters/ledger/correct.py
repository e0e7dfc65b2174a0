"""Correcting an entry: amending, voiding, restoring or moving it.

A correction is refused only for a fault that it brings in at the entry's own place. A fault that the entry
already had is excused, and a later stake that no longer holds simply lapses.
"""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from campaign.refusal import Refusal, counted
from encounters.ledger import derive, last_stands, order, proclaimed, record, retirements, settling, state
from encounters.ledger.book import Book
from encounters.ledger.faults import STAKE_CODES, Fault, check_figures, fault_key, faults, since_at
from encounters.ledger.stretch import Stretch
from encounters.models import Entry, LogLine, Revision
from encounters.models.entries import EntryValues
from encounters.models.sides import Columns, GameSide, Marks, side_columns
from encounters.rules.legality import Code, once_recorded
from encounters.rules.replay import Replay

# These belong to one Master's stake, and last as long as that stake does.
MARKS = Marks._fields


class Stake(NamedTuple):
    """What one Master staked in a game, whichever side they are on. The territory is None for no stake."""

    master_id: int
    territory_id: int | None

    @classmethod
    def of(cls, side: GameSide) -> "Stake":
        return cls(side.master_id, side.stake_id)


def amend(book: Book, entry: Entry, game: record.Dated, reason: str = "") -> None:
    """Replaces an encounter's report and date. A voided one stays void."""
    entry.refresh_from_db()
    order.check_date(game.date, book.campaign.today())
    check_figures(game.report)
    position = position_on(book, entry, game.date)
    _check_storable(book, game, position)
    record.add_players(book, [side.player for side in game.report.sides])

    columns = record.game_values(book, game) | {"position": position}
    old_marks = {Stake.of(side): entry.marks[side.letter] for side in entry.sides}
    restaked = []
    for side in record.stored_sides(book, game.report):
        marks = old_marks.get(Stake.of(side))
        if marks is None:
            marks = Marks(buff=record.buff_of(book, book.cast.numbers[side.stake_id]))
            restaked.append(side.letter)
        columns |= marks.columns(side.letter)
    revise(book, entry, columns, f"Amended {entry}", reason, restaked)


def _check_storable(book: Book, game: record.Dated, position: int) -> None:
    """Refuses a game that no row could hold. Its other faults are judged by `revise`, once it is written."""
    cast = book.cast
    stakes = [side.stake for side in game.report.sides if side.stake is not None]
    a_master, b_master = game.report.a.master, game.report.b.master
    unstorable = set()
    if a_master == b_master or a_master not in cast.masters or b_master not in cast.masters:
        unstorable |= {Code.UNKNOWN_MASTER, Code.SAME_MASTER}
    # A territory that exists but was not open yet has the same code, and can be stored.
    if any(stake not in cast.territories for stake in stakes):
        unstorable.add(Code.UNKNOWN_TERRITORY)
    if not unstorable:
        return
    replay = state.replay_before(cast, position)
    for fault in faults(cast, replay, game.date, game.report.encounter(), since_at(cast, position)):
        if fault.code in unstorable:
            raise fault


def position_on(book: Book, entry: Entry, date: dt.date) -> int:
    """Where an entry goes when it is given this date: it keeps its place on its own day, and goes last on another."""
    return entry.position if date == entry.date else order.last_on(book.campaign, date)


def void(book: Book, entry: Entry, reason: str = "") -> None:
    entry.refresh_from_db()
    if entry.void:
        raise Refusal("already-void", f"{str(entry).capitalize()} is already void.")
    excused = _as_excused(_fault_keys(book, entry))
    revise(book, entry, {"void": True, "excused": excused}, f"Voided {entry}", reason)


def restore(book: Book, entry: Entry, reason: str = "") -> None:
    entry.refresh_from_db()
    if not entry.void:
        raise Refusal("not-void", f"{str(entry).capitalize()} is not void, so there is nothing to restore.")
    revise(book, entry, {"void": False, "excused": ""}, f"Restored {entry}", reason)


def move(book: Book, entry: Entry, before: Entry | None, reason: str = "") -> None:
    """Moves an entry to just before another of its day, or to the day's end."""
    entry.refresh_from_db()
    if before is None:
        position, where = order.last_on(book.campaign, entry.date), "the end of its day"
    else:
        before.refresh_from_db()
        if before.date != entry.date or before.pk == entry.pk:
            raise Refusal("unreadable", f"Choose another entry of the same day as {entry}.", "before")
        position, where = before.position, f"before {before}"
        order.make_room(book, position)
        entry.refresh_from_db()
    revise(book, entry, {"position": position}, f"Moved {entry} to {where}", reason)


def go_back(book: Book, entry: Entry, revision: Revision, reason: str = "") -> None:
    """Amends an entry to an earlier revision's values, and returns it to the place that it had then.

    Whether it is void, and whether a retired Master has come back, stay as they are.
    """
    entry.refresh_from_db()
    revision.refresh_from_db()
    others = book.campaign.entries.exclude(pk=entry.pk)
    revision.position = proclaimed.outside_any_act(others, revision.place_for(entry))
    if others.filter(position=revision.position).exists():
        order.make_room(book, revision.position)
        # That moved this revision on too, but it is the one that takes the free place.
        revision.save(update_fields=["position"])
    entry.refresh_from_db()
    values = revision.values() | {"void": entry.void, "excused": entry.excused, "came_back": entry.came_back}
    values |= _last_stands_that_stay(entry, revision)
    revise(book, entry, values, f"Took {entry} back to an earlier revision", reason)


def _last_stands_that_stay(entry: Entry, revision: Revision) -> Columns:
    """A stake that the revision shares keeps its mark, which a change of rules may have settled again since."""
    settled = {Stake.of(side): entry.marks[side.letter].last_stand for side in entry.sides}
    columns: Columns = {}
    for side in revision.sides:
        if (last_stand := settled.get(Stake.of(side))) is not None:
            columns |= side_columns(side.letter, last_stand=last_stand)
    return columns


def undo_import(book: Book, line: LogLine, reason: str = "") -> None:
    """Voids every game that an import recorded, with one replay."""
    book.require_open()
    entries = line.entries.live()
    first = entries.first()
    if not first:
        raise Refusal("already-void", "Every game of this import is already void.")
    summary = f"Undid an import of {counted(entries.count(), 'game')}"
    undoing = book.log(LogLine.Action.CORRECTED, summary, reason)
    revisions = (Revision.of(entry, log=undoing) for entry in entries.iterator())
    Revision.objects.bulk_create(revisions, batch_size=derive.BATCH)
    derive.tally(book, [derive.Counted(game.position, game.event, -1) for game in book.cast.events(entries)])
    store_excuses(excuses(book, list(entries.filter(pk__in=book.campaign.lapses.values("entry")))))
    entries.update(void=True)
    # Forget the import, so that the same file can be imported again.
    book.campaign.log.filter(pk=line.pk).update(undone=True)
    book.campaign.submissions.filter(answer__import=line.at.isoformat()).delete()
    derive.refresh(book, first.position)


def excuses(book: Book, entries: Collection[Entry]) -> dict[int, str]:
    """What `excused` becomes for each of these live entries if it is voided, by its key. None is a retirement."""
    if not entries:
        return {}
    stretch = Stretch(book.cast, {entry.date for entry in entries})
    walk, found = stretch.walk(), {}
    for entry in sorted(entries, key=lambda entry: entry.position):
        wrong = stretch.faults(walk.to(entry.position), entry.date, book.cast.event(entry), entry.position)
        found[entry.pk] = _as_excused({fault.key for fault in wrong})
    return found


def store_excuses(by_entry: Mapping[int, str]) -> None:
    rows = [Entry(pk=pk, excused=excused) for pk, excused in by_entry.items()]
    Entry.objects.bulk_update(rows, ["excused"], batch_size=derive.BATCH)


def revise(
    book: Book,
    entry: Entry,
    values: Mapping[str, object],
    summary: str,
    reason: str,
    restaked: Collection[str] | None = None,
) -> bool:
    """Changes some of an entry's columns, keeping the old ones as a revision. Every correction ends here.

    Only an amendment of a game gives `restaked`: the letters of the sides that have a new Master or stake.
    Returns whether there was anything to change.
    """
    book.require_open()
    old = Revision.of(entry)
    if all(getattr(old, column) == value for column, value in values.items()):
        return False
    is_about_land = values.get("act", entry.act) in proclaimed.ACTS
    if entry.proclamation_id and (not is_about_land or len(proclaimed.issued_with(entry)) > 1):
        # Corrected by itself, a decree no longer says what the rest of its act does. Only one about land can be in an act.
        values = {**values, "proclamation_id": None}
    before = None if entry.void else state.replay_before(book.cast, entry.position)
    excused = set(entry.excused.split()) if entry.void else _fault_keys(book, entry, before)
    was_won = record.is_won(book)
    old.log = book.log(LogLine.Action.CORRECTED, summary, reason, kind=entry.kind, number=entry.number)
    old.save()
    _save_and_replay(book, entry, values)

    # What was wrong with a stake that has now been replaced does not excuse the new stake.
    for replaced in _stakes(old) - _stakes(entry):
        master = book.cast.masters[replaced.master_id]
        excused -= {fault_key(code, master) for code in STAKE_CODES}
    if entry.void and old.void:
        Entry.objects.filter(pk=entry.pk).update(excused=_as_excused(excused))
    has_moved = entry.position != old.position
    if entry.void and not (entry.is_game and (has_moved or entry.marks != old.marks or restaked)):
        return True

    # Nothing before an entry changes with it, unless it has moved: it then no longer counts at its old place.
    if before is None or has_moved:
        before = state.replay_before(book.cast, entry.position)
    for fault in _binding_faults(book, entry, before, is_amended=restaked is not None):
        # A winning share that was held here and lost again later did not end the campaign.
        is_passing_lead = fault.code == Code.CAMPAIGN_WON and not was_won
        if fault.key not in excused and not is_passing_lead:
            raise fault
    if marks := settling.corrections(book.cast, entry, before, restaked or ()):
        _save_and_replay(book, entry, marks)
    return True


def _binding_faults(book: Book, entry: Entry, before: Replay, *, is_amended: bool) -> Iterable[Fault]:
    """The faults for which a corrected entry can be refused. A void one's wait until it is restored, if they bind then."""
    recorded = Replay(before.board, once_recorded(before.rules))
    if not entry.void:
        return _faults(book, entry, before if is_amended else recorded)
    if not is_amended or recorded.rules == before.rules:
        return ()
    when_restored = _fault_keys(book, entry, recorded)
    return [fault for fault in _faults(book, entry, before) if fault.key not in when_restored]


def _save_and_replay(book: Book, entry: Entry, values: Mapping[str, object]) -> None:
    """Writes the values to the entry and its row, and brings everything derived from it up to date."""
    old_position, old_territories = entry.position, entry.territory_ids
    was_sweeping, changed_rules = entry.act in Entry.SWEEPING_ACTS, entry.act == Entry.Act.RULES
    tallied: list[derive.Counted] = []
    if not entry.void:
        tallied.append(derive.Counted(old_position, book.cast.event(entry), -1))

    for column, value in values.items():
        setattr(entry, column, value)
    Entry.objects.filter(pk=entry.pk).update(**values)

    if not entry.void:
        tallied.append(derive.Counted(entry.position, book.cast.event(entry), 1))
    affects_all = was_sweeping or entry.act in Entry.SWEEPING_ACTS
    affected = None if affects_all else old_territories | entry.territory_ids
    start = min(old_position, entry.position)
    if changed_rules or entry.act == Entry.Act.RULES:
        last_stands.settle_again(book, start)
    derive.refresh(book, start, affected)
    derive.tally(book, tallied)
    if entry.a_accepted or entry.b_accepted:
        # Going back to a revision can bring back the mark of a lapse that is over.
        derive.clear_spent_acceptances(Entry.objects.filter(pk=entry.pk))
    if entry.act == Entry.Act.RETIRE and entry.master:
        retirements.mark(book, entry.master)


def _faults(book: Book, entry: Entry, before: Replay | None = None) -> Iterator[Fault]:
    """What is wrong with a stored entry at its own place. Giving the campaign just `before` it saves reading that."""
    cast = book.cast
    replay = before or state.replay_before(cast, entry.position)
    yield from faults(
        cast, replay, entry.date, cast.event(entry), since_at(cast, entry.position), entry.position
    )
    if entry.act == Entry.Act.RETIRE and entry.master and not entry.came_back:
        yield from retirements.faults(book, entry.master, entry.date, entry)


def _fault_keys(book: Book, entry: Entry, before: Replay | None = None) -> set[str]:
    return {fault.key for fault in _faults(book, entry, before)}


def _as_excused(fault_keys: set[str]) -> str:
    """The keys as `Entry.excused` stores them."""
    return " ".join(sorted(fault_keys))


def _stakes(entry: EntryValues) -> set[Stake]:
    return {Stake.of(side) for side in entry.sides}
