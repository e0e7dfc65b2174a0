"""An opening position in words: how it shares out the land, and what the organiser should know of it."""

from collections import defaultdict
from collections.abc import Mapping

from campaign.refusal import counted, listed
from encounters.ledger.cast import Cast
from encounters.rules import advice
from encounters.rules.realms import pieces
from encounters.rules.values import Board, Holding, HouseRules

MOST_NAMES = 20


def shares_in_words(cast: Cast, dealt: Mapping[int, Holding]) -> str:
    """For a deal, in which no Master has two more than another. It names those who have one more."""
    board = Board(dealt)
    counts = {cast.names[pk]: board.held[pk] for pk in cast.playing}
    least = min(counts.values(), default=0)
    luckier = [name for name, count in counts.items() if count > least]
    if not luckier:
        sentence = f"Each Master gets {counted(least, 'territory', 'territories')}."
    elif least:
        who = f"{listed(luckier, most=MOST_NAMES)} {'gets' if len(luckier) == 1 else 'get'}"
        sentence = f"The shares are uneven: {who} one more than the others, {least + 1} against {least}."
    else:
        landless = [name for name, count in counts.items() if not count]
        who = f"{listed(landless, most=MOST_NAMES)} {'starts' if len(landless) == 1 else 'start'}"
        sentence = f"There is not a territory for each Master, so {who} landless."
    if unclaimed := board.held[None]:
        sentence += f" {unclaimed:,} {'is' if unclaimed == 1 else 'are'} left unclaimed."
    return sentence


def broken_realms(cast: Cast, dealt: Mapping[int, Holding]) -> str:
    """For a deal that was meant to make connected realms: why it did not. Empty if it did."""
    realms = defaultdict(list)
    for number, holding in dealt.items():
        realms[holding.holder].append(number)
    broken = [name for pk, name in cast.names.items() if len(pieces(realms[pk], cast.neighbours)) > 1]
    if not broken:
        return ""
    if not cast.neighbours:
        return "No territory has a neighbour, so no realm is connected. Add some borders, and deal again."
    return (
        f"The land of {listed(broken, most=MOST_NAMES)} is in more than one piece. "
        "Deal again, leave some land unclaimed, or join up any islands with borders."
    )


def opening_warnings(cast: Cast, holdings: Mapping[int, Holding], rules: HouseRules) -> list[str]:
    """What a season would be like that began so. Land that is all unclaimed is taken to be not dealt yet."""
    board = Board(holdings)
    is_dealt = board.held[None] < len(holdings)
    situation = advice.Situation(
        territories=len(holdings),
        masters=len(cast.playing),
        unclaimed=board.held[None] if is_dealt else 0,
        landless=sum(map(board.is_landless, cast.playing)) if is_dealt else 0,
        has_neighbours=not holdings or not rules.borders or bool(cast.neighbours),
        has_last_day=cast.campaign.last_day is not None,
    )
    return advice.warnings(rules, situation)
