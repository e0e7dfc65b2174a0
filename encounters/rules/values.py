"""The things that the rules speak of."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

SIDES = ("a", "b")


class Holding(NamedTuple):
    """The state of one open territory. The holder is None where it is unclaimed."""

    holder: int | None = None
    salted: bool = False


class Board:
    """Who holds each open territory, with running counts so that no question scans the map."""

    def __init__(self, holdings: Mapping[int, Holding] | None = None) -> None:
        self.holdings: dict[int, Holding] = {}
        # How many territories each Master holds, and how many of those count because they are not salted.
        self.held: Counter[int | None] = Counter()
        self.counted: Counter[int | None] = Counter()
        for territory, holding in (holdings or {}).items():
            self.put(territory, holding)

    def put(self, territory: int, holding: Holding) -> None:
        if old := self.holdings.get(territory):
            self.held[old.holder] -= 1
            self.counted[old.holder] -= not old.salted
        self.holdings[territory] = holding
        self.held[holding.holder] += 1
        self.counted[holding.holder] += not holding.salted

    def holder(self, territory: int) -> int | None:
        holding = self.holdings.get(territory)
        return holding.holder if holding else None

    def land_of(self, master: int) -> list[int]:
        return sorted(number for number, holding in self.holdings.items() if holding.holder == master)

    def unclaimed(self) -> list[int]:
        return sorted(number for number, holding in self.holdings.items() if holding.holder is None)

    def is_landless(self, master: int) -> bool:
        return not self.held[master]

    def is_unclaimed(self, territory: int | None) -> bool:
        """False for a territory that is not open, and for no territory."""
        return territory in self.holdings and self.holdings[territory].holder is None


class Unclaimed(StrEnum):
    """Who may stake an unclaimed territory as a prize. Under `DECREE` nobody may."""

    DECREE = "decree"
    LANDLESS = "landless"
    ANYONE = "anyone"


class HouseRules(NamedTuple):
    winning_share: Decimal = Decimal(100)
    staking_optional: bool = False
    draws_salt: bool = True
    # A Master's only territory is salted where it would have been captured.
    last_stand: bool = False
    # One of `Unclaimed`. It is read from the database as plain text, so compare it with `==`.
    unclaimed: str = Unclaimed.DECREE.value
    # Two landless Masters may meet with nothing at stake.
    friendlies: bool = False
    # Stakes must lie on the border, where there is one.
    borders: bool = False
    # Extra soulstones for each counted territory fewer than the opponent.
    underdog: int = 0

    @property
    def allows_prizes(self) -> bool:
        return self.unclaimed != Unclaimed.DECREE


USUAL_RULES = HouseRules()


class Side(NamedTuple):
    master: int
    stake: int | None
    vp: int
    # Held land when the game was recorded, and chose to stake none of it.
    declined: bool = False
    # The organiser let this stake stand although its Master turned out not to hold it.
    upheld: bool = False
    # Whether the stake was the Master's only territory when that was settled. None under rules with no last stand.
    last_stand: bool | None = None
    # The stake was unclaimed when the game was recorded.
    prize: bool = False


def has_declined(stake: int | None, *, landless: bool) -> bool:
    """Whether a side chose to stake nothing. A landless Master has no choice, and so has not declined."""
    return stake is None and not landless


def is_prize(board: Board, rules: HouseRules, stake: int | None) -> bool:
    """Whether the stake would be played for as a prize, whoever named it."""
    return rules.allows_prizes and board.is_unclaimed(stake)


class Encounter(NamedTuple):
    """A game, as much of it as the rules need."""

    a: Side
    b: Side
    # The letter of the side that conceded, or empty.
    conceded: str = ""

    @property
    def outcome(self) -> str:
        return outcome(self.a.vp, self.b.vp, self.conceded)

    def sides(self) -> tuple[tuple[str, Side, Side], ...]:
        """Each side's letter, the side, and its opponent."""
        return ("a", self.a, self.b), ("b", self.b, self.a)

    @property
    def is_friendly(self) -> bool:
        """Whether both Masters were landless, and neither named a prize."""
        return all(side.stake is None and not side.declined for side in (self.a, self.b))

    def played_on(self, board: Board, rules: HouseRules = USUAL_RULES) -> "Encounter":
        """This game with each side's `declined`, `prize` and `last_stand` settled from the board just before it."""
        a, b = (
            side._replace(
                declined=has_declined(side.stake, landless=board.is_landless(side.master)),
                prize=is_prize(board, rules, side.stake),
            )
            for side in (self.a, self.b)
        )
        return Encounter(a, b, self.conceded).with_last_stands(board, rules)

    def with_last_stands(self, board: Board, rules: HouseRules) -> "Encounter":
        """This game with only each side's `last_stand` settled."""
        if not rules.last_stand and self.a.last_stand is None and self.b.last_stand is None:
            return self
        a, b = (
            side._replace(last_stand=_is_last_stand(board, side, opponent) if rules.last_stand else None)
            for _, side, opponent in self.sides()
        )
        return Encounter(a, b, self.conceded)


def _is_last_stand(board: Board, side: Side, opponent: Side) -> bool:
    """Whether the side stakes its Master's only territory, once any upheld stakes have changed hands."""
    if side.stake not in board.holdings:
        return False
    is_held = board.holder(side.stake) == side.master
    if not is_held and (side.prize or not side.upheld):
        return False
    loses_one = opponent.upheld and opponent.stake is not None and board.holder(opponent.stake) == side.master
    return board.held[side.master] - is_held - loses_one == 0


def outcome(vp_a: int, vp_b: int, conceded: str) -> str:
    """The winner's letter, or `draw`. A side that concedes loses, whatever the VP."""
    if conceded:
        return "b" if conceded == "a" else "a"
    if vp_a == vp_b:
        return "draw"
    return "a" if vp_a > vp_b else "b"


class Act(StrEnum):
    GRANT = "grant"
    RELEASE = "release"
    SALT = "salt"
    UNSALT = "unsalt"
    OPEN = "open"


class Decree(NamedTuple):
    act: Act
    territory: int
    master: int | None = None
    salted: bool = False


class Retirement(NamedTuple):
    """A Master leaves. Unless they keep it, what they hold at that place goes to the heir, or to nobody."""

    master: int
    heir: int | None = None
    keeps_land: bool = False


# What an entry of the ledger can be. A `HouseRules` here means that the rules change to these.
Event = Encounter | Decree | Retirement | HouseRules


class Cause(StrEnum):
    UPHELD = "upheld"
    CAPTURED = "captured"
    # A prize was won.
    CLAIMED = "claimed"
    SALTED = "salted"
    UNSALTED = "unsalted"
    DECREE = "decree"
    RETIRED = "retired"


# The causes by which a game's winner gains land: from the loser, or as a prize.
WON_IN_A_GAME = (Cause.CAPTURED, Cause.CLAIMED)


class Change(NamedTuple):
    """One step in a territory's history. `before` is None where this opens the territory."""

    territory: int
    cause: Cause
    before: Holding | None
    after: Holding


class Lapse(NamedTuple):
    """A stake that its Master turned out not to hold. `holder` had it instead."""

    territory: int
    side: str
    holder: int | None


class Effects(NamedTuple):
    """What one event did to the board."""

    changes: list[Change]
    lapses: list[Lapse]
