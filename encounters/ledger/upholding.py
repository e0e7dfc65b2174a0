"""Letting many lapsed stakes stand with one replay. What is stored is just what doing them in turn would store."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from campaign.refusal import Refusal
from encounters.ledger import derive, state, strands
from encounters.ledger.book import Book
from encounters.ledger.log_lines import Correction, log_corrections
from encounters.models import Entry
from encounters.models.sides import side_columns
from encounters.rules.values import SIDES, Encounter


class Stake(NamedTuple):
    """One side's stake in a stored game. Stakes sort in the ledger's order."""

    position: int
    side: str
    entry_id: int
    game: int
    territory: int


class _Step(NamedTuple):
    upheld: Stake
    # The accepted lapses that upholding it ends, by their entry's key and side.
    spent: set[tuple[int, str]]


class Upholding:
    """Some territories' histories in memory, in which stakes are upheld one after another until `store` is called."""

    def __init__(self, book: Book, territories: Collection[int], first_game: int) -> None:
        """`first_game` is the number of the earliest game that may be changed."""
        book.require_open()
        self.book, cast = book, book.cast
        self.start = book.campaign.entries.get(kind=Entry.Kind.ENCOUNTER, number=first_game).position
        self.keys = {cast.territories[number].pk for number in territories}
        only = self.keys if len(self.keys) <= derive.FEW else None
        entries = state.entries_from(book.campaign, self.start, only)
        self.before = state.replay_before(cast, self.start, only)
        self.strands = strands.by_territory(cast.events(entries), territories)
        # Each game's position and number, by its key.
        self.games: dict[int, tuple[int, int]] = {}
        self.accepted: set[tuple[int, str]] = set()
        for pk, position, number, *marks in entries.games().values_list(
            "pk", "position", "number", "a_accepted", "b_accepted"
        ):
            self.games[pk] = position, number
            self.accepted.update(
                (pk, side) for side, is_marked in zip(SIDES, marks, strict=True) if is_marked
            )
        self.lapsed = {number: self._replayed(number) for number in territories}
        self.steps: list[_Step] = []

    def open_lapses(self, territory: int) -> list[Stake]:
        """Those that nobody has accepted, in order."""
        stakes = []
        for entry_id, side in self.lapsed[territory]:
            if (entry_id, side) not in self.accepted:
                position, number = self.games[entry_id]
                stakes.append(Stake(position, side, entry_id, number, territory))
        return stakes

    def uphold(self, stake: Stake) -> None:
        key, strand = (stake.entry_id, stake.side), self.strands[stake.territory]
        # The game's other stake needs no telling: it is judged alone.
        for index, stored in enumerate(strand):
            if stored.entry_id == stake.entry_id and isinstance(game := stored.event, Encounter):
                side = getattr(game, stake.side)._replace(upheld=True)
                strand[index] = stored._replace(event=game._replace(**{stake.side: side}))
        lapsed = self._replayed(stake.territory)
        if key in lapsed:
            raise never_open(self.book, stake.territory, stake.game)
        spent = self.accepted & (set(self.lapsed[stake.territory]) - set(lapsed))
        self.accepted -= spent
        self.lapsed[stake.territory] = lapsed
        self.steps.append(_Step(stake, spent))

    def store(self, reason: str) -> None:
        entries: dict[int, Entry] = {}
        for batch in derive.batches({step.upheld.entry_id for step in self.steps}):
            entries |= Entry.objects.in_bulk(batch)
        corrections = []
        for stake, spent in self.steps:
            entry = entries[stake.entry_id]
            corrections.append(Correction.of(entry, f"Let #{stake.territory} stand in {entry}"))
            # A later revision of the same game must show what has been done to it by then.
            _mark(entries, [(stake.entry_id, stake.side)], upheld=True)
            _mark(entries, spent, accepted=False)
        log_corrections(self.book, corrections, reason)
        derive.mark_stakes([(stake.entry_id, stake.side) for stake, _ in self.steps], upheld=True)
        derive.mark_stakes([key for step in self.steps for key in step.spent], accepted=False)
        derive.refresh(self.book, self.start, self.keys)

    def _replayed(self, territory: int) -> list[tuple[int, str]]:
        return list(strands.lapses_of(territory, self.before, self.strands[territory]))


def never_open(book: Book, territory: int, game: int) -> Refusal:
    land = book.cast.territories[territory]
    message = f"{land} was not open for game {game}, so that stake cannot stand. Open it earlier."
    return Refusal("unknown-territory", message)


def _mark(entries: dict[int, Entry], stakes: Iterable[tuple[int, str]], **marks: bool) -> None:
    for entry_id, side in stakes:
        if entry := entries.get(entry_id):
            for column, value in side_columns(side, **marks).items():
                setattr(entry, column, value)
