"""What a correction does to today: holdings, ranks and later stakes."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from campaign.models import Master
from campaign.refusal import listed
from campaign.templatetags.campaign_tags import percent
from encounters.ledger import lapses
from encounters.ledger.cast import Cast
from encounters.presenters.moment import Moment
from encounters.presenters.sentence import Sentence
from encounters.presenters.standings import standings
from encounters.rules.control import control
from encounters.rules.values import Board, Holding


class Snapshot(NamedTuple):
    """How the campaign stands today. Take one before a change, and give it to `since` afterwards."""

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
    """What differs between two snapshots, in words. `cleared` tells of stakes that no longer lapse."""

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


def since(cast: Cast, before: Snapshot) -> Consequences:
    """What has changed since the snapshot was taken."""
    after = Snapshot.of(cast)
    deleted = list(_deleted_land(cast, before))
    return Consequences(
        holdings=[*deleted, *_holding_changes(cast, before, after), *victory_changes(before, after)],
        ranks=[
            *rank_changes(cast, before, after),
            *(control_changes(cast, before, after) if deleted else ()),
        ],
        lapses=[lapse_in_words(cast, lapse) for lapse in _lapsed_only_in(after, before)],
        cleared=[_cleared_in_words(cast, lapse) for lapse in _lapsed_only_in(before, after)],
    )


def _deleted_land(cast: Cast, before: Snapshot) -> Iterator[Sentence]:
    """By holder and by number, since such territories have no rows left."""
    lost = defaultdict(list)
    for number, holding in sorted(before.holdings.items()):
        if number not in cast.territories:
            lost[holding.holder].append(f"#{number}")
    for holder, numbers in lost.items():
        yield Sentence("The map loses {}, held by {}.", listed(numbers), cast.masters.get(holder, "nobody"))


def control_changes(cast: Cast, before: Snapshot, after: Snapshot) -> Iterator[Sentence]:
    """Worth telling when land is deleted, which changes the share of those whose own land stays too."""
    boards = Board(before.holdings), Board(after.holdings)
    for pk, master in cast.masters.items():
        was, becomes = (control(board.counted[pk], len(board.holdings)) for board in boards)
        if was != becomes:
            yield Sentence("{}'s control goes from {} to {}.", master, percent(was), percent(becomes))


def _holding_changes(cast: Cast, before: Snapshot, after: Snapshot) -> Iterator[Sentence]:
    for number in sorted(cast.territories):
        old, new = before.holdings.get(number), after.holdings.get(number)
        if old != new:
            yield _holding_change_in_words(cast, number, old, new)


def victory_changes(before: Snapshot, after: Snapshot) -> Iterator[Sentence]:
    if before.victor == after.victor:
        return
    if before.victor:
        yield Sentence("{} no longer wins the campaign.", before.victor)
    if after.victor:
        yield Sentence("{} wins the campaign.", after.victor)


def rank_changes(cast: Cast, before: Snapshot, after: Snapshot) -> Iterator[Sentence]:
    for master, rank in after.ranks.items():
        old_rank = before.ranks.get(master, rank)
        if rank != old_rank:
            verb = "rises" if rank < old_rank else "falls"
            yield Sentence("{} {} from {} to {}.", cast.masters[master], verb, nth(old_rank), nth(rank))


def _lapsed_only_in(snapshot: Snapshot, other: Snapshot) -> list[lapses.LapsedStake]:
    in_other = {lapse.key for lapse in other.lapsed}
    return [lapse for lapse in snapshot.lapsed if lapse.key not in in_other]


class Game(NamedTuple):
    """A link to a game that is known only by its number."""

    cast: Cast
    number: int

    def __str__(self) -> str:
        return f"game {self.number}"

    def get_absolute_url(self) -> str:
        return self.cast.campaign.url("encounter", self.number)


def lapse_in_words(cast: Cast, lapse: lapses.LapsedStake) -> Sentence:
    game, territory = Game(cast, lapse.game), cast.territories[lapse.territory]
    staker, holder = cast.masters[lapse.staker], cast.masters.get(lapse.holder, "nobody")
    return Sentence("In {}, {}'s stake {} lapses: {} held it then.", game, staker, territory, holder)


def _cleared_in_words(cast: Cast, lapse: lapses.LapsedStake) -> Sentence:
    return Sentence("{} no longer lapses in {}.", cast.territories[lapse.territory], Game(cast, lapse.game))


def nth(rank: int) -> str:
    """1st, 2nd, 3rd, 11th and so on."""
    if rank % 100 in (11, 12, 13):
        return f"{rank}th"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{suffix}"


def _holding_change_in_words(cast: Cast, number: int, old: Holding | None, new: Holding | None) -> Sentence:
    """A holding of None is a territory that is not open."""
    territory = cast.territories[number]
    if new is None:
        return Sentence("{} leaves the map.", territory)
    holder = cast.masters.get(new.holder, "nobody")
    was_salted = old is not None and old.salted
    salt = "salted" if new.salted else "no longer salted"
    ending = "." if new.salted == was_salted else f", and is {salt}."
    if old is None:
        return Sentence("{} joins the map, held by {}" + ending, territory, holder)
    if old.holder == new.holder:
        return Sentence("{} is {}.", territory, salt)
    old_holder = cast.masters.get(old.holder, "nobody")
    return Sentence("{} passes from {} to {}" + ending, territory, old_holder, holder)
