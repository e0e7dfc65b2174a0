"""Chains of lapsed stakes, and the organiser's ways out of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from campaign.refusal import Refusal, counted
from encounters.ledger import correct, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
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
        message = f"{chain.territory} was not open for {entry}, so that stake cannot stand. Open it earlier."
        raise Refusal("unknown-territory", message)
    summary = f"Let #{first.territory} stand in {entry}"
    correct.revise(book, entry, side_columns(first.side, upheld=True), summary, reason)


def let_all_stand(book: Book, earlier: Collection[LapsedStake], reason: str = "") -> None:
    """Upholds every chain that was not there `earlier`, and those that doing so causes."""
    while found := chains(book.cast, earlier):
        for chain in found:
            let_stand(book, chain, reason)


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
    for lapse in chain.lapses:
        entry = games.get(number=lapse.game)
        Revision.of(entry, log=line).save()
        games.filter(pk=entry.pk).update(**side_columns(lapse.side, accepted=accepted))
