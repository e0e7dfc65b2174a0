"""What one Master may stake against another, for the pages that offer it. The rules decide, and this words it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from campaign.models import Master
from encounters.ledger.cast import Cast
from encounters.presenters.moment import Moment
from encounters.rules import staking
from encounters.rules.values import Board, HouseRules, is_prize

# More prizes than this are chosen from a list. `PRIZE` is the value of the button that opens it.
MOST_PRIZE_BUTTONS = 6
PRIZE = "prize"


def stake_in(sent: Mapping[str, object], name: str) -> object:
    """The value of a stake's buttons, or that of their list of prizes if it was opened and one was chosen."""
    value = sent.get(name)
    return (sent.get(f"{name}_{PRIZE}") or PRIZE) if value == PRIZE else value


@dataclass
class Offer:
    """With no opponent, it is what the Master may stake against someone."""

    cast: Cast
    board: Board
    rules: HouseRules
    master: Master
    opponent: Master | None = None

    @classmethod
    def at(cls, moment: Moment, master: Master, opponent: Master | None = None) -> "Offer":
        return cls(moment.cast, moment.board, moment.rules, master, opponent)

    @cached_property
    def choices(self) -> staking.Choices:
        opponent = self.opponent.pk if self.opponent and self.opponent != self.master else None
        neighbours = self.cast.neighbours_under(self.rules)
        return staking.choices(self.board, self.rules, self.master.pk, opponent, neighbours)

    def answering(self, their_stake: int | None) -> "Offer":
        """What is left once the opponent has chosen that stake, or has chosen none."""
        left = Offer(self.cast, self.board, self.rules, self.master, self.opponent)
        left.choices = self.choices.answering(their_stake)
        return left

    @property
    def is_narrowed(self) -> bool:
        """Whether the borders rule keeps any of the Master's own land out of this game."""
        return len(self.choices.land) < self.board.held[self.master.pk]

    @property
    def extra_soulstones(self) -> int:
        if not self.opponent:
            return 0
        return staking.extra_soulstones(self.board, self.rules, self.master.pk, self.opponent.pk)

    def is_last_stand(self, stake: int | None) -> bool:
        return staking.is_last_stand(self.board, self.rules, self.master.pk, stake)

    def is_prize(self, stake: int | None) -> bool:
        return is_prize(self.board, self.rules, stake)

    def why_not(self, stake: int) -> str:
        """Why a stake that was agreed is no longer on offer. Empty if it can only be that the Master has lost it."""
        holder = self.board.holder(stake)
        if holder == self.master.pk:
            return f"it is not on the border with {self.opponent}"
        if self.is_prize(stake):
            return f"it is not a prize that {self.master} may name"
        return f"{self.cast.names[holder]} holds it now" if holder and self.rules.allows_prizes else ""


def prizes_are_open(moment: Moment, master: Master) -> bool:
    """Whether the Master could name a prize. The rules are read only if some land is unclaimed."""
    board = moment.board
    return board.held[None] > 0 and staking.may_name_a_prize(board, moment.rules, master.pk)


def landless_meeting(moment: Moment, first: Master, second: Master) -> str:
    """What two landless Masters would play for. Empty if either holds land, or if they cannot meet."""
    board = moment.board
    if not (board.is_landless(first.pk) and board.is_landless(second.pk)):
        return ""
    if not staking.may_meet(board, moment.rules, first.pk, second.pk):
        return ""
    if not prizes_are_open(moment, first):
        return "Both are landless, so it is a friendly."
    if moment.rules.friendlies:
        return "Both are landless, so it is a friendly unless one of them names a prize."
    return "Both are landless, so one of them must name a prize."
