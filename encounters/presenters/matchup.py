"""Two Masters who are about to play: what each can stake, and what stops them."""

from typing import Any, NamedTuple

from campaign.models import Master
from encounters.ledger.faults import faults
from encounters.presenters.moment import Moment
from encounters.presenters.standings import Held, holdings
from encounters.rules.replay import Replay
from encounters.rules.values import SIDES, Encounter, Side, has_declined

NO_STAKE = "none"


class Corner(NamedTuple):
    letter: str
    master: Master
    land: list[Held]
    stake: Held | None


def corners(moment: Moment, chosen: Any) -> list[Corner]:
    """From `a_master`, `a_stake` and side b's likewise. A stake that is not chosen yet is the first one held."""
    masters = {str(master.number): master for master in moment.cast.masters.values()}
    held, found = holdings(moment), []
    for letter in SIDES:
        if master := masters.get(chosen.get(f"{letter}_master", "")):
            land, asked = [row for row in held if row.holder == master], chosen.get(f"{letter}_stake")
            stake = next(
                (row for row in [*(r for r in land if str(r.territory.number) == asked), *land]), None
            )
            found.append(
                Corner(
                    letter,
                    master,
                    land,
                    None if asked == NO_STAKE and moment.rules.staking_optional else stake,
                )
            )
    return found if len(found) == 2 else []


def game_of(two: list[Corner], vp_a: int = 0, vp_b: int = 0) -> Encounter:
    sides = []
    for corner, vp in zip(two, (vp_a, vp_b), strict=True):
        stake = corner.stake.territory.number if corner.stake else None
        sides.append(
            Side(corner.master.pk, stake, vp, declined=has_declined(stake, landless=not corner.land))
        )
    a, b = sides
    return Encounter(a, b)


def obstacle(moment: Moment, two: list[Corner]) -> str:
    campaign = moment.cast.campaign
    if campaign.closed_on:
        return f"{campaign} is closed."
    found = faults(
        moment.cast, Replay(moment.board, moment.rules), campaign.today(), game_of(two), lambda _: ""
    )
    return next((fault.message for fault in found), "")
