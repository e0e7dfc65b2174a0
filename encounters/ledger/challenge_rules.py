"""Whether the game that a challenge arranges could be played. Each refusal is in the rule's own sentence."""

from campaign.dates import spoken
from campaign.refusal import Refusal
from encounters.ledger.cast import Cast
from encounters.ledger.faults import RETIRED
from encounters.models.seats import Seat
from encounters.rules.legality import Code, Illegality, explain, illegalities
from encounters.rules.staking import choices, may_meet
from encounters.rules.values import Board, Encounter, HouseRules, Side

ABOUT_A_STAKE = (Code.STAKE_MISSING, Code.UNKNOWN_TERRITORY, Code.STAKE_NOT_HELD, Code.STAKE_NOT_ON_BORDER)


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
        game = Encounter(Side(first, None, 0), Side(second, None, 0))
        for problem in self._problems(game):
            # Two landless Masters may yet name a prize.
            is_open = problem.code == Code.BOTH_LANDLESS and may_meet(self.board, self.rules, first, second)
            if problem.code not in ABOUT_A_STAKE and not is_open:
                return self._refusal(problem, game)
        return None

    def check_side(self, master: int, stake: int | None, opponent: int, answer: Seat | None = None) -> None:
        """Refuses a game that cannot be played, or a stake, given by its number, that is not this Master's to make.

        `answer` is the opponent's seat as it stands, if they have chosen their stake.
        """
        if refusal := self.why_not_meet(master, opponent):
            raise refusal
        theirs = self.cast.numbers[answer.stake_id] if answer else None
        game = Encounter(Side(master, stake, 0), Side(opponent, theirs, 0))
        for problem in self._problems(game):
            if problem.master == master or (answer and problem.master is None):
                raise self._refusal(problem, game, "stake")

    def as_it_stands(self, seat: Seat, opponent: int | None = None) -> Seat:
        """The seat, without its stake if its Master may no longer make that against this opponent."""
        number = self.cast.numbers[seat.stake_id]
        if number is None:
            return seat
        neighbours = self.cast.neighbours_under(self.rules)
        stands = choices(self.board, self.rules, seat.master_id, opponent, neighbours).allows(number)
        return seat if stands else seat._replace(stake_id=None)

    def as_they_stand(self, first: Seat, second: Seat) -> tuple[Seat, Seat]:
        """`as_it_stands` for both. Should both have come to name one prize, the first keeps it."""
        a, b = self.as_it_stands(first, second.master_id), self.as_it_stands(second, first.master_id)
        return a, b._replace(stake_id=None) if a.stake_id == b.stake_id else b

    def must_choose_again(self, seat: Seat, standing: Seat | None = None, other: Seat | None = None) -> bool:
        """Whether a side that has answered has since lost its stake, or may no longer stake nothing.

        `standing` is the seat as it stands. So is `other`, the opponent's, if they have answered.
        """
        if (standing or self.as_it_stands(seat)).stake_id:
            return False
        neighbours = self.cast.neighbours_under(self.rules)
        allowed = choices(self.board, self.rules, seat.master_id, other and other.master_id, neighbours)
        if other:
            allowed = allowed.answering(self.cast.numbers[other.stake_id])
        return bool(allowed.territories) and (seat.stake_id is not None or not allowed.nothing)

    def _problems(self, game: Encounter) -> list[Illegality]:
        return illegalities(
            self.board, game, self.rules, self.cast.masters, self.cast.neighbours_under(self.rules)
        )

    def _refusal(self, problem: Illegality, game: Encounter, field: str = "") -> Refusal:
        neighbours = self.cast.neighbours_under(self.rules)
        message = explain(problem, self.board, self.cast.names, "", self.rules, game, neighbours)
        return Refusal(problem.code.value, message, field)
