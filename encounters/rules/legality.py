"""Why an encounter may not be played, and the sentence that says what to do about it."""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

from campaign.refusal import listed
from encounters.rules.control import victor
from encounters.rules.values import Board, Encounter, HouseRules, Side, has_declined


class Code(StrEnum):
    """The kinds of illegality, in the order that they are checked."""

    UNKNOWN_MASTER = "unknown-master"
    CAMPAIGN_WON = "campaign-won"
    SAME_MASTER = "same-master"
    BOTH_LANDLESS = "both-landless"
    STAKE_MISSING = "stake-missing"
    UNKNOWN_TERRITORY = "unknown-territory"
    STAKE_NOT_HELD = "stake-not-held"


class Illegality(NamedTuple):
    """One reason why a game may not be played. It names a Master and not a side, so it is the same either way round."""

    code: Code
    master: int | None = None
    territory: int | None = None


def illegalities(
    board: Board, game: Encounter, rules: HouseRules, masters: Container[int]
) -> list[Illegality]:
    """Every reason why this game may not be played on this board. It is legal if there is none."""
    sides = (game.a, game.b)
    found = [Illegality(Code.UNKNOWN_MASTER, side.master) for side in sides if side.master not in masters]
    if (winner := victor(board, rules)) is not None:
        found.append(Illegality(Code.CAMPAIGN_WON, winner))
    if game.a.master == game.b.master:
        found.append(Illegality(Code.SAME_MASTER, game.a.master))
    if all(board.is_landless(side.master) and not _has_upheld_stake(board, side) for side in sides):
        found.append(Illegality(Code.BOTH_LANDLESS))
    if not rules.staking_optional:
        for side in sides:
            if has_declined(side.stake, landless=board.is_landless(side.master)):
                found.append(Illegality(Code.STAKE_MISSING, side.master))
    for side in sides:
        if side.stake is not None and side.stake not in board.holdings:
            found.append(Illegality(Code.UNKNOWN_TERRITORY, side.master, side.stake))
    for side in sides:
        if side.stake in board.holdings and not may_stake(board, side):
            found.append(Illegality(Code.STAKE_NOT_HELD, side.master, side.stake))
    if game.a.stake is not None and game.a.stake == game.b.stake:
        found.append(Illegality(Code.STAKE_NOT_HELD, None, game.a.stake))
    return found


def may_stake(board: Board, side: Side) -> bool:
    """False if the side stakes land that is not its Master's to stake. A game with such a side is illegal."""
    return side.stake is None or side.upheld or board.holder(side.stake) == side.master


def _has_upheld_stake(board: Board, side: Side) -> bool:
    """An upheld stake passes to its Master just before the game, so they do not play it landless."""
    return side.upheld and side.stake in board.holdings


def explain(problem: Illegality, board: Board, names: Mapping[int, str], since: str = "") -> str:
    """Says what is wrong and what to do. `since` is when the territory's holder gained it, such as "game 7"."""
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
    return _explain_stake_not_held(problem, board, names, since)


def _explain_stake_not_held(problem: Illegality, board: Board, names: Mapping[int, str], since: str) -> str:
    if problem.master is None:
        return f"#{problem.territory} cannot be both sides' stake. Choose another for one of them."
    holder = board.holder(problem.territory or 0)
    if holder is None:
        whose = "it is unclaimed"
    elif since:
        whose = f"{names[holder]} has held it since {since}"
    else:
        whose = f"{names[holder]} holds it"
    master = names.get(problem.master, "")
    return f"{master} does not hold #{problem.territory}: {whose}. {_choices(problem, board, master)}"


def _choices(problem: Illegality, board: Board, master: str) -> str:
    """Says what the Master could stake instead."""
    land = board.land_of(problem.master or 0)
    if not land:
        return f"{master} is landless, and plays with no stake."
    return f"{master} can stake {listed([f'#{number}' for number in land], 'or')}."
