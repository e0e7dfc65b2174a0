"""What games that are not stored would do, worked out in memory: a long queue costs no more queries than a short one."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import count, groupby, islice
from operator import attrgetter

from campaign.dates import spoken
from campaign.refusal import Refusal
from encounters.ledger import derive, order, state, strands
from encounters.ledger.cast import Cast, StoredEvent
from encounters.ledger.faults import Since, check_figures, first_to_refuse
from encounters.ledger.record import Accepted, Dated
from encounters.ledger.stretch import EntryName, Stretch, Walk
from encounters.models.entries import EntryQuerySet
from encounters.rules.control import is_winning_share, victor
from encounters.rules.legality import may_stake
from encounters.rules.replay import Replay
from encounters.rules.values import WON_IN_A_GAME, Board, Effects, Encounter

Verdict = Accepted | Refusal
_position = attrgetter("position")


class Foresight:
    """Judges the games that it was made for, as `record.judge` would. It is out of date once the ledger is written.

    Asking about them in date order is quickest, since going back to an earlier day starts the replay again.
    """

    def __init__(self, cast: Cast, games: Sequence[Dated]) -> None:
        self.cast = cast
        self.stretch = Stretch(cast, {game.date for game in games})
        self._stakes = {side.stake for game in games for side in game.report.sides if side.stake is not None}
        self._today = cast.campaign.today()
        # A walk of the stored entries alone, and how many of them it has played.
        self._stored, self._reached = self.stretch.walk(), 0

    def alone(self, game: Dated) -> Verdict:
        """What the game would do if it went last on its day, and no other were recorded."""
        position = self.stretch.last_on(game.date)
        replay = self._stored_before(position)
        stakes = [side.stake for side in game.report.sides if side.stake is not None]
        return self._verdict(
            game, position, replay, self._stored.stored_gain, strands.narrowed(replay, stakes).play
        )

    def is_legal_alone(self, game: Dated) -> bool:
        """Whether `alone` would accept it."""
        replay = self._stored_before(order.day_end(game.date))
        return _stakes_are_held(replay, game.report.encounter()) and isinstance(self.alone(game), Accepted)

    def together(self, games: Sequence[Dated]) -> list[Verdict]:
        """What each game would do if all were recorded, in the order that they are given.

        One game may depend on another of the same day that was reported after it. So the refused games are moved to
        the end of their day and all are judged again, for as long as that lets more of them in.
        """
        sequence = sorted(range(len(games)), key=lambda index: games[index].date)
        best = self._in_sequence(games, sequence)
        while refused := _refused(best):
            sequence.sort(key=lambda index: (games[index].date, index in refused))
            if self._count_refused(games, sequence) >= len(refused):
                break
            best = self._in_sequence(games, sequence)
        return [best[index] for index in range(len(games))]

    def earlier_places(self, games: Sequence[Dated]) -> list[EntryName | None]:
        """For each game, the last entry of its day that it could legally go just before. They must be in date order."""
        found: list[EntryName | None] = []
        for date, of_the_day in groupby(games, key=attrgetter("date")):
            found += self._earlier_places_on(date, [game.report.encounter() for game in of_the_day])
        return found

    def have_places(self, games: Sequence[Dated]) -> list[bool]:
        """Whether each game has no fault at the end of its day, or at an earlier place. They must be in date order."""
        found: list[bool] = []
        for date, of_the_day in groupby(games, key=attrgetter("date")):
            encounters = [game.report.encounter() for game in of_the_day]
            places = self._earlier_places_on(date, encounters)
            replay = self._stored_before(order.day_end(date))
            found += (
                place is not None or self._is_faultless(replay, date, encounter, None)
                for encounter, place in zip(encounters, places, strict=True)
            )
        return found

    def victor_after(self, accepted: Accepted) -> int | None:
        """Later entries could take a victory away again, so only the last game of the ledger promises one."""
        if self.stretch.has_entries_from(accepted.position):
            return None
        replay = self._stored_before(accepted.position)
        board, changes = replay.board, accepted.effects.changes
        # Nearly always nobody is within reach, which spares the game a copy of the board.
        at_most = min(max(board.counted.values(), default=0) + len(changes), len(board.holdings))
        if not is_winning_share(at_most, len(board.holdings), replay.rules):
            return None
        return victor(
            Board(board.holdings | {change.territory: change.after for change in changes}), replay.rules
        )

    def later_game_staking_its_capture(self, accepted: Accepted) -> EntryName | None:
        """The first game of a later day whose stake is land that this game captures. That stake could lapse."""
        staking: list[StoredEvent] = []
        for territory in _captures(accepted):
            later = self._strand_from(territory, accepted.position)
            staking += islice((stored for stored in later if isinstance(stored.event, Encounter)), 1)
        if first := min(staking, key=_position, default=None):
            return self.stretch.names.get(first.entry_id) or self._later_names[first.entry_id]
        return None

    def is_doubtful(self, game: Dated) -> bool:
        """Whether the game, recorded alone, would be refused or make a later stake lapse."""
        verdict = self.alone(game)
        if isinstance(verdict, Refusal):
            return True
        before, unstored = (
            self._stored_before(verdict.position),
            StoredEvent(0, verdict.position, verdict.event),
        )
        for territory in _captures(verdict):
            later = self._strand_from(territory, verdict.position)
            lapsed = strands.lapses_of(territory, before, later)
            if strands.lapses_of(territory, before, [unstored, *later]).keys() - lapsed.keys():
                return True
        return False

    def aftermath(self, accepted: Accepted) -> tuple[Replay, list[StoredEvent]]:
        """A replay of the game's stakes as they stand just before it, and the later entries that can affect them."""
        stakes = strands.named_by(accepted.event) or set()
        later = {stored for stake in stakes for stored in self._strand_from(stake, accepted.position)}
        return strands.narrowed(self._stored_before(accepted.position), stakes), sorted(later, key=_position)

    def _in_sequence(self, games: Sequence[Dated], sequence: list[int]) -> dict[int, Verdict]:
        """Judges the games in the sequence of these indexes, and returns the verdicts by index."""
        walk, verdicts = self.stretch.walk(), {}
        first = self.stretch.last_on(games[sequence[0]].date) if sequence else state.START
        since = partial(_held_since, walk, first)
        for index, (game, position) in zip(
            sequence, self._placed(games[each] for each in sequence), strict=True
        ):
            play = partial(walk.play, position=position)
            verdicts[index] = self._verdict(game, position, walk.to(position), since, play)
        return verdicts

    def _count_refused(self, games: Sequence[Dated], sequence: list[int]) -> int:
        """How many `_in_sequence` would refuse."""
        walk, accepted = self.stretch.walk(), 0
        for game, position in self._placed(games[index] for index in sequence):
            replay = walk.to(position)
            if _stakes_are_held(replay, game.report.encounter()):
                accepted += isinstance(
                    self._verdict(game, position, replay, lambda _: "", replay.play), Accepted
                )
        return len(sequence) - accepted

    def _placed(self, games: Iterable[Dated]) -> Iterator[tuple[Dated, int]]:
        """Each game with its position, if they all go last on their days."""
        for date, of_the_day in groupby(games, key=attrgetter("date")):
            yield from zip(of_the_day, count(self.stretch.last_on(date)))

    def _verdict(
        self, game: Dated, position: int, replay: Replay, since: Since, play: Callable[[Encounter], Effects]
    ) -> Verdict:
        try:
            order.check_date(game.date, self._today)
            check_figures(game.report)
        except Refusal as refusal:
            return refusal
        encounter = game.report.encounter()
        found = self.stretch.faults(replay, game.date, encounter, position, since)
        if fault := first_to_refuse(
            found, lambda: self._is_won or not self.stretch.has_entries_from(position)
        ):
            return fault
        encounter = encounter.played_on(replay.board, replay.rules)
        return Accepted(game, position, encounter, play(encounter))

    def _earlier_places_on(self, date: dt.date, games: Sequence[Encounter]) -> list[EntryName | None]:
        places: list[EntryName | None] = [None] * len(games)
        for stored in self.stretch.on_day(date):
            replay = self._stored_before(stored.position)
            for index, game in enumerate(games):
                if self._is_faultless(replay, date, game, stored.position):
                    places[index] = self.stretch.names[stored.entry_id]
        return places

    def _is_faultless(self, replay: Replay, date: dt.date, game: Encounter, position: int | None) -> bool:
        return _stakes_are_held(replay, game) and not any(self.stretch.faults(replay, date, game, position))

    def _stored_before(self, position: int) -> Replay:
        """The campaign as it is stored. The replay moves on with the next call, and must not be played."""
        reached = bisect_left(self.stretch.positions, position)
        if reached < self._reached:
            self._stored = self.stretch.walk()
        self._reached = reached
        return self._stored.to(position)

    def _strand_from(self, territory: int, position: int) -> list[StoredEvent]:
        strand = self._strands[territory]
        return strand[bisect_left(strand, position, key=_position) :]

    @cached_property
    def _strands(self) -> dict[int, list[StoredEvent]]:
        """What can affect each of the games' stakes, from the start of the stretch to the end of the ledger."""
        return strands.by_territory([*self.stretch.events, *self.cast.events(self._later())], self._stakes)

    @cached_property
    def _later_names(self) -> dict[int, EntryName]:
        return {row[0]: EntryName._make(row) for row in self._later().values_list(*EntryName._fields)}

    def _later(self) -> EntryQuerySet:
        """The entries after the stretch that can affect the games' stakes."""
        only = [
            self.cast.territories[number].pk for number in self._stakes if number in self.cast.territories
        ]
        return state.entries_from(
            self.cast.campaign, self.stretch.end, only if len(only) <= derive.FEW else None
        )

    @cached_property
    def _is_won(self) -> bool:
        end = state.replay_before(self.cast, None)
        return victor(end.board, end.rules) is not None


def _refused(verdicts: dict[int, Verdict]) -> set[int]:
    return {index for index, verdict in verdicts.items() if isinstance(verdict, Refusal)}


def _stakes_are_held(replay: Replay, game: Encounter) -> bool:
    """Looks for the commonest fault alone, which is far quicker than finding every fault and putting it into words."""
    return may_stake(replay.board, game.a, replay.rules) and may_stake(replay.board, game.b, replay.rules)


def _captures(accepted: Accepted) -> Iterable[int]:
    """The stakes that change hands, prizes among them."""
    return [change.territory for change in accepted.effects.changes if change.cause in WON_IN_A_GAME]


def _held_since(walk: Walk, first: int, territory: int) -> str:
    """From `first` on, games that have no number yet are in the walk, so a gain there is told by its date."""
    position = walk.gained_at(territory)
    if position is not None and position >= first:
        return spoken(order.date_at(position))
    return walk.stored_gain(territory)
