"""What a correction does to today: holdings, ranks and later stakes."""

import hashlib
from typing import NamedTuple

from campaign.models import Master
from encounters.ledger import lapses
from encounters.ledger.cast import Cast
from encounters.presenters.moment import Moment
from encounters.presenters.sentence import Sentence
from encounters.presenters.standings import standings
from encounters.rules.values import Holding


class Snapshot(NamedTuple):
    holdings: dict[int, Holding]
    ranks: dict[int, int]
    lapsed: list[lapses.LapsedStake]
    victor: Master | None

    @classmethod
    def of(cls, cast: Cast) -> "Snapshot":
        moment = Moment(cast)
        ranks = {row.master.pk: row.rank for row in standings(moment)}
        return cls(moment.board.holdings, ranks, lapses.lapsed(cast), moment.victor)


class Consequences(NamedTuple):
    holdings: list[Sentence]
    ranks: list[Sentence]
    lapses: list[Sentence]
    cleared: list[Sentence]

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for group in self for sentence in group]

    @property
    def sections(self) -> list[tuple[str, list[Sentence]]]:
        titles = ("Today's map", "Standings", "Later stakes that lapse", "Stakes that no longer lapse")
        return [(title, group) for title, group in zip(titles, self, strict=True) if group]

    def lines(self) -> list[str]:
        return [str(sentence) for sentence in self.sentences] or [NOTHING_MOVES]


NOTHING_MOVES = "Nothing changes hands, no rank moves and no stake lapses."


def digest(*shown: object) -> str:
    """Stands for what someone was shown, so that a confirmation can be checked against what would be stored."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:32]


def since(cast: Cast, before: Snapshot) -> Consequences:
    after = Snapshot.of(cast)
    holdings = [
        _moved(cast, number, before.holdings.get(number), after.holdings.get(number))
        for number in sorted(cast.territories)
        if before.holdings.get(number) != after.holdings.get(number)
    ]
    if before.victor != after.victor:
        holdings += [Sentence("{} no longer wins the campaign.", before.victor)] if before.victor else []
        holdings += [Sentence("{} wins the campaign.", after.victor)] if after.victor else []
    ranks = [
        Sentence(
            "{} {} from {} to {}.", cast.masters[pk], "rises" if rank < was else "falls", nth(was), nth(rank)
        )
        for pk, rank in after.ranks.items()
        if (was := before.ranks.get(pk, rank)) != rank
    ]
    old, new = ({lapse[:2]: lapse for lapse in snapshot.lapsed} for snapshot in (before, after))
    return Consequences(
        holdings,
        ranks,
        [lapse_in_words(cast, lapse) for key, lapse in new.items() if key not in old],
        [
            Sentence("{} no longer lapses in {}.", cast.territories[lapse.territory], Game(cast, lapse.game))
            for key, lapse in old.items()
            if key not in new
        ],
    )


class Game(NamedTuple):
    """A link to a game that is known only by its number."""

    cast: Cast
    number: int

    def __str__(self) -> str:
        return f"game {self.number}"

    def get_absolute_url(self) -> str:
        return self.cast.campaign.url("encounter", self.number)


def lapse_in_words(cast: Cast, lapse: lapses.LapsedStake) -> Sentence:
    things = (Game(cast, lapse.game), cast.masters[lapse.staker], cast.territories[lapse.territory])
    return Sentence(
        "In {}, {}'s stake {} lapses: {} held it then.", *things, cast.masters.get(lapse.holder, "nobody")
    )


def nth(rank: int) -> str:
    return f"{rank}{'th' if 10 < rank % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(rank % 10, 'th')}"


def _moved(cast: Cast, number: int, old: Holding | None, new: Holding | None) -> Sentence:
    territory = cast.territories[number]
    if new is None:
        return Sentence("{} leaves the map.", territory)
    holder = cast.masters.get(new.holder, "nobody")
    salt = "" if new.salted == bool(old and old.salted) else "salted" if new.salted else "no longer salted"
    ending = f", and is {salt}." if salt else "."
    if old is None:
        return Sentence("{} joins the map, held by {}" + ending, territory, holder)
    if old.holder == new.holder:
        return Sentence("{} is {}.", territory, salt)
    return Sentence(
        "{} passes from {} to {}" + ending, territory, cast.masters.get(old.holder, "nobody"), holder
    )
