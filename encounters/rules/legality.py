"""Why an encounter may not be played, and the sentence that says what to do about it."""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

from campaign.refusal import listed
from encounters.rules.control import victor
from encounters.rules.staking import NO_NEIGHBOURS, Choices, Neighbours, choices, is_next_to, may_name_a_prize
from encounters.rules.values import USUAL_RULES, Board, Encounter, HouseRules, Side, Unclaimed, has_declined


class Code(StrEnum):
    """The kinds of illegality, in the order that they are checked."""

    UNKNOWN_MASTER = "unknown-master"
    CAMPAIGN_WON = "campaign-won"
    SAME_MASTER = "same-master"
    BOTH_LANDLESS = "both-landless"
    STAKE_MISSING = "stake-missing"
    UNKNOWN_TERRITORY = "unknown-territory"
    STAKE_NOT_HELD = "stake-not-held"
    STAKE_NOT_ON_BORDER = "stake-not-on-border"


class Illegality(NamedTuple):
    """One reason why a game may not be played. It names a Master and not a side, so it is the same either way round."""

    code: Code
    master: int | None = None
    territory: int | None = None


def illegalities(
    board: Board,
    game: Encounter,
    rules: HouseRules,
    masters: Container[int],
    neighbours: Neighbours = NO_NEIGHBOURS,
) -> list[Illegality]:
    """Every reason why this game may not be played on this board. It is legal if there is none."""
    sides = (game.a, game.b)
    found = [Illegality(Code.UNKNOWN_MASTER, side.master) for side in sides if side.master not in masters]
    if (winner := victor(board, rules)) is not None:
        found.append(Illegality(Code.CAMPAIGN_WON, winner))
    if game.a.master == game.b.master:
        found.append(Illegality(Code.SAME_MASTER, game.a.master))
    if not rules.friendlies and all(_plays_for_nothing(board, rules, side) for side in sides):
        found.append(Illegality(Code.BOTH_LANDLESS))
    if not rules.staking_optional:
        for side in sides:
            if has_declined(side.stake, landless=board.is_landless(side.master)):
                found.append(Illegality(Code.STAKE_MISSING, side.master))
    for side in sides:
        if side.stake is not None and side.stake not in board.holdings:
            found.append(Illegality(Code.UNKNOWN_TERRITORY, side.master, side.stake))
    for side in sides:
        if side.stake in board.holdings and not may_stake(board, side, rules):
            found.append(Illegality(Code.STAKE_NOT_HELD, side.master, side.stake))
    if game.a.stake is not None and game.a.stake == game.b.stake:
        found.append(Illegality(Code.STAKE_NOT_HELD, None, game.a.stake))
    if rules.borders:
        for _, side, opponent in game.sides():
            if _is_off_the_border(board, rules, neighbours, side, opponent.master):
                found.append(Illegality(Code.STAKE_NOT_ON_BORDER, side.master, side.stake))
    return found


def once_recorded(rules: HouseRules) -> HouseRules:
    """The rules for moving or restoring a game. Borders, and who may name a prize, bind only recording and amending."""
    unclaimed = Unclaimed.ANYONE if rules.allows_prizes else Unclaimed.DECREE
    return rules._replace(borders=False, unclaimed=unclaimed)


def may_stake(board: Board, side: Side, rules: HouseRules = USUAL_RULES) -> bool:
    """False if the side stakes land that is not its Master's to stake. A game with such a side is illegal."""
    if side.stake is None or side.upheld or board.holder(side.stake) == side.master:
        return True
    return _names_a_prize(board, rules, side)


def _names_a_prize(board: Board, rules: HouseRules, side: Side) -> bool:
    return board.is_unclaimed(side.stake) and may_name_a_prize(board, rules, side.master)


def _plays_for_nothing(board: Board, rules: HouseRules, side: Side) -> bool:
    """Whether the side is landless, with no prize. An upheld stake is in play again just before the game."""
    has_upheld_stake = side.upheld and side.stake in board.holdings
    return board.is_landless(side.master) and not has_upheld_stake and not _names_a_prize(board, rules, side)


def _is_off_the_border(
    board: Board, rules: HouseRules, neighbours: Neighbours, side: Side, opponent: int
) -> bool:
    if side.stake is None or side.upheld or not may_stake(board, side, rules):
        return False
    # Most stakes are on the border, and seeing that takes no scan of the map.
    across = side.master if board.is_unclaimed(side.stake) else opponent
    if is_next_to(board, neighbours, side.stake, across):
        return False
    return not choices(board, rules, side.master, opponent, neighbours).allows(side.stake)


def explain(
    problem: Illegality,
    board: Board,
    names: Mapping[int, str],
    since: str = "",
    rules: HouseRules = USUAL_RULES,
    game: Encounter | None = None,
    neighbours: Neighbours = NO_NEIGHBOURS,
) -> str:
    """Says what is wrong and what to do. `since` is when the territory's holder gained it, such as "game 7".

    Given what `illegalities` was given, it offers only the stakes that those rules allow in that game.
    """
    staker = problem.master or 0
    master = names.get(staker, "")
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
            return _explain_both_landless(board, rules)
        case Code.STAKE_NOT_HELD if problem.master is None:
            return f"#{problem.territory} cannot be both sides' stake. Choose another for one of them."

    opponent = game and (game.b.master if game.a.master == staker else game.a.master)
    instead = _what_would_do(choices(board, rules, staker, opponent, neighbours), master)
    match problem.code:
        case Code.STAKE_MISSING:
            or_a_prize = (
                ", or name a prize" if rules.unclaimed == Unclaimed.ANYONE and board.held[None] else ""
            )
            return f"{master} holds land and must stake some{or_a_prize}. {instead}"
        case Code.UNKNOWN_TERRITORY:
            return f"There is no territory #{problem.territory} on that date. {instead}"
        case Code.STAKE_NOT_ON_BORDER if board.is_unclaimed(problem.territory):
            return f"A prize must lie next to {master}'s land, and #{problem.territory} does not. {instead}"
        case Code.STAKE_NOT_ON_BORDER:
            other = names.get(opponent or 0, "the opponent")
            return f"#{problem.territory} is not on {master}'s border with {other}. {instead}"
    return f"{master} does not hold #{problem.territory}: {_whose(problem, board, names, since, rules)}. {instead}"


def _explain_both_landless(board: Board, rules: HouseRules) -> str:
    advice = "Pair one of them with a Master who holds land."
    if not rules.allows_prizes:
        return f"Two landless Masters cannot meet. {advice}"
    if prizes := board.unclaimed():
        return f"Two landless Masters can meet only over a prize. One of them must name {_numbers(prizes)}."
    return f"Two landless Masters can meet only over a prize, and no land is unclaimed. {advice}"


def _whose(problem: Illegality, board: Board, names: Mapping[int, str], since: str, rules: HouseRules) -> str:
    holder = board.holder(problem.territory or 0)
    if holder is not None:
        return f"{names[holder]} has held it since {since}" if since else f"{names[holder]} holds it"
    if rules.unclaimed == Unclaimed.LANDLESS:
        return "it is unclaimed, and only a landless Master may name a prize"
    return "it is unclaimed"


def _what_would_do(allowed: Choices, master: str) -> str:
    land, prizes = _numbers(allowed.land), _numbers(allowed.prizes)
    if land and prizes:
        return f"{master} can stake {land}, or name {prizes} as a prize."
    if land:
        return f"{master} can stake {land}."
    if prizes:
        return f"{master} is landless, and can name {prizes} as a prize, or play with no stake."
    return f"{master} is landless, and plays with no stake."


def _numbers(territories: list[int]) -> str:
    return listed([f"#{number}" for number in territories], "or")
