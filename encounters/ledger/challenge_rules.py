"""Whether the game that a challenge arranges could be played. Each refusal is in the rule's own sentence."""

from campaign.dates import spoken
from campaign.refusal import Refusal
from encounters.ledger.cast import Cast
from encounters.ledger.faults import RETIRED
from encounters.models.seats import Seat
from encounters.rules.legality import Code, Illegality, explain, illegalities
from encounters.rules.values import Board, Encounter, HouseRules, Side

ABOUT_A_STAKE = (Code.STAKE_MISSING, Code.UNKNOWN_TERRITORY, Code.STAKE_NOT_HELD)


class Referee:
    """Judges challenges by one board and its house rules. Masters are given by their primary keys."""

    def __init__(self, cast: Cast, board: Board, rules: HouseRules) -> None:
        self.cast, self.board, self.rules = cast, board, rules

    def why_not_meet(self, first: int, second: int) -> Refusal | None:
        """What keeps two Masters from meeting, whatever they stake."""
        for master in map(self.cast.masters.get, (first, second)):
            if master and master.retired_on:
                message = f"{master} retired on {spoken(master.retired_on)}. Choose another Master."
                return Refusal(RETIRED, message)
        for problem in self._problems(Side(first, None, 0), Side(second, None, 0)):
            if problem.code not in ABOUT_A_STAKE:
                return self._refusal(problem)
        return None

    def check_side(self, master: int, stake: int | None, opponent: int) -> None:
        """Refuses a game that cannot be played, or a stake, given by its number, that is not this Master's to make."""
        if refusal := self.why_not_meet(master, opponent):
            raise refusal
        for problem in self._problems(Side(master, stake, 0), Side(opponent, None, 0)):
            if problem.master == master:
                raise self._refusal(problem, "stake")

    def as_it_stands(self, seat: Seat) -> Seat:
        """The seat, without its stake if its Master no longer holds that."""
        number = self.cast.numbers[seat.stake_id]
        is_held = number is not None and self.board.holder(number) == seat.master_id
        return seat if is_held else seat._replace(stake_id=None)

    def must_choose_again(self, seat: Seat) -> bool:
        """Whether a side that has answered has since lost its stake, or gained land with none staked."""
        if self.as_it_stands(seat).stake_id or self.board.is_landless(seat.master_id):
            return False
        return seat.stake_id is not None or not self.rules.staking_optional

    def _problems(self, first: Side, second: Side) -> list[Illegality]:
        return illegalities(self.board, Encounter(first, second), self.rules, self.cast.masters)

    def _refusal(self, problem: Illegality, field: str = "") -> Refusal:
        return Refusal(problem.code.value, explain(problem, self.board, self.cast.names), field)
