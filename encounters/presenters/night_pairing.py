"""Suggesting tables for the people at a stored club night."""

from itertools import combinations
from typing import NamedTuple

from encounters.ledger.seating import Seating, position_of
from encounters.models import Attendance, NightTable
from encounters.presenters.moment import Moment
from encounters.presenters.pairings import recent_play, strengths
from encounters.rules.pairing import Entrant, pair, under_rules

# How many of the latest byes, and of the tables still to be played on earlier nights, are remembered.
REMEMBERED = 256


class Suggestion(NamedTuple):
    pairs: list[tuple[Attendance, Attendance]]
    # Each with the reason, which is one of `Attendance.SittingOut`.
    sitting_out: list[tuple[Attendance, str]]


def suggest_tables(seating: Seating, attendees: list[Attendance]) -> Suggestion:
    """Pairs these, who have no table. Whoever has gone longest without sitting out is the first to do so."""
    free = {attendee.pk: attendee for attendee in attendees}
    moment = Moment(seating.cast, position_of(seating.cast, seating.night.date))
    strength, recent, turns = strengths(moment), recent_play(moment, "player"), _turns_sat_out(seating)
    as_usual = [
        Entrant(
            pk,
            strength[attendee.master_id],
            seating.replay.board.is_landless(attendee.master_id),
            recent.games_played[attendee.player_id or 0],
            brings=attendee.master_id,
            sat_out=turns[pk],
        )
        for pk, attendee in free.items()
    ]
    entrants = {
        each.master: each
        for each in under_rules(as_usual, seating.replay.rules, seating.spare_prizes(seating.replay))
    }
    arranged = _arranged_before(seating)
    met = {}
    for first, second in combinations(free.values(), 2):
        players = frozenset((first.player_id or 0, second.player_id or 0))
        if frozenset((first.seat.person, second.seat.person)) in arranged:
            met[frozenset((first.pk, second.pk))] = 0
        elif players in recent.nights_since_meeting:
            met[frozenset((first.pk, second.pk))] = recent.nights_since_meeting[players]
    pairs, left = pair(list(entrants.values()), met)
    return Suggestion(
        [(free[first], free[second]) for first, second in pairs],
        [(free[pk], _reason(seating, entrants[pk], len(left))) for pk in left],
    )


def _reason(seating: Seating, entrant: Entrant, sitting_out: int) -> str:
    if sitting_out > 1 and entrant.landless:
        allows_prizes = seating.replay.rules.allows_prizes
        return Attendance.SittingOut.NO_PRIZE if allows_prizes else Attendance.SittingOut.LANDLESS
    if sitting_out > 1:
        return Attendance.SittingOut.SAME_MASTER
    is_odd = len(seating.attendance) % 2
    return Attendance.SittingOut.ODD_NUMBER if is_odd else Attendance.SittingOut.NO_OPPONENT


def _turns_sat_out(seating: Seating) -> dict[int, int]:
    """`Entrant.sat_out` for each who is free. Waiting tonight counts for less than sitting out a whole night."""
    night = seating.night
    byes = Attendance.objects.filter(night__campaign=night.campaign_id, night__date__lte=night.date)
    latest_first = byes.exclude(night=night).exclude(sitting_out="").order_by("-night__date", "-night")
    rows = list(latest_first.values_list("night", "master", "player")[:REMEMBERED])
    nights = list(dict.fromkeys(night_id for night_id, _, _ in rows))
    turns = {}
    for attendee in seating.free:
        theirs = (
            night_id
            for night_id, master_id, player_id in rows
            # They may have sat out before anyone knew who played their Master.
            if (player_id == attendee.player_id if player_id else master_id == attendee.master_id)
        )
        last = next(theirs, None)
        turns[attendee.pk] = (2 * (len(nights) - nights.index(last)) if last else 0) + bool(
            attendee.sitting_out
        )
    return turns


def _arranged_before(seating: Seating) -> set[frozenset[tuple[str, int]]]:
    """The people who are to meet between today and this night, so that nights planned together differ."""
    campaign = seating.cast.campaign
    between = (campaign.today(), seating.night.date)
    tables = NightTable.objects.filter(night__campaign=campaign, night__date__range=between, entry=None)
    latest_first = tables.order_by("-night__date")[:REMEMBERED]
    return {frozenset(seat.person for seat in table.seats) for table in latest_first}
