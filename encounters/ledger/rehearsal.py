"""Playing games that are not stored yet among those that are, in memory."""

from collections import deque

from campaign.dates import spoken
from encounters.ledger import order, state
from encounters.ledger.cast import Cast, StoredEvent
from encounters.ledger.faults import since_at
from encounters.rules.values import Effects, Event


class Rehearsal:
    """A replay of the stretch of the ledger from `start` up to `end`, into which new games can be played.

    A `start` of None is the end of the ledger, after which no stored entry lies.
    """

    def __init__(self, cast: Cast, start: int | None, end: int) -> None:
        self.replay = state.replay_before(cast, start)
        self._ahead: deque[StoredEvent] = deque()
        if start is not None:
            self._ahead.extend(
                cast.events(cast.campaign.entries.filter(position__gte=start, position__lt=end))
            )
        self._held_since_at_start = since_at(cast, start)
        self._held_since: dict[int, str] = {}

    def advance_to(self, position: int) -> None:
        """Plays the stored entries that come before `position`."""
        while self._ahead and self._ahead[0].position < position:
            stored = self._ahead.popleft()
            self.play(stored.event, stored.position)

    def play(self, event: Event, position: int) -> Effects:
        effects = self.replay.play(event)
        for change in effects.changes:
            if not change.before or change.before.holder != change.after.holder:
                self._held_since[change.territory] = spoken(order.date_at(position))
        return effects

    def held_since(self, territory: int) -> str:
        """When the territory last changed hands, in words for a refusal: "game 7", or a date."""
        if territory not in self._held_since:
            self._held_since[territory] = self._held_since_at_start(territory)
        return self._held_since[territory]
