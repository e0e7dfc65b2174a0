"""Why an encounter may not be played, and the sentence that says what to do about it."""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

from campaign.refusal import listed
from encounters.rules.control import victor
from encounters.rules.values import Board, Encounter, HouseRules, Side


class Code(StrEnum):
    """In the order that they are checked."""

    UNKNOWN_MASTER = "unknown-master"
    CAMPAIGN_WON = "campaign-won"
    SAME_MASTER = "same-master"
    BOTH_LANDLESS = "both-landless"
    STAKE_MISSING = "stake-missing"
    UNKNOWN_TERRITORY = "unknown-territory"
    STAKE_NOT_HELD = "stake-not-held"


class Illegality(NamedTuple):
    """It names no side, so that a game has the same problems either way round."""

    code: Code
    master: int | None = None
    territory: int | None = None


def illegalities(
    board: Board, game: Encounter, rules: HouseRules, masters: Container[int]
) -> list[Illegality]:
    sides = (game.a, game.b)
    found = [Illegality(Code.UNKNOWN_MASTER, side.master) for side in sides if side.master not in masters]
    if (winner := victor(board, rules)) is not None:
        found.append(Illegality(Code.CAMPAIGN_WON, winner))
    if game.a.master == game.b.master:
        found.append(Illegality(Code.SAME_MASTER, game.a.master))
    if all(board.is_landless(side.master) and not _stands(board, side) for side in sides):
        found.append(Illegality(Code.BOTH_LANDLESS))
    if not rules.staking_optional:
        unstaked = [side for side in sides if side.stake is None and not board.is_landless(side.master)]
        found += [Illegality(Code.STAKE_MISSING, side.master) for side in unstaked]
    staked = [(side, side.stake) for side in sides if side.stake is not None]
    found += [Illegality(Code.UNKNOWN_TERRITORY, s.master, n) for s, n in staked if n not in board.holdings]
    found += [
        Illegality(Code.STAKE_NOT_HELD, side.master, number)
        for side, number in staked
        if number in board.holdings and board.holder(number) != side.master and not side.upheld
    ]
    if game.a.stake is not None and game.a.stake == game.b.stake:
        found.append(Illegality(Code.STAKE_NOT_HELD, None, game.a.stake))
    return found


def _stands(board: Board, side: Side) -> bool:
    return side.upheld and side.stake in board.holdings


def explain(problem: Illegality, board: Board, names: Mapping[int, str], since: str = "") -> str:
    """`since` says when the territory's holder gained it, such as "game 7"."""
    master = names.get(problem.master or 0, "")
    match problem.code:
        case Code.UNKNOWN_MASTER:
            return "That Master is not in this campaign. Choose one who is, or add them."
        case Code.CAMPAIGN_WON:
            return (
                f"{master} has won the campaign, so no more encounters can be added. "
                "Correct a result or issue a decree if play should go on."
            )
        case Code.SAME_MASTER:
            return f"{master} cannot be on both sides. Choose another Master for one of them."
        case Code.BOTH_LANDLESS:
            return "Two landless Masters cannot meet. Pair one of them with a Master who holds land."
        case Code.STAKE_MISSING:
            return f"{master} holds land and must stake some. {_choices(problem, board, master)}"
        case Code.UNKNOWN_TERRITORY:
            return (
                f"There is no territory #{problem.territory} on that date. {_choices(problem, board, master)}"
            )
    if problem.master is None:
        return f"#{problem.territory} cannot be both sides' stake. Choose another for one of them."
    holder = board.holder(problem.territory or 0)
    whose = "it is unclaimed" if holder is None else f"{names[holder]} holds it"
    if holder is not None and since:
        whose = f"{names[holder]} has held it since {since}"
    return f"{master} does not hold #{problem.territory}: {whose}. {_choices(problem, board, master)}"


def _choices(problem: Illegality, board: Board, master: str) -> str:
    land = board.land_of(problem.master or 0)
    if not land:
        return f"{master} is landless, and plays with no stake."
    return f"{master} can stake {listed([f'#{number}' for number in land], 'or')}."
