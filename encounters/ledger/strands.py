"""A strand is one territory's history apart from the rest. Each stake is judged alone, so it can be replayed alone."""

from collections.abc import Collection, Iterable

from encounters.ledger.cast import StoredEvent
from encounters.rules.replay import Replay
from encounters.rules.values import Board, Decree, Encounter, Event, Lapse


def named_by(event: Event) -> set[int] | None:
    """The numbers of the territories that an event names. None for one that can affect any."""
    if isinstance(event, Encounter):
        return {side.stake for side in (event.a, event.b) if side.stake is not None}
    return {event.territory} if isinstance(event, Decree) else None


def by_territory(events: Iterable[StoredEvent], numbers: Collection[int]) -> dict[int, list[StoredEvent]]:
    """For each of these territories, the events that can affect it."""
    found: dict[int, list[StoredEvent]] = {number: [] for number in numbers}
    for stored in events:
        named = named_by(stored.event)
        for number in numbers if named is None else named:
            if number in found:
                found[number].append(stored)
    return found


def narrowed(replay: Replay, numbers: Iterable[int]) -> Replay:
    """A copy of the replay that has only these territories on its board."""
    holdings = replay.board.holdings
    return Replay(Board({number: holdings[number] for number in numbers if number in holdings}), replay.rules)


def lapses_of(territory: int, start: Replay, events: Iterable[StoredEvent]) -> dict[tuple[int, str], Lapse]:
    """A territory's lapses if these events were played from `start`, in order, by their entry's key and side."""
    replay = narrowed(start, [territory])
    return {
        (stored.entry_id, lapse.side): lapse
        for stored in events
        for lapse in replay.play(stored.event).lapses
        if lapse.territory == territory
    }
