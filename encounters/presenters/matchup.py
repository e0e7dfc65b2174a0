"""Two Masters who are about to play: what each can stake, and what stops them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaign.models import Master, Player
from encounters.ledger.faults import faults
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import Receipt, changes_in_words, receipts
from encounters.presenters.sentence import Sentence
from encounters.presenters.standings import Held, holdings
from encounters.presenters.who_plays import WhoPlays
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
    # False where the Master holds land and has not chosen. `stake` is then the first of it.
    has_chosen: bool = True
    player: Player | None = None
    # Whether the player was named, and not filled in from the Master.
    names_player: bool = False

    @property
    def shown_player(self) -> Player | None:
        """Whoever was named, or is the usual player. One who merely played the Master last is not announced."""
        return self.player if self.names_player or self.master.played_by_id else None


class Prospect(NamedTuple):
    """One way in which the game could end, and what that would change."""

    title: str
    changes: list[Sentence]


def corners(moment: Moment, chosen: Mapping[str, object]) -> list[Corner]:
    """Both sides, from a query's `a_master`, `a_player` and `a_stake`, and the same for `b`.

    A Master or a player that is missing is filled in from the other. Empty if that leaves a side with no Master.
    """
    if not chosen:
        return []
    masters = {str(master.number): master for master in moment.cast.masters.values()}
    all_land, who_plays = holdings(moment), WhoPlays(moment.cast)
    found = []
    for letter in SIDES:
        named = moment.cast.player_named(str(chosen.get(f"{letter}_player") or ""))
        master = masters.get(str(chosen.get(f"{letter}_master")))
        if named and not chosen.get(f"{letter}_master"):
            master = who_plays.masters.get(named)
        if not master:
            return []
        land = [held for held in all_land if held.holder == master]
        stake, has_chosen = _stake(moment, land, chosen.get(f"{letter}_stake"))
        player = named or who_plays.players.get(master)
        found.append(Corner(letter, master, land, stake, has_chosen, player, names_player=bool(named)))
    return found


def _stake(moment: Moment, land: list[Held], asked: object) -> tuple[Held | None, bool]:
    """The stake that was asked for and True or, if there is no such stake, the Master's first and False."""
    if not land or (asked == NO_STAKE and moment.rules.staking_optional):
        return None, True
    stake = next((held for held in land if str(held.territory.number) == asked), None)
    return stake or land[0], stake is not None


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
    def undecided(self) -> list[str]:
        """The Masters who have yet to choose their stake."""
        return [corner.master.name for corner in self.corners if not corner.has_chosen]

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
