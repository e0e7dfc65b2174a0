"""What a recap can say only under house rules. Each claim is found in the day's own games."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.models import Master
from encounters.presenters.recaps.days import Day
from encounters.presenters.sentence import Sentence
from encounters.rules.values import Cause
from territories.models import Territory


@dataclass(frozen=True)
class PrizesWon:
    """A Master won this unclaimed land in the day's games, whoever named it."""

    master: Master
    land: tuple[Territory, ...]

    @property
    def headline(self) -> Sentence:
        return Sentence(
            "{} claims {}", self.master, self.land[0].name if len(self.land) == 1 else "new ground"
        )

    @property
    def sentence(self) -> Sentence:
        words = "{} won {} as a prize." if len(self.land) == 1 else "{} won {} as prizes."
        return Sentence(words, self.master, Sentence.listing(self.land, most=4))


@dataclass(frozen=True)
class LastStand:
    """A Master lost a game, kept their only territory by the last stand rule, and still holds it."""

    master: Master
    opponent: Master
    territory: Territory

    @property
    def headline(self) -> Sentence:
        return Sentence("{} makes a last stand at {}", self.master, self.territory.name)

    @property
    def sentence(self) -> Sentence:
        return Sentence(
            "{} lost to {}, but kept {} in a last stand.", self.master, self.opponent, self.territory
        )


@dataclass(frozen=True)
class Friendly:
    """Two Masters played with nothing at stake. Unless it was a draw, the first won."""

    master: Master
    opponent: Master
    is_draw: bool

    @property
    def sentence(self) -> Sentence:
        words = "{} and {} drew a friendly." if self.is_draw else "{} beat {} in a friendly."
        return Sentence(words, self.master, self.opponent)


def prizes_won(day: Day) -> list[PrizesWon]:
    """Whoever won the most comes first."""
    won: dict[Master, list[Territory]] = defaultdict(list)
    for change in day.changes:
        if change.cause == Cause.CLAIMED and change.after.holder:
            won[day.cast.masters[change.after.holder]].append(day.cast.territories[change.territory])
    found = [PrizesWon(master, tuple(dict.fromkeys(land))) for master, land in won.items()]
    return sorted(found, key=lambda claim: -len(claim.land))


def last_stands(day: Day) -> list[LastStand]:
    """Only each Master's latest is told."""
    found = {}
    for game in day.games:
        defender = game.saved_by_last_stand
        if (
            defender
            and defender.stake
            and day.after.board.holder(defender.stake.number) == defender.master.pk
        ):
            found[defender.master] = LastStand(defender.master, game.winner_first[0].master, defender.stake)
    return list(found.values())


def friendlies(day: Day) -> Iterator[Friendly]:
    for game in day.games:
        if game.is_friendly:
            first, second = game.winner_first
            yield Friendly(first.master, second.master, not first.won)
