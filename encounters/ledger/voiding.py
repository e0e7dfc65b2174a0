"""Voiding or restoring many entries with one replay. What is stored is just what doing them in turn would store.

A retirement is still done by itself, because it changes who may play in the entries that are judged after it.
So is a change of rules, which can settle their last stands again.
A proclamation is done whole, whichever of its decrees are given.
"""

from collections import deque
from collections.abc import Sequence
from itertools import groupby, takewhile

from django.db.models import Q

from encounters.ledger import correct, derive, proclaimed, state, strands
from encounters.ledger.book import Book
from encounters.ledger.cast import StoredEvent
from encounters.ledger.log_lines import log_each_act
from encounters.ledger.stretch import Stretch
from encounters.models import Entry
from encounters.models.entries import EntryQuerySet

# An entry's key, and the letter of one of its sides.
StakeKey = tuple[int, str]


def void_all(book: Book, entries: EntryQuerySet, reason: str = "") -> None:
    """Latest first, so that each is voided before those that it depends on. One that is void already is passed over."""
    for go_alone, group in groupby(proclaimed.whole(entries).live().reverse(), key=_goes_alone):
        run = list(group)
        if go_alone:
            for entry in run:
                correct.void(book, entry, reason)
        else:
            book.require_open()
            _store(book, run, correct.excuses(book, run), reason, void=True)


def restore_all(book: Book, entries: EntryQuerySet, reason: str = "") -> None:
    """Earliest first, so that each finds the land as those before it left it. One that counts is passed over."""
    remaining = deque(proclaimed.whole(entries).filter(void=True))
    while remaining:
        book.require_open()
        if run := _faultless_start(book, list(takewhile(lambda entry: not _goes_alone(entry), remaining))):
            _store(book, run, {}, reason, void=False)
        for _ in run:
            remaining.popleft()
        if remaining:
            # It goes alone, or has a fault that may be refused.
            correct.restore(book, remaining.popleft(), reason)


def _goes_alone(entry: Entry) -> bool:
    return entry.act in Entry.SWEEPING_ACTS


def _faultless_start(book: Book, entries: list[Entry]) -> list[Entry]:
    """The void entries up to the first that would have a fault which is not excused, if all were restored in turn."""
    if not entries:
        return []
    stretch = Stretch(book.cast, {entry.date for entry in entries})
    walk = stretch.walk()
    for index, entry in enumerate(entries):
        event, excused = book.cast.event(entry), entry.excused.split()
        found = stretch.faults(walk.to(entry.position), entry.date, event, entry.position)
        if any(fault.key not in excused for fault in found):
            return entries[:index]
        walk.play(event, entry.position)
    return entries


def _store(book: Book, entries: list[Entry], excuses: dict[int, str], reason: str, *, void: bool) -> None:
    """The entries are in the order in which they are done. `excuses` are by their keys."""
    steps = [StoredEvent(entry.pk, entry.position, book.cast.event(entry)) for entry in entries]
    start = min(step.position for step in steps)
    affected = {pk for entry in entries for pk in entry.territory_ids}
    spent = _acceptances_spent_on_the_way(book, steps, void=void)

    verb = "Voided" if void else "Restored"
    log_each_act(book, entries, verb, reason)
    for batch in derive.batches(entry.pk for entry in entries):
        Entry.objects.filter(pk__in=batch).update(void=void, excused="")
    correct.store_excuses({pk: excused for pk, excused in excuses.items() if excused})
    derive.refresh(book, start, affected)
    derive.tally(book, [derive.Counted(step.position, step.event, -1 if void else 1) for step in steps])
    derive.mark_stakes(spent, accepted=False)
    for batch in derive.batches(entry.pk for entry in entries if entry.a_accepted or entry.b_accepted):
        derive.clear_spent_acceptances(Entry.objects.filter(pk__in=batch))


def _acceptances_spent_on_the_way(book: Book, steps: Sequence[StoredEvent], *, void: bool) -> set[StakeKey]:
    """The accepted lapses that are over after any one of the steps. If a later step brings one back, it is open."""
    cast, start = book.cast, min(step.position for step in steps)
    changing = {step.entry_id for step in steps}
    is_accepted = Q(side="a", entry__a_accepted=True) | Q(side="b", entry__b_accepted=True)
    rows = book.campaign.lapses.filter(is_accepted, position__gt=start).values_list(
        "territory", "entry", "side"
    )
    accepted: dict[int, set[StakeKey]] = {}
    for territory, entry_id, side in rows:
        if entry_id not in changing:
            accepted.setdefault(cast.numbers_by_pk[territory], set()).add((entry_id, side))
    if not accepted:
        return set()

    before, spent = state.replay_before(cast, start), set()
    live = strands.by_territory(state.events_from(cast, start), accepted)
    for territory, its_steps in strands.by_territory(steps, accepted).items():
        strand = live[territory]
        for step in its_steps:
            if void:
                strand.remove(step)
            else:
                strand = sorted([*strand, step], key=lambda stored: stored.position)
            spent |= accepted[territory] - strands.lapses_of(territory, before, strand).keys()
    return spent
