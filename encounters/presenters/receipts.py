"""What each entry did, in the players' words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.models import Master, Player
from encounters.ledger import state
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.derive import batches
from encounters.ledger.record import Accepted, unsaved
from encounters.models import Entry
from encounters.presenters.entry_words import changes_in_words, decree_in_words
from encounters.presenters.moment import Moment
from encounters.presenters.sentence import Score, Sentence
from encounters.presenters.stored_effects import effects_of
from encounters.presenters.victory import victory
from encounters.rules.control import victor
from encounters.rules.values import SIDES, Cause, Effects
from territories.models import Territory

RECEIPTS_AT_ONCE = 500


class Party(NamedTuple):
    """One side of a game, with its rows loaded for showing."""

    letter: str
    master: Master
    player: Player
    stake: Territory | None
    vp: int
    declined: bool
    buff: str
    lapsed: bool
    won: bool
    # The stake was the Master's only territory, under the last stand rule.
    last_stand: bool = False
    # The stake was named as a prize, or was won as one.
    prize: bool = False


@dataclass
class Receipt:
    """An entry and what it did, ready to be told on a page, in a terminal or as JSON."""

    cast: Cast
    entry: Entry
    effects: Effects
    # The Master for whom this entry wins the campaign.
    victor: Master | None = None

    @property
    def name(self) -> str:
        """Such as "game 7"."""
        return str(self.entry)

    @property
    def entries(self) -> list[Entry]:
        """All that it tells of, in order. Only a `ProclamationReceipt` has several."""
        return [self.entry]

    @cached_property
    def sides(self) -> list[Party]:
        cast, entry = self.cast, self.entry
        marks = entry.marks
        lapsed = {lapse.side for lapse in self.effects.lapses}
        claimed = {change.territory for change in self.effects.changes if change.cause == Cause.CLAIMED}
        return [
            Party(
                letter=side.letter,
                master=cast.masters[side.master_id],
                player=cast.players[side.player_id],
                stake=cast.territories.get(cast.numbers[side.stake_id]),
                vp=side.vp,
                declined=marks[side.letter].declined,
                buff=marks[side.letter].buff,
                lapsed=side.letter in lapsed,
                won=side.letter == entry.outcome,
                last_stand=bool(marks[side.letter].last_stand),
                prize=marks[side.letter].prize or cast.numbers[side.stake_id] in claimed,
            )
            for side in entry.sides
        ]

    @property
    def winner_first(self) -> list[Party]:
        return sorted(self.sides, key=lambda side: not side.won)

    @cached_property
    def line(self) -> str:
        return self.cast.line(self.entry)

    @cached_property
    def headline(self) -> Sentence:
        if not self.entry.is_game:
            return decree_in_words(self.cast, self.entry)
        first, second = self.winner_first
        if self.entry.conceded:
            template = "{} ({}) beat {} ({}), who conceded at {}, in a {}-soulstone game."
        elif first.won:
            template = "{} ({}) beat {} ({}) {} in a {}-soulstone game."
        else:
            template = "{} ({}) drew with {} ({}) {} in a {}-soulstone game."
        score, size = Score(first.vp, second.vp), self.entry.soulstones
        return Sentence(template, first.master, first.player, second.master, second.player, score, size)

    @cached_property
    def outcomes(self) -> list[Sentence]:
        """What it did to the land, beyond what its headline says."""
        if self.entry.void:
            return [Sentence("It is void, and counts for nothing.")]
        sentences = self._game_outcomes() if self.entry.is_game else self._retirement_outcomes()
        if self.victor:
            sentences.append(Sentence("{} wins the campaign.", self.victor))
        return sentences

    def _retirement_outcomes(self) -> list[Sentence]:
        if self.entry.act != Entry.Act.RETIRE or self.entry.keeps_land:
            return []
        numbers = sorted(change.territory for change in self.effects.changes)
        if not numbers:
            return [Sentence("They held no land then.")]
        land = Sentence.listing([self.cast.territories[number] for number in numbers])
        if heir := self.cast.masters.get(self.entry.heir_id):
            return [Sentence("{} gains {}.", heir, land)]
        return [Sentence("That leaves {} unclaimed.", land)]

    def _game_outcomes(self) -> list[Sentence]:
        changes = self.effects.changes
        if (defender := self.saved_by_last_stand) and (stake := defender.stake):
            # The last stand's own sentence tells of its salting.
            others = (
                each for each in changes if (each.territory, each.cause) != (stake.number, Cause.SALTED)
            )
            last_stand = Sentence("{} makes a last stand, and keeps {}, salted.", defender.master, stake)
            return [*changes_in_words(self.cast, others), last_stand]
        sentences = changes_in_words(self.cast, changes)
        left = self._drawn_prizes()
        sentences += (Sentence("Nobody wins the prize, {}.", prize) for prize in left)
        # An upheld stake passes before the game, so it is no doing of the game's.
        if not left and all(change.cause == Cause.UPHELD for change in changes):
            sentences.append(self._why_nothing_changes())
        return sentences

    def _drawn_prizes(self) -> list[Territory]:
        if any(side.won for side in self.sides):
            return []
        # One that a draw has salted turned out to be its Master's own.
        salted = {change.territory for change in self.effects.changes if change.cause == Cause.SALTED}
        prizes = (side.stake for side in self.sides if side.prize and not side.lapsed)
        return [prize for prize in prizes if prize and prize.number not in salted]

    @property
    def saved_by_last_stand(self) -> Party | None:
        """The loser, if their stake would have been captured but for the last stand rule."""
        loser, winner = sorted(self.sides, key=lambda side: side.won)
        is_at_risk = winner.won and not winner.declined and not loser.lapsed and not loser.prize
        return loser if loser.last_stand and is_at_risk else None

    def _why_nothing_changes(self) -> Sentence:
        for side in self.sides:
            if side.won and side.declined:
                return Sentence("{} staked nothing, so captures nothing.", side.master)
        if self.is_friendly:
            return Sentence("It is a friendly: it counts in their records, and nothing changes hands.")
        return Sentence("Nothing changes hands.")

    @property
    def is_friendly(self) -> bool:
        """Whether both Masters were landless, and neither named a prize."""
        return self.entry.is_game and not any(side.stake or side.declined for side in self.sides)

    @property
    def notes(self) -> Iterator[Sentence]:
        """A sentence for each stake that lapsed."""
        for lapse in self.effects.lapses:
            side = self.sides[SIDES.index(lapse.side)]
            if not side.prize:
                why = "{0} did not hold {1} at this point, so that stake lapsed"
            elif lapse.holder:
                why = "{1} was held by {2} at this point, so that prize lapsed"
            else:
                why = "{1} could not be played for at this point, so that prize lapsed"
            yield Sentence(
                "After a correction, " + why + ". The result still counts.",
                side.master,
                self.cast.territories[lapse.territory],
                self.cast.masters.get(lapse.holder),
            )

    def text(self) -> str:
        return " ".join(map(str, [self.headline, *self.outcomes, *self.notes]))

    def json(self) -> dict[str, object]:
        """For many games, load them with `select_related("nighttable__night")`."""
        entry = self.entry
        table = getattr(entry, "nighttable", None)
        sides = {
            side.letter: {
                "master": side.master.name,
                "master_id": side.master.number,
                "player": side.player.name,
                "player_id": side.player.number,
                "stake": side.stake.number if side.stake else None,
                "vp": side.vp,
                "lapsed": side.lapsed,
                "last_stand": side.last_stand,
                "prize": side.prize,
            }
            for side in self.sides
        }
        return {
            "number": entry.number,
            "date": entry.date.isoformat(),
            "soulstones": entry.soulstones,
            "outcome": entry.outcome,
            "conceded": entry.conceded or None,
            "void": entry.void,
            **sides,
            "line": self.line,
            "night": table.night.number if table else None,
        }


def receipts(cast: Cast, entries: Iterable[Entry], today: Moment | None = None) -> list[Receipt]:
    """A receipt for each entry, all read together. Giving `today` saves reading today's map again."""
    entries = list(entries)
    if not entries:
        return []
    effects = effects_of(cast, [entry.pk for entry in entries])
    won = victory(today or Moment(cast))
    for entry in entries:
        # Saves a query when the entry's address is asked for.
        entry.campaign = cast.campaign
    victors = {won.entry_id: won.master} if won else {}
    return [Receipt(cast, entry, effects[entry.pk], victors.get(entry.pk)) for entry in entries]


def receipt(cast: Cast, entry: Entry) -> Receipt:
    return receipts(cast, [entry])[0]


def foreseen(book: ReadOnlyBook, accepted: Accepted) -> Receipt:
    """The receipt of a game that is not stored."""
    cast = book.cast
    replay = state.replay_before(cast, accepted.position)
    for change in accepted.effects.changes:
        replay.board.put(change.territory, change.after)
    winner = victor(replay.board, replay.rules)
    # Later entries could take the victory away again, so only the last game of the ledger promises one.
    if winner and book.campaign.entries.live().filter(position__gte=accepted.position).exists():
        winner = None
    return Receipt(cast, unsaved(book, accepted), accepted.effects, cast.masters.get(winner))


def all_receipts(cast: Cast, entries: Iterable[Entry]) -> Iterator[Receipt]:
    """For any number of entries, of which only a few hundred are in memory at once."""
    if isinstance(entries, QuerySet):
        entries = entries.iterator()
    for batch in batches(entries, RECEIPTS_AT_ONCE):
        yield from receipts(cast, batch)
