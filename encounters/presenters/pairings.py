"""Who plays whom on club night.

A seating is a list of seats in order, two to a game. Whoever sits out has an empty seat, None, opposite.
"""

import datetime as dt
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from campaign.models import Master
from campaign.refusal import counted
from encounters.presenters.moment import Moment
from encounters.presenters.offers import Offer, landless_meeting
from encounters.presenters.standings import standings
from encounters.rules.pairing import Entrant, pair, under_rules
from encounters.rules.staking import landless_may_meet, spare_prizes

# How many of the latest days of play count as recent.
RECENT_NIGHTS = 4

Seating = list[Master | None]


class Pairing(NamedTuple):
    first: Master
    # None if the first sits out.
    second: Master | None = None
    # Both are landless, and the rules do not let them meet.
    both_landless: bool = False
    # What two landless Masters who may meet would play for.
    note: str = ""
    # Who is the underdog, and by how much. Empty if neither is.
    underdog: str = ""

    @property
    def masters(self) -> list[Master]:
        return [self.first, self.second] if self.second else [self.first]


class RecentPlay(NamedTuple):
    """Of Masters, or else of players. Either is given by their primary key."""

    # For each two who have met: how many nights before the latest one they last did.
    nights_since_meeting: dict[frozenset[int], int]
    games_played: Counter[int]


def suggest(moment: Moment, present: list[Master]) -> Seating:
    """Seats like against like, avoiding recent rematches and any game that the rules do not allow."""
    strength = strengths(moment)
    recent = recent_play(moment, "master")
    entrants = [
        Entrant(
            master.pk,
            strength[master.pk],
            moment.board.is_landless(master.pk),
            recent.games_played[master.pk],
        )
        for master in present
    ]
    if sum(entrant.landless for entrant in entrants) > 1:
        entrants = under_rules(entrants, moment.rules, spare_prizes(moment.board, moment.rules))
    pairs, sitting_out = pair(entrants, recent.nights_since_meeting)
    masters = moment.cast.masters
    seats: Seating = []
    for first, second in pairs:
        seats += [masters[first], masters[second]]
    for alone in sitting_out:
        seats += [masters[alone], None]
    return seats


def strengths(moment: Moment) -> dict[int, float]:
    """Each Master's place in the standings, from 0 for the last to nearly 1 for the first."""
    rows = standings(moment)
    return {row.master.pk: 1 - row.rank / len(rows) for row in rows}


def recent_play(moment: Moment, by: str) -> RecentPlay:
    """`by` is "master" or "player"."""
    latest_first = moment.so_far(moment.cast.campaign.entries.games().live()).reverse()
    # Enough for every Master to have played twice on each recent night.
    most_games = RECENT_NIGHTS * len(moment.cast.masters)
    recent = RecentPlay({}, Counter())
    nights_ago: dict[dt.date, int] = {}
    for date, first, second in latest_first.values_list("date", f"a_{by}", f"b_{by}")[:most_games]:
        ago = nights_ago.setdefault(date, len(nights_ago))
        if ago < RECENT_NIGHTS and first and second:
            recent.nights_since_meeting.setdefault(frozenset((first, second)), ago)
            recent.games_played.update((first, second))
    return recent


def swapped(seats: Seating, masters: list[Master | None]) -> Seating:
    """The seating with these Masters in each other's seats. Unless they are two and both seated, it is unchanged."""
    seats = list(seats)
    if len(masters) == 2 and all(master in seats for master in masters):
        first, second = map(seats.index, masters)
        seats[first], seats[second] = seats[second], seats[first]
    return seats


def pairings_of(moment: Moment, seats: Seating) -> list[Pairing]:
    found = []
    for first, second in zip_longest(seats[::2], seats[1::2]):
        if first and second:
            both_landless = moment.board.is_landless(first.pk) and moment.board.is_landless(second.pk)
            is_barred = both_landless and not landless_may_meet(moment.board, moment.rules)
            note, underdog = landless_meeting(moment, first, second), _underdog(moment, first, second)
            found.append(Pairing(first, second, is_barred, note, underdog))
        elif alone := first or second:
            found.append(Pairing(alone))
    return found


def _underdog(moment: Moment, first: Master, second: Master) -> str:
    for master, opponent in ((first, second), (second, first)):
        if extra := Offer.at(moment, master, opponent).extra_soulstones:
            return f"{master} is the underdog, with {counted(extra, 'extra soulstone')}."
    return ""
