"""What a day did to the map."""

from dataclasses import dataclass

from campaign.models import Master
from encounters.presenters.recaps.days import Day
from encounters.presenters.sentence import Sentence
from encounters.presenters.small_map import plain_paint
from encounters.presenters.standings import Held
from territories.maps.draw import Paint
from territories.models import Territory


@dataclass(frozen=True)
class LandChange:
    """A territory that opened, changed hands, or ended the day with other salt than it began with."""

    territory: Territory
    # In turn, from the start of the day or its opening. None is unclaimed.
    holders: tuple[Master | None, ...]
    # None if it opened that day.
    was_salted: bool | None
    salted: bool

    @property
    def holder(self) -> Master | None:
        return self.holders[-1]

    @property
    def changed_hands(self) -> bool:
        return len(self.holders) > 1

    @property
    def sentence(self) -> Sentence:
        return Sentence("{}: {}.", self.territory, self._fate)

    @property
    def _fate(self) -> Sentence:
        salt = {
            (False, True): "salted",
            (None, True): "salted",
            (True, False): "unsalted",
            (True, True): "still salted",
        }
        state = salt.get((self.was_salted, self.salted))
        if self.was_salted is not None and not self.changed_hands:
            return Sentence("{}, and held by {}" if self.holder else "{}, and unclaimed", state, self.holder)
        return Sentence("{}, {}" if state else "{}", self._passage, state)

    @property
    def _passage(self) -> Sentence:
        first, last = self.holders[0], self.holder
        if self.was_salted is None:
            return Sentence("newly opened, and held by {}" if last else "newly opened, and unclaimed", last)
        if first == last:
            return Sentence("lost and regained by {}" if last else "claimed, then unclaimed again", last)
        between = [holder for holder in dict.fromkeys(self.holders) if holder not in (first, last, None)]
        way = Sentence(", by way of {}", Sentence.listing(between, most=3)) if between else ""
        if not last:
            return Sentence("unclaimed, after {}{}", first, way)
        return Sentence("to {0} from {1}{2}" if first else "claimed by {0}{2}", last, first, way)

    @property
    def paint(self) -> Paint:
        return plain_paint(Held(self.territory, self.holder, self.salted))


def land_changes(day: Day) -> list[LandChange]:
    """Those that changed hands come first, and otherwise they are by number."""
    cast, before, after = day.cast, day.before.board.holdings, day.after.board.holdings
    holders: dict[int, list[int | None]] = {}
    for change in day.changes:
        in_turn = holders.setdefault(change.territory, [(change.before or change.after).holder])
        if in_turn[-1] != change.after.holder:
            in_turn.append(change.after.holder)
    changes = [
        LandChange(
            cast.territories[number],
            tuple(map(cast.masters.get, in_turn)),
            before[number].salted if number in before else None,
            after[number].salted,
        )
        for number, in_turn in holders.items()
        if len(in_turn) > 1 or before.get(number) != after[number]
    ]
    return sorted(changes, key=lambda change: (not change.changed_hands, change.territory.number))
