"""What each entry did, in the players' words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import QuerySet, Value

from campaign import names
from campaign.dates import spoken
from campaign.models import Master, Player
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.decrees import in_words
from encounters.ledger.record import Accepted, Dated, unsaved
from encounters.models import Change, Entry, Lapse
from encounters.models.entries import EntryValues
from encounters.presenters.sentence import Score, Sentence
from encounters.rules.values import SIDES, Cause, Effects, Holding
from encounters.rules.values import Change as Step
from encounters.rules.values import Lapse as Lapsed
from territories.models import Territory

CAUSES = list(Cause)


class Party(NamedTuple):
    letter: str
    master: Master
    player: Player
    stake: Territory | None
    vp: int
    declined: bool
    buff: str
    lapsed: bool
    won: bool


@dataclass
class Receipt:
    cast: Cast
    entry: Entry
    effects: Effects

    @cached_property
    def sides(self) -> list[Party]:
        cast, entry = self.cast, self.entry
        marks = entry.marks
        lapsed = {lapse.side for lapse in self.effects.lapses}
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
            )
            for side in entry.sides
        ]

    @cached_property
    def line(self) -> str:
        return self.cast.line(self.entry)

    @cached_property
    def headline(self) -> Sentence:
        if not self.entry.is_game:
            return decree_in_words(self.cast, self.entry)
        first, second = sorted(self.sides, key=lambda side: not side.won)
        things = (
            first.master,
            first.player,
            second.master,
            second.player,
            Score(first.vp, second.vp),
            self.entry.soulstones,
        )
        if self.entry.conceded:
            return Sentence("{} ({}) beat {} ({}), who conceded at {}, in a {}-soulstone game.", *things)
        verb = "beat" if first.won else "drew with"
        return Sentence("{} ({}) " + verb + " {} ({}) {} in a {}-soulstone game.", *things)

    @cached_property
    def outcomes(self) -> list[Sentence]:
        if self.entry.void:
            return [Sentence("It is void, and counts for nothing.")]
        if not self.entry.is_game:
            return []
        found = changes_in_words(self.cast, self.effects.changes)
        if all(change.cause == Cause.UPHELD for change in self.effects.changes):
            declined = [side.master for side in self.sides if side.won and side.declined]
            found.append(
                Sentence("{} staked nothing, so captures nothing.", *declined)
                if declined
                else Sentence("Nothing changes hands.")
            )
        return found

    @property
    def notes(self) -> Iterator[Sentence]:
        for lapse in self.effects.lapses:
            staker = self.sides[SIDES.index(lapse.side)].master
            yield Sentence(
                "After a correction, {} did not hold {} at this point, so that stake lapsed. The result still counts.",
                staker,
                self.cast.territories[lapse.territory],
            )

    def text(self) -> str:
        return " ".join(map(str, [self.headline, *self.outcomes, *self.notes]))

    def json(self) -> dict[str, Any]:
        entry = self.entry
        sides = {
            side.letter: {
                "master": side.master.name,
                "master_id": side.master.number,
                "player": side.player.name,
                "player_id": side.player.number,
                "stake": side.stake.number if side.stake else None,
                "vp": side.vp,
                "lapsed": side.lapsed,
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
        }


def receipts(cast: Cast, entries: Iterable[Entry]) -> list[Receipt]:
    """For a page of entries, in one query."""
    entries = list(entries)
    effects: dict[int, Effects] = defaultdict(lambda: Effects([], []))
    which = {"entry__in": [entry.pk for entry in entries]}
    changes = Change.objects.filter(**which).values_list(
        "entry", "territory", "holder", "cause", "salted", "old_holder", "old_salted"
    )
    # A lapse comes with its side where a change has its cause.
    lapses = Lapse.objects.filter(**which).values_list(
        "entry", "territory", "holder", "side", Value(False), "holder", Value(True)
    )
    for entry, territory, holder, cause, salted, old_holder, old_salted in sorted(
        changes.order_by().union(lapses.order_by(), all=True),
        key=lambda row: (row[3] != Cause.UPHELD, row[3]),
    ):
        if cause in SIDES:
            effects[entry].lapses.append(Lapsed(cast.numbers_by_pk[territory], cause, holder))
        else:
            before = None if old_salted is None else Holding(old_holder, old_salted)
            effects[entry].changes.append(
                Step(cast.numbers_by_pk[territory], Cause(cause), before, Holding(holder, salted))
            )
    for each in entries:
        each.campaign = cast.campaign
    return [Receipt(cast, entry, effects[entry.pk]) for entry in entries]


def receipt(cast: Cast, entry: Entry) -> Receipt:
    return receipts(cast, [entry])[0]


def foreseen(book: ReadOnlyBook, accepted: Accepted) -> Receipt:
    """The receipt of a game that is not stored."""
    return Receipt(book.cast, unsaved(book, accepted), accepted.effects)


def warnings(cast: Cast, game: Dated) -> list[str]:
    players = {names.key(side.player): side.player for side in (game.report.a, game.report.b)}
    found = [f"{game.report.a.player} plays both sides."] if len(players) == 1 else []
    for name in players.values():
        if not cast.player_named(name):
            near = names.nearest(name, (player.name for player in cast.players.values()))
            found.append(f"{name} is a new player." + (f" Did you mean {near}?" if near else ""))
    return found


def all_receipts(cast: Cast, entries: Iterable[Entry]) -> Iterator[Receipt]:
    """For any number of entries, of which only a few hundred are in memory at once."""
    remaining = entries.iterator() if isinstance(entries, QuerySet) else iter(entries)
    while batch := list(islice(remaining, 500)):
        yield from receipts(cast, batch)


def changes_in_words(cast: Cast, changes: Iterable[Step]) -> list[Sentence]:
    """The capture first, whichever side made it."""
    return [
        _in_words(cast, change)
        for change in sorted(changes, key=lambda change: (CAUSES.index(change.cause), change.territory))
    ]


def _in_words(cast: Cast, change: Step) -> Sentence:
    territory, holder = cast.territories[change.territory], cast.masters.get(change.after.holder)
    match change.cause:
        case Cause.CAPTURED:
            loser = cast.masters.get(change.before.holder if change.before else None)
            still = ", still salted." if change.after.salted else "."
            return Sentence("{} takes {} from {}" + still, holder, territory, loser)
        case Cause.UPHELD:
            return Sentence(
                "The organiser let a stake stand: {} passed to {} before the game.", territory, holder
            )
        case Cause.SALTED:
            return Sentence("{} is salted.", territory)
    return Sentence("{} is unsalted.", territory)


def decree_in_words(cast: Cast, entry: EntryValues) -> Sentence:
    if entry.act == Entry.Act.RULES:
        return Sentence("The house rules change: {}.", in_words(entry.house_rules()))
    territory, master = cast.territory(entry.territory_id), cast.masters.get(entry.master_id)
    opens = (
        "{} opens, " + ("held by {}" if master else "unclaimed") + (" and salted." if entry.salted else ".")
    )
    templates = {
        "grant": "{} is granted to {}.",
        "release": "{} is released, and lies unclaimed.",
        "salt": "{} is salted by decree.",
        "unsalt": "{} is unsalted by decree.",
        "open": opens,
    }
    return Sentence(templates[entry.act], territory, master)


def entry_in_words(cast: Cast, values: EntryValues) -> str:
    what = decree_in_words(cast, values) if values.act else cast.line(values)
    return f"{spoken(values.date)}: {what}"
