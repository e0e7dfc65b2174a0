"""Correcting an entry. Only a fault that the correction brings in, at the entry's own place, refuses it."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from campaign.refusal import Refusal, counted
from encounters.ledger import derive, order, record, state
from encounters.ledger.book import Book
from encounters.ledger.faults import STAKE_CODES, Fault, check_figures, faults, since_at
from encounters.models import Entry, LogLine, Revision
from encounters.models.entries import EntryValues
from encounters.rules.legality import Code
from encounters.rules.values import SIDES, Event

# These belong to one Master's stake, and last as long as that stake does.
MARKS = ("declined", "buff", "upheld", "accepted")


def amend(book: Book, entry: Entry, game: record.Dated, reason: str = "") -> None:
    """Replaces an encounter's report and date. A voided one stays void."""
    entry.refresh_from_db()
    order.check_date(game.date, book.campaign.today())
    check_figures(game.report)
    position = position_on(book, entry, game.date)
    replay = state.replay_before(book.cast, position)
    event = game.report.encounter()
    # What no row could hold is refused before anything is written.
    for fault in faults(book.cast, replay, game.date, event, since_at(book.cast, position)):
        unstorable = fault.code == Code.UNKNOWN_TERRITORY and any(
            side.stake is not None and side.stake not in book.cast.territories for side in (event.a, event.b)
        )
        if unstorable or fault.code in (Code.UNKNOWN_MASTER, Code.SAME_MASTER):
            raise fault
    record.add_players(book, [game.report.a.player, game.report.b.player])
    values = record.game_values(book, game) | {"position": position}
    stakes = {(entry.side(s, "master_id"), entry.side(s, "stake_id")): s for s in SIDES}
    undecided = []
    for letter, side, _ in event.sides():
        if was := stakes.get((side.master, values[f"{letter}_stake_id"])):
            values |= {f"{letter}_{mark}": entry.side(was, mark) for mark in MARKS}
            continue
        values |= {f"{letter}_{mark}": False for mark in MARKS}
        values[f"{letter}_buff"] = record.buff_of(book, side.stake)
        undecided += [letter] if side.stake is None else []
    if revise(book, entry, values, f"Amended {entry}", reason) and undecided:
        # Known only now: a re-dated game's old self is no part of the board before its new place.
        board = state.board_before(book.cast, entry.position)
        declined = {f"{s}_declined": not board.is_landless(entry.side(s, "master_id")) for s in undecided}
        _write(book, entry, declined)


def position_on(book: Book, entry: Entry, date: dt.date) -> int:
    return entry.position if date == entry.date else order.last_on(book.campaign, date)


def void(book: Book, entry: Entry, reason: str = "") -> None:
    entry.refresh_from_db()
    if entry.void:
        raise Refusal("already-void", f"{str(entry).capitalize()} is already void.")
    revise(book, entry, {"void": True, "excused": _excuses(book, entry)}, f"Voided {entry}", reason)


def _excuses(book: Book, entry: Entry) -> str:
    return " ".join(sorted({fault.key for fault in _faults(book, entry)}))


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
    """Amends an entry to an earlier revision's values. Whether it is void stays as it is."""
    entry.refresh_from_db()
    values = revision.values() | {"void": entry.void, "excused": entry.excused}
    values["position"] = position_on(book, entry, revision.date)
    revise(book, entry, values, f"Took {entry} back to an earlier revision", reason)


def undo_import(book: Book, line: LogLine, reason: str = "") -> None:
    """Voids every game that an import recorded, with one replay."""
    book.require_open()
    entries = line.entries.filter(void=False)
    if not (first := entries.first()):
        raise Refusal("already-void", "Every game of this import is already void.")
    undoing = book.log(
        LogLine.Action.CORRECTED, f"Undid an import of {counted(entries.count(), 'game')}", reason
    )
    revisions = (Revision(entry_id=entry.pk, log=undoing, **entry.values()) for entry in entries.iterator())
    Revision.objects.bulk_create(revisions, batch_size=derive.BATCH)
    derive.count(book, [(event, -1) for _, _, event in book.cast.events(entries)])
    for entry in entries.filter(lapses__isnull=False).distinct():
        entries.filter(pk=entry.pk).update(excused=_excuses(book, entry))
    entries.update(void=True)
    book.campaign.log.filter(pk=line.pk).update(undone=True)
    book.campaign.submissions.filter(answer__import=line.at.isoformat()).delete()
    derive.refresh(book, first.position)


def revise(book: Book, entry: Entry, values: dict[str, Any], summary: str, reason: str) -> bool:
    """The step that every correction shares. Returns whether there was anything to change."""
    book.require_open()
    old = Revision(entry=entry, **entry.values())
    if all(getattr(old, column) == value for column, value in values.items()):
        return False
    known = set(entry.excused.split()) if entry.void else {fault.key for fault in _faults(book, entry)}
    was_won = record.is_won(book)
    old.log = book.log(LogLine.Action.CORRECTED, summary, reason, kind=entry.kind, number=entry.number)
    old.save()
    _write(book, entry, values)
    # A fault of a stake that has been replaced excuses nothing.
    for master, _ in _stakes(old) - _stakes(entry):
        known -= {f"{code}:{book.cast.masters[master].number}" for code in STAKE_CODES}
    if entry.void:
        if old.void:
            Entry.objects.filter(pk=entry.pk).update(excused=" ".join(sorted(known)))
        return True
    for fault in _faults(book, entry):
        if fault.key not in known and (fault.code != Code.CAMPAIGN_WON or was_won):
            raise fault
    return True


def _write(book: Book, entry: Entry, values: dict[str, Any]) -> None:
    start, named, was_rules = entry.position, _territories(entry), entry.act == Entry.Act.RULES
    tallies: list[tuple[Event, int]] = [] if entry.void else [(book.cast.event(entry), -1)]
    for column, value in values.items():
        setattr(entry, column, value)
    Entry.objects.filter(pk=entry.pk).update(**values)
    tallies += [] if entry.void else [(book.cast.event(entry), 1)]
    everywhere = was_rules or entry.act == Entry.Act.RULES
    derive.refresh(book, min(start, entry.position), None if everywhere else named | _territories(entry))
    derive.count(book, tallies)


def _faults(book: Book, entry: Entry) -> Iterator[Fault]:
    cast, position = book.cast, entry.position
    return faults(
        cast, state.replay_before(cast, position), entry.date, cast.event(entry), since_at(cast, position)
    )


def _territories(entry: Entry) -> set[int]:
    return {pk for pk in (entry.a_stake_id, entry.b_stake_id, entry.territory_id) if pk}


def _stakes(entry: EntryValues) -> set[tuple[int, int | None]]:
    return set() if entry.act else {(entry.side(s, "master_id"), entry.side(s, "stake_id")) for s in SIDES}
