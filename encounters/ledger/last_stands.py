"""Settling last stands again when that rule changes.

A last stand depends on the rest of the map, so it is stored with its game. A game has those marks exactly where the
rules at its place have a last stand. One that breaks this shows that the rule has changed under it.
"""

from collections import defaultdict

from encounters.ledger import derive, state
from encounters.ledger.book import Book
from encounters.models import Entry
from encounters.rules.values import Encounter, HouseRules


def is_settled(game: Encounter, rules: HouseRules) -> bool:
    """Whether the game's last stands were settled under the same rule as these have."""
    return all((side.last_stand is not None) == rules.last_stand for side in (game.a, game.b))


def settle_again(book: Book, start: int) -> None:
    """Settles every game from the first under which the rule has changed, in order, and void ones too.

    It looks from `start`, before which the derived rows must be right. Replay from there afterwards.
    """
    cast = book.cast
    replay = state.replay_before(cast, start)
    has_changed = False
    by_marks: dict[tuple[bool | None, bool | None], list[int]] = defaultdict(list)
    for (entry_id, _, event), is_void in cast.events_with_void(state.entries_from(book.campaign, start)):
        if isinstance(event, Encounter):
            has_changed = has_changed or not is_settled(event, replay.rules)
            if has_changed and (settled := event.with_last_stands(replay.board, replay.rules)) != event:
                by_marks[settled.a.last_stand, settled.b.last_stand].append(entry_id)
                event = settled
        if not is_void:
            replay.play(event)
    for (a, b), entry_ids in by_marks.items():
        for batch in derive.batches(entry_ids):
            Entry.objects.filter(pk__in=batch).update(a_last_stand=a, b_last_stand=b)
