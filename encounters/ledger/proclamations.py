"""Issuing, amending and moving a decree of many territories as one act: one log line, and one replay.

`voiding` voids and restores it.
"""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from campaign.models import Version
from campaign.refusal import Refusal
from encounters.ledger import correct, decrees, derive, order
from encounters.ledger.book import Book
from encounters.ledger.proclaimed import called, issued_with, spelled_out
from encounters.ledger.stretch import Stretch
from encounters.models import Entry, LogLine, Notice, Proclamation, Revision
from encounters.rules.values import Decree


class _Former(NamedTuple):
    """An act as it stood before a correction."""

    position: int
    territory_ids: set[int]
    # The faults that each of its decrees already had, as `correct.excuses` gives them.
    excuses: dict[int, str]


def issue(
    book: Book, date: dt.date, acts: Sequence[Decree], reason: str, notice: Notice | None
) -> list[Entry]:
    """`acts` differ only in their territories."""
    entries = decrees.issue(book, date, acts, reason)
    if len(entries) > 1 or notice:
        _group(entries, Proclamation.objects.create(campaign=book.campaign, notice=notice))
    return entries


def set_notice(book: Book, entry: Entry, notice: Notice | None) -> None:
    """Makes the entry's whole act belong to this notice, or to none. That moves no land, and is no news."""
    proclamation = Proclamation.objects.filter(pk=entry.proclamation_id or 0).first()
    if (proclamation and proclamation.notice_id) == (notice and notice.pk):
        return
    if proclamation:
        proclamation.notice = notice
        proclamation.save()
    else:
        _group([entry], Proclamation.objects.create(campaign=book.campaign, notice=notice))
    whole = issued_with(entry)
    summary = f"Linked {called(whole)} to a notice" if notice else f"Took {called(whole)} off a notice"
    book.log(LogLine.Action.SET_UP, summary, kind=entry.kind, number=whole[0].number)


def amend(book: Book, entry: Entry, date: dt.date, acts: Sequence[Decree], notes: str, reason: str) -> Entry:
    """Replaces the whole act that the entry is in, and returns its first decree. A void act stays void.

    A territory that is new to it takes over the decree of one that is left out, or else gets a new decree.
    Any decrees that are then left over are voided, and stand apart from the act.
    """
    book.require_open()
    old = issued_with(entry)
    if len(old) == len(acts) == 1:
        decrees.amend(book, entry, date, acts[0], notes, reason)
        return entry
    rows = [decrees.checked_columns(book, date, act, notes) for act in acts]
    land = [book.cast.territories[act.territory].pk for act in acts]
    shared = {column: value for column, value in rows[0].items() if column != "territory_id"}
    wanted, had = set(land), _land_of(old)
    if wanted == had and all(getattr(old[0], column) == value for column, value in shared.items()):
        return old[0]

    arriving = [pk for pk in land if pk not in had]
    leaving = [decree for decree in old if decree.territory_id not in wanted]
    taken_over = {decree.pk: territory for decree, territory in zip(leaving, arriving, strict=False)}
    left_over, added = leaving[len(taken_over) :], arriving[len(taken_over) :]
    left_over_keys = {decree.pk for decree in left_over}
    staying = [decree for decree in old if decree.pk not in left_over_keys]

    details = f"Before: {spelled_out(book.cast, old)}. Reason: {old[0].notes}"
    line = _log(book, staying[0], f"Amended {called(old)}", reason, details)
    former = _keep_revisions(book, old, line)
    _set_apart(book, left_over, former.excuses)
    if date != old[0].date:
        for position, decree in enumerate(staying, order.last_on(book.campaign, date)):
            decree.position = position
    elif added:
        order.make_room(book, staying[-1].position + 1, len(added))
    elif any(staying[0].position < decree.position < staying[-1].position for decree in left_over):
        # Left where they are, they would split the act in two if they were restored.
        _move_to(book, left_over, old[-1].position + 1)
    for decree in staying:
        if decree.pk in taken_over:
            decree.territory_id = taken_over[decree.pk]
    Entry.objects.bulk_update(staying, ["position", "territory"], batch_size=derive.BATCH)
    _update(staying, **shared)
    new = [*staying, *_add_after(book, staying[-1], added, line)]
    _group(new, staying[0].proclamation or Proclamation.objects.create(campaign=book.campaign))
    _replay_and_judge(book, new, former)
    return new[0]


def move(book: Book, entry: Entry, before: Entry | None, reason: str = "") -> None:
    """Moves the whole act that the entry is in to just before another entry of its day, or to the day's end."""
    book.require_open()
    whole = issued_with(entry)
    if len(whole) == 1:
        correct.move(book, entry, before, reason)
        return
    if before is None:
        start, where = order.last_on(book.campaign, entry.date), "the end of its day"
    elif before.date != entry.date or before.proclamation_id == entry.proclamation_id:
        raise Refusal("unreadable", f"Choose another entry of the same day as {called(whole)}.", "before")
    else:
        start, where = before.position, f"before {before}"
        order.make_room(book, start, len(whole))
        whole = issued_with(entry)
    former = _keep_revisions(book, whole, _log(book, whole[0], f"Moved {called(whole)} to {where}", reason))
    for position, decree in enumerate(whole, start):
        decree.position = position
    Entry.objects.bulk_update(whole, ["position"], batch_size=derive.BATCH)
    _replay_and_judge(book, whole, former)


def _log(book: Book, first: Entry, summary: str, reason: str, details: str = "") -> LogLine:
    return book.log(
        LogLine.Action.CORRECTED, summary, reason, details=details, kind=first.kind, number=first.number
    )


def _keep_revisions(book: Book, whole: list[Entry], line: LogLine) -> _Former:
    Revision.objects.bulk_create([Revision.of(decree, log=line) for decree in whole], batch_size=derive.BATCH)
    return _Former(whole[0].position, _land_of(whole), {} if whole[0].void else correct.excuses(book, whole))


def _land_of(whole: list[Entry]) -> set[int]:
    return {pk for decree in whole for pk in decree.territory_ids}


def _replay_and_judge(book: Book, whole: list[Entry], former: _Former) -> None:
    """As for any correction, it is refused only for a fault that it brings in. A void act has none."""
    if whole[0].void:
        return
    derive.refresh(book, min(former.position, whole[0].position), former.territory_ids | _land_of(whole))
    stretch = Stretch(book.cast, {whole[0].date})
    walk = stretch.walk()
    for decree in whole:
        replay, event = walk.to(decree.position), book.cast.event(decree)
        for fault in stretch.faults(replay, decree.date, event, decree.position):
            if fault.key not in former.excuses.get(decree.pk, "").split():
                raise fault


def _set_apart(book: Book, left_over: list[Entry], excuses: dict[int, str]) -> None:
    """Voids them, as an act of their own."""
    _update(left_over, void=True)
    correct.store_excuses({decree.pk: excuses[decree.pk] for decree in left_over if excuses.get(decree.pk)})
    _group(left_over, Proclamation.objects.create(campaign=book.campaign) if len(left_over) > 1 else None)


def _move_to(book: Book, void_decrees: list[Entry], start: int) -> None:
    order.make_room(book, start, len(void_decrees))
    for position, decree in enumerate(void_decrees, start):
        decree.position = position
    Entry.objects.bulk_update(void_decrees, ["position"], batch_size=derive.BATCH)


def _add_after(book: Book, last: Entry, territory_ids: Sequence[int], line: LogLine) -> list[Entry]:
    """A new decree like `last` for each territory. The places after it must be free."""
    if not territory_ids:
        return []
    numbers = Version.take_numbers(book.campaign.pk, Entry.Kind.DECREE, len(territory_ids))
    like = last.values() | {"campaign": book.campaign, "kind": last.kind, "recorded": line, "excused": ""}
    return Entry.objects.bulk_create(
        Entry(**like | {"number": number, "territory_id": territory, "position": last.position + places_on})
        for places_on, (number, territory) in enumerate(zip(numbers, territory_ids, strict=True), 1)
    )


def _group(entries: Sequence[Entry], proclamation: Proclamation | None) -> None:
    _update(entries, proclamation=proclamation)


def _update(entries: Sequence[Entry], **columns: object) -> None:
    """Gives the same values to each of the entries, and to their rows."""
    for entry in entries:
        for column, value in columns.items():
            setattr(entry, column, value)
    for batch in derive.batches(entry.pk for entry in entries):
        Entry.objects.filter(pk__in=batch).update(**columns)
