"""Keeping club nights in step with the ledger and the roster. Each runs inside another service's transaction."""

from campaign.dates import spoken
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import table_games
from encounters.ledger.cast import Cast
from encounters.ledger.seating import Seating
from encounters.models import Attendance
from encounters.services.night_tables import BY_HAND, pair_off
from encounters.services.record import GameOutcome


def pair_those_left_over(writer: Writer, outcome: Outcome, **signal: object) -> None:
    """Finds another opponent for anyone whose own has retired, been merged or been deleted."""
    campaign = writer.campaign
    if not writer.affects_play or isinstance(outcome, GameOutcome):
        return
    if campaign.closed_on or "night" not in campaign.version.numbers:
        return
    coming = campaign.nights.filter(paired=True, date__gte=campaign.today())
    cast = Cast(campaign, for_showing=False)
    for night in coming.filter(attendance__sitting_out=Attendance.SittingOut.NO_OPPONENT).distinct():
        seating = Seating(cast, night)
        free = [each for each in seating.free if each.sitting_out != BY_HAND]
        free = [each for each in free if not cast.masters[each.master_id].retired_on]
        for table in pair_off(seating, free) if len(free) > 1 else ():
            first, second = map(seating.name, table.seats)
            outcome.follow_ups.append(
                f"{first} now plays {second} at table {table.number} on {spoken(night.date)}."
            )


def match_tables_and_games(writer: Writer, outcome: Outcome, **signal: object) -> None:
    """Frees each night's table whose game is no longer its own, and gives each free table its game."""
    campaign = writer.campaign
    # The version was read with the lock, which spares recording a query. Another change may be the first night.
    if "night" not in campaign.version.numbers and (writer.affects_play or not campaign.nights.exists()):
        return
    if not isinstance(outcome, GameOutcome):  # A new game changes no other.
        table_games.free_tables(campaign)
    table_games.fill_tables(campaign)
