"""The things that a recap can say. Each is a value, true at the end of its day, with its own words."""

from dataclasses import dataclass
from typing import Protocol

from campaign.models import Master
from campaign.refusal import counted
from encounters.presenters.places import ordinal
from encounters.presenters.sentence import Score, Sentence
from territories.models import Territory

# The rank from which taking the lead is a leap.
LEAST_LEAP = 4
NUMBERS = dict(enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"), 1))
ORDINALS = {3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh", 8: "eighth", 9: "ninth"}


class Claim(Protocol):
    @property
    def sentence(self) -> Sentence: ...


class LeadingClaim(Claim, Protocol):
    """One that can head the recap. It rests on nothing but its day's entries and the standings around them."""

    @property
    def headline(self) -> Sentence: ...


@dataclass(frozen=True)
class Victory:
    """A Master came to hold the winning share. It `stands` unless a later entry has taken it away."""

    master: Master
    counted: int
    territories: int
    stands: bool

    @property
    def headline(self) -> Sentence:
        return Sentence(
            "{} wins the campaign" if self.stands else "{} reaches the winning share", self.master
        )

    @property
    def sentence(self) -> Sentence:
        ending = (
            "and with that the campaign" if self.stands else "which is enough to win, but it did not last"
        )
        land = counted(self.territories, "territory", "territories")
        return Sentence("{} controls {} of {}, {}.", self.master, self.counted, land, ending)


@dataclass(frozen=True)
class NewLeader:
    """A Master is alone in first place, and was not. `former` were first when the day began."""

    master: Master
    former: tuple[Master, ...]
    counted: int
    is_first_day: bool
    rank_before: int
    # How many more territories count for them than for anyone else.
    lead: int

    @property
    def headline(self) -> Sentence:
        if self.is_first_day:
            return Sentence("{} takes an early lead", self.master)
        if self.master in self.former:
            return Sentence("{} goes clear at the top", self.master)
        if self.rank_before >= LEAST_LEAP:
            return Sentence("{} leaps from {} into the lead", self.master, ordinal(self.rank_before))
        if len(self.former) == 1 and not self.lead:
            return Sentence("{} edges past {}", self.master, self.former[0])
        if len(self.former) == 1:
            return Sentence("{} takes the lead from {}", self.master, self.former[0])
        return Sentence("{} takes the lead", self.master)

    @property
    def sentence(self) -> Sentence:
        land = counted(self.counted, "territory", "territories")
        if self.is_first_day:
            return Sentence("{} leads after the first day of play, in control of {}.", self.master, land)
        return Sentence("{} now leads alone, in control of {}.", self.master, land)


@dataclass(frozen=True)
class SharedLead:
    """Two or three Masters are level in first place, and not the same ones as when the day began."""

    masters: tuple[Master, ...]

    @property
    def headline(self) -> Sentence:
        return Sentence("{} share the lead", Sentence.listing(self.masters))

    @property
    def sentence(self) -> Sentence:
        return Sentence("Nothing separates {} at the top of the table.", Sentence.listing(self.masters))


@dataclass(frozen=True)
class Landless:
    """Masters who began the day with land, ended it with none, and did not retire."""

    masters: tuple[Master, ...]

    @property
    def headline(self) -> Sentence:
        if len(self.masters) > 2:
            return Sentence("{} Masters are swept off the map", _in_words(len(self.masters)).capitalize())
        verb = "is" if len(self.masters) == 1 else "are"
        return Sentence("{} {} swept off the map", Sentence.listing(self.masters), verb)

    @property
    def sentence(self) -> Sentence:
        verb = "is" if len(self.masters) == 1 else "are"
        return Sentence("{} {} left landless.", Sentence.listing(self.masters), verb)


@dataclass(frozen=True)
class Foothold:
    """A Master began the day landless, and ended it with this land. `is_first` is None until that is looked up."""

    master: Master
    land: tuple[Territory, ...]
    is_first: bool | None = None

    @property
    def headline(self) -> Sentence:
        return Sentence("{} gains a foothold", self.master)

    @property
    def sentence(self) -> Sentence:
        words = {True: "has a first foothold", False: "is back on the map", None: "has a foothold"}
        return Sentence(
            "{} {}, with {}.", self.master, words[self.is_first], Sentence.listing(self.land, most=4)
        )


@dataclass(frozen=True)
class LeaderBeaten:
    """The one who led alone when the day began lost a game to this Master."""

    master: Master
    leader: Master

    @property
    def headline(self) -> Sentence:
        return Sentence("{} humbles the leader, {}", self.master, self.leader)

    @property
    def sentence(self) -> Sentence:
        return Sentence("{} began the day in first place, and lost to {}.", self.leader, self.master)


@dataclass(frozen=True)
class Haul:
    """A Master ended the day with several territories more, which is more than anyone else gained."""

    master: Master
    gained: int

    @property
    def headline(self) -> Sentence:
        return Sentence("{} gains {} territories in a day", self.master, _in_words(self.gained))

    @property
    def sentence(self) -> Sentence:
        return Sentence("{} gained the most, and is {} territories up.", self.master, _in_words(self.gained))


@dataclass(frozen=True)
class PerfectRecord:
    """A Master who played that day has won every game so far."""

    master: Master
    wins: int

    @property
    def headline(self) -> Sentence:
        return Sentence("{0} makes it {1} wins from {1}", self.master, _in_words(self.wins))

    @property
    def sentence(self) -> Sentence:
        return Sentence("{} has played {} games and won them all.", self.master, _in_words(self.wins))


@dataclass(frozen=True)
class FirstWin:
    """A Master won for the first time, after this many games without."""

    master: Master
    after: int

    @property
    def headline(self) -> Sentence:
        return Sentence("{} wins at last", self.master)

    @property
    def sentence(self) -> Sentence:
        return Sentence("{} has a first win, after {} games without one.", self.master, _in_words(self.after))


@dataclass(frozen=True)
class Salting:
    """Several territories began the day unsalted, and ended it salted."""

    land: tuple[Territory, ...]

    @property
    def headline(self) -> Sentence:
        return Sentence("Salt falls on {} territories", _in_words(len(self.land)))

    @property
    def sentence(self) -> Sentence:
        return Sentence("Salt now lies on {}.", Sentence.listing(self.land, most=4))


@dataclass(frozen=True)
class Rout:
    """A game won by a wide margin, and none that day by a wider one."""

    master: Master
    loser: Master
    score: Score

    @property
    def headline(self) -> Sentence:
        return Sentence("{} routs {}", self.master, self.loser)

    @property
    def sentence(self) -> Sentence:
        return Sentence("Nobody won by more than {}, who beat {} {}.", self.master, self.loser, self.score)


@dataclass(frozen=True)
class LeadWidened:
    """The same Master has gained land and leads alone, by more territories than when the day began."""

    master: Master
    lead: int

    @property
    def headline(self) -> Sentence:
        return Sentence("{} pulls further ahead", self.master)

    @property
    def sentence(self) -> Sentence:
        unit = "territory" if self.lead == 1 else "territories"
        return Sentence("{} stays on top, now {} {} clear.", self.master, _in_words(self.lead), unit)


@dataclass(frozen=True)
class Move:
    """A Master's rank changed. It `is_shared` if someone else has the new one too."""

    master: Master
    before: int
    after: int
    is_shared: bool

    @property
    def places(self) -> int:
        return abs(self.before - self.after)

    @property
    def rank(self) -> str:
        return f"joint {ordinal(self.after)}" if self.is_shared else ordinal(self.after)

    @property
    def headline(self) -> Sentence:
        verb = "climbs" if self.after < self.before else "falls"
        unit = "place" if self.places == 1 else "places"
        return Sentence("{} {} {} {} to {}", self.master, verb, _in_words(self.places), unit, self.rank)

    @property
    def sentence(self) -> Sentence:
        return Sentence("{}.", self.headline)


@dataclass(frozen=True)
class GameOfTheDay:
    """One of the day's games, for a day on which nothing stands out. `taken` is what it won, if anything."""

    master: Master
    opponent: Master
    is_draw: bool
    taken: Territory | None

    @property
    def headline(self) -> Sentence:
        if self.taken:
            return Sentence("{} takes {} from {}", self.master, self.taken.name, self.opponent)
        return Sentence(
            "{} and {} fight to a draw" if self.is_draw else "{} beats {}", self.master, self.opponent
        )

    @property
    def sentence(self) -> Sentence:
        return Sentence("{}.", self.headline)


@dataclass(frozen=True)
class Streak:
    """A Master who played that day has won their last several games, and no more than these."""

    master: Master
    wins: int

    @property
    def sentence(self) -> Sentence:
        return Sentence("{} has won {} in a row.", self.master, _in_words(self.wins))


@dataclass(frozen=True)
class StreakEnded:
    """A Master who had won several in a row did not beat this opponent."""

    master: Master
    wins: int
    opponent: Master

    @property
    def sentence(self) -> Sentence:
        return Sentence("{} ended {}’s run of {} wins.", self.opponent, self.master, _in_words(self.wins))


@dataclass(frozen=True)
class NewOwner:
    """A territory passed to a Master who had never held it. They are the `nth` to have done so."""

    territory: Territory
    master: Master
    nth: int

    @property
    def sentence(self) -> Sentence:
        nth = ORDINALS.get(self.nth) or ordinal(self.nth)
        return Sentence("{} is the {} Master to hold {}.", self.master, nth, self.territory)


def _in_words(number: int) -> str:
    return NUMBERS.get(number, f"{number:,}")
