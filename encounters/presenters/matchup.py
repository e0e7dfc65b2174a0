"""Two Masters who are about to play: what each can stake, and what stops them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaign.models import Master
from encounters.ledger.faults import faults
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import Receipt, changes_in_words, receipts
from encounters.presenters.sentence import Sentence
from encounters.presenters.standings import Held, holdings
from encounters.rules.replay import Replay
from encounters.rules.values import SIDES, Board, Encounter, Side, has_declined

# In place of a territory's number, for a side that chooses to stake nothing.
NO_STAKE = "none"
LATEST_MEETINGS = 10


class Corner(NamedTuple):
    """One side of a game that has not been played yet."""

    letter: str
    master: Master
    land: list[Held]
    stake: Held | None


class Prospect(NamedTuple):
    """One way in which the game could end, and what that would change."""

    title: str
    changes: list[Sentence]


def corners(moment: Moment, chosen: Mapping[str, object]) -> list[Corner]:
    """Both sides, from a query's `a_master`, `a_stake`, `b_master` and `b_stake`. Empty if a Master is missing."""
    masters = {str(master.number): master for master in moment.cast.masters.values()}
    all_land = holdings(moment)
    found = []
    for letter in SIDES:
        master = masters.get(str(chosen.get(f"{letter}_master")))
        if not master:
            return []
        land = [held for held in all_land if held.holder == master]
        found.append(Corner(letter, master, land, _stake(moment, land, chosen.get(f"{letter}_stake"))))
    return found


def _stake(moment: Moment, land: list[Held], asked: object) -> Held | None:
    """The territory with the number that was asked for, or else the first that the Master holds."""
    if not land or (asked == NO_STAKE and moment.rules.staking_optional):
        return None
    return next((held for held in land if str(held.territory.number) == asked), land[0])


def game_of(two: list[Corner], vp_a: int = 0, vp_b: int = 0) -> Encounter:
    """The game that these two would have played, if it ended with this score."""
    sides = []
    for corner, vp in zip(two, (vp_a, vp_b), strict=True):
        stake = corner.stake.territory.number if corner.stake else None
        sides.append(
            Side(corner.master.pk, stake, vp, declined=has_declined(stake, landless=not corner.land))
        )
    a, b = sides
    return Encounter(a, b)


def obstacle(moment: Moment, two: list[Corner]) -> str:
    """Why these two cannot play today. Empty if they can."""
    campaign = moment.cast.campaign
    if campaign.closed_on:
        return f"{campaign} is closed."
    found = faults(
        moment.cast, Replay(moment.board, moment.rules), campaign.today(), game_of(two), lambda _: ""
    )
    return next((fault.message for fault in found), "")


@dataclass
class Matchup:
    """What the pre-game card shows."""

    moment: Moment
    first: Corner
    second: Corner

    def __str__(self) -> str:
        return f"{self.first.master} against {self.second.master}"

    @property
    def corners(self) -> list[Corner]:
        return [self.first, self.second]

    @cached_property
    def obstacle(self) -> str:
        return obstacle(self.moment, self.corners)

    @property
    def prospects(self) -> list[Prospect]:
        return [
            Prospect(f"If {self.first.master} wins", self._changes(vp_a=1, vp_b=0)),
            Prospect("If it is a draw", self._changes(vp_a=0, vp_b=0)),
            Prospect(f"If {self.second.master} wins", self._changes(vp_a=0, vp_b=1)),
        ]

    @property
    def meetings(self) -> list[Receipt]:
        """Their games against each other, the latest first."""
        cast, first, second = self.moment.cast, self.first.master, self.second.master
        if first == second:
            return []
        games = cast.campaign.entries.games().live().involving(first).involving(second)
        return receipts(cast, games.reverse()[:LATEST_MEETINGS])

    def _changes(self, vp_a: int, vp_b: int) -> list[Sentence]:
        # Playing a game changes the board, so it is played on a copy.
        replay = Replay(Board(self.moment.board.holdings), self.moment.rules)
        changes = replay.play(game_of(self.corners, vp_a, vp_b)).changes
        return changes_in_words(self.moment.cast, changes) or [Sentence("Nothing changes.")]
