"""Chains of lapsed stakes, and the organiser's ways out of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from campaign.refusal import counted
from encounters.ledger import correct, derive, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.ledger.upholding import Stake, Upholding, never_open
from encounters.models import Entry, LogLine, Revision
from encounters.models.sides import side_columns
from territories.models import Territory


class LapsedStake(NamedTuple):
    """A stake that `staker` turned out not to hold. The game and the territory are given by their numbers."""

    game: int
    territory: int
    side: str
    staker: int
    holder: int | None
    accepted: bool

    @property
    def key(self) -> tuple[int, int]:
        """Tells whether it is the same lapse before and after a correction."""
        return self.game, self.territory


class Chain(NamedTuple):
    """Lapses of one territory, in order: either those that are open, or those that were accepted."""

    territory: Territory
    lapses: list[LapsedStake]

    def __str__(self) -> str:
        return f"{self.territory}, from game {self.lapses[0].game} on, {counted(len(self.lapses), 'game')}"


def lapsed(cast: Cast) -> list[LapsedStake]:
    """Every lapsed stake, accepted or not, in the ledger's order."""
    rows = cast.campaign.lapses.values_list(
        "entry__number",
        "territory",
        "side",
        "holder",
        "entry__a_master",
        "entry__a_accepted",
        "entry__b_master",
        "entry__b_accepted",
    )
    found = []
    for game, territory, side, holder, a_master, a_accepted, b_master, b_accepted in rows:
        staker, accepted = (a_master, a_accepted) if side == "a" else (b_master, b_accepted)
        found.append(LapsedStake(game, cast.numbers_by_pk[territory], side, staker, holder, accepted))
    return found


def chains(cast: Cast, earlier: Collection[LapsedStake] = ()) -> list[Chain]:
    """The lapses that nobody has accepted, by territory, leaving out those that were there `earlier`."""
    old = {lapse.key for lapse in earlier}
    return _by_territory(
        cast, (lapse for lapse in lapsed(cast) if not lapse.accepted and lapse.key not in old)
    )


def _by_territory(cast: Cast, lapses: Iterable[LapsedStake]) -> list[Chain]:
    by_territory = defaultdict(list)
    for lapse in lapses:
        by_territory[lapse.territory].append(lapse)
    return [Chain(cast.territories[number], found) for number, found in by_territory.items()]


def let_stand(book: Book, chain: Chain, reason: str = "") -> None:
    """Upholds the first affected game's stake: the territory passes to its staker just before that game."""
    first = chain.lapses[0]
    entry = book.campaign.entries.get(kind=Entry.Kind.ENCOUNTER, number=first.game)
    if first.territory not in state.board_before(book.cast, entry.position, [chain.territory.pk]).holdings:
        raise never_open(book, first.territory, first.game)
    summary = f"Let #{first.territory} stand in {entry}"
    correct.revise(book, entry, side_columns(first.side, upheld=True), summary, reason)


def let_each_stand(book: Book, found: Sequence[Chain], reason: str = "") -> None:
    """As `let_stand` for each in turn, with one replay. They are in the order that `chains` gave them."""
    upholding = _upholding(book, found)
    for chain in found:
        first = chain.lapses[0]
        stakes = upholding.open_lapses(first.territory)
        upholding.uphold(next(each for each in stakes if (each.game, each.side) == (first.game, first.side)))
    upholding.store(reason)


def let_all_stand(book: Book, earlier: Collection[LapsedStake], reason: str = "") -> None:
    """Upholds every chain that was not there `earlier`, and those that doing so causes."""
    if not (found := chains(book.cast, earlier)):
        return
    upholding, old = _upholding(book, found), {lapse.key for lapse in earlier}

    def first_of_each_chain() -> Iterator[Stake]:
        for chain in found:
            stakes = upholding.open_lapses(chain.territory.number)
            yield from islice((stake for stake in stakes if (stake.game, stake.territory) not in old), 1)

    while firsts := sorted(first_of_each_chain()):
        for stake in firsts:
            upholding.uphold(stake)
    upholding.store(reason)


def _upholding(book: Book, found: Sequence[Chain]) -> Upholding:
    return Upholding(book, [chain.territory.number for chain in found], found[0].lapses[0].game)


def accept(book: Book, chain: Chain, reason: str = "") -> None:
    """Leaves a chain's stakes lapsed, and takes it off the To do page."""
    _mark(book, chain, f"Accepted the lapse of {chain}", reason, accepted=True)


def accepted_chains(cast: Cast) -> list[Chain]:
    """The lapses that have been accepted, by territory."""
    return _by_territory(cast, (lapse for lapse in lapsed(cast) if lapse.accepted))


def reopen(book: Book, chain: Chain, reason: str = "") -> None:
    """Takes back the acceptance of a chain, which returns to the To do page."""
    _mark(book, chain, f"Reopened the lapse of {chain}", reason, accepted=False)


def _mark(book: Book, chain: Chain, summary: str, reason: str, *, accepted: bool) -> None:
    """Nothing moves, so nothing is replayed."""
    book.require_open()
    games = book.campaign.entries.filter(kind=Entry.Kind.ENCOUNTER)
    line = book.log(
        LogLine.Action.CORRECTED, summary, reason, kind=Entry.Kind.ENCOUNTER, number=chain.lapses[0].game
    )
    entries = {
        entry.number: entry for entry in games.filter(number__in=[lapse.game for lapse in chain.lapses])
    }
    revisions = (Revision.of(entries[lapse.game], log=line) for lapse in chain.lapses)
    Revision.objects.bulk_create(revisions, batch_size=derive.BATCH)
    derive.mark_stakes([(entries[lapse.game].pk, lapse.side) for lapse in chain.lapses], accepted=accepted)
