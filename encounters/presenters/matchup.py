"""Two Masters who are about to play: what each can stake, and what stops them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaign.models import Master, Player
from encounters.ledger.faults import faults
from encounters.presenters.entry_words import changes_in_words
from encounters.presenters.moment import Moment
from encounters.presenters.offers import MOST_PRIZE_BUTTONS, Offer, landless_meeting, stake_in
from encounters.presenters.prospects import imagined_receipt
from encounters.presenters.receipts import Receipt, receipts
from encounters.presenters.sentence import Sentence
from encounters.presenters.small_map import plain_paint
from encounters.presenters.standings import Held, holdings
from encounters.presenters.who_plays import WhoPlays
from encounters.rules.replay import Replay
from encounters.rules.staking import front
from encounters.rules.values import SIDES, Board, Encounter, Side, has_declined
from territories.maps.front import front_map

# In place of a territory's number, for a side that chooses to stake nothing.
NO_STAKE = "none"
LATEST_MEETINGS = 10


class Corner(NamedTuple):
    """One side of a game that has not been played yet."""

    letter: str
    master: Master
    # Their own land that they may stake in this game.
    land: list[Held]
    stake: Held | None
    # False where the Master could stake something and has not chosen. `stake` is then the first of any `land`.
    has_chosen: bool = True
    player: Player | None = None
    # Whether the player was named, and not filled in from the Master.
    names_player: bool = False
    prizes: Sequence[Held] = ()
    offer: Offer | None = None

    @property
    def lists_prizes(self) -> bool:
        return len(self.prizes) > MOST_PRIZE_BUTTONS

    @property
    def names_a_prize(self) -> bool:
        return bool(self.stake and not self.stake.holder)

    @property
    def may_decline(self) -> bool:
        """Whether staking nothing is one of their choices, and not the only one."""
        return bool(self.offer and self.offer.choices.nothing and self.offer.choices.territories)

    @property
    def has_a_choice(self) -> bool:
        return len(self.land) + len(self.prizes) + self.may_decline > 1

    @property
    def faces_last_stand(self) -> bool:
        """Whether staking their own land would be a last stand."""
        return bool(self.offer and self.land and self.offer.is_last_stand(self.land[0].territory.number))

    @property
    def extra_soulstones(self) -> int:
        return self.offer.extra_soulstones if self.offer else 0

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
    all_land, who_plays = {held.territory.number: held for held in holdings(moment)}, WhoPlays(moment.cast)
    people = []
    for letter in SIDES:
        named = moment.cast.player_named(str(chosen.get(f"{letter}_player") or ""))
        master = masters.get(str(chosen.get(f"{letter}_master")))
        if named and not chosen.get(f"{letter}_master"):
            master = who_plays.masters.get(named)
        if not master:
            return []
        people.append((master, named))
    found = []
    for letter, (master, named), (opponent, _) in zip(SIDES, people, people[::-1], strict=True):
        offer = Offer.at(moment, master, opponent)
        land = [all_land[number] for number in offer.choices.land]
        prizes = [all_land[number] for number in offer.choices.prizes]
        stake, has_chosen = _stake(offer, stake_in(chosen, f"{letter}_stake"))
        player = named or who_plays.players.get(master)
        held = None if stake is None else all_land[stake]
        found.append(Corner(letter, master, land, held, has_chosen, player, bool(named), prizes, offer))
    return found


def _stake(offer: Offer, asked: object) -> tuple[int | None, bool]:
    """The stake that was asked for and True or, if there is no such stake, any first of the Master's and False."""
    allowed = offer.choices
    if not allowed.territories or (asked == NO_STAKE and allowed.nothing):
        return None, True
    if str(asked) in map(str, allowed.territories):
        return int(str(asked)), True
    return next(iter(allowed.land), None), False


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
    def note(self) -> str:
        """What the house rules make of a game between these two, whatever they stake. It may be empty."""
        moment, first, second = self.moment, self.first.master, self.second.master
        if self._both_hold_land_under_borders and not front(
            moment.board, moment.cast.neighbours, first.pk, second.pk
        ):
            return "They share no border, so each may stake any of their land."
        return landless_meeting(moment, first, second)

    @cached_property
    def front_map(self) -> SafeString | None:
        """Both realms and the border between them, under the borders rule."""
        if not self._both_hold_land_under_borders:
            return None
        land = holdings(self.moment)
        ours, theirs = (
            [plain_paint(held) for held in land if held.holder == each.master] for each in self.corners
        )
        title = f"The front between {self.first.master} and {self.second.master}"
        return mark_safe(front_map(self.moment.cast.campaign, ours, theirs, title))

    @property
    def _both_hold_land_under_borders(self) -> bool:
        first, second = self.corners
        return (
            self.moment.rules.borders and first.master != second.master and bool(first.land and second.land)
        )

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
        game = game_of(self.corners, vp_a, vp_b).played_on(replay.board, replay.rules)
        effects = replay.play(game)
        if game.is_friendly or any(side.prize or side.last_stand for side in (game.a, game.b)):
            return imagined_receipt(self.moment.cast, game, effects).outcomes
        return changes_in_words(self.moment.cast, effects.changes) or [Sentence("Nothing changes.")]
