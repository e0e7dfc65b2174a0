"""What the form for a club night starts from: last time's day, size and people, and who else could come."""

import datetime as dt
from functools import cached_property
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from campaign import names
from campaign.models import Campaign, Master, Player
from encounters.ledger import order, state
from encounters.ledger.cast import Cast
from encounters.ledger.line_up import player_of_each_master
from encounters.ledger.scrubbing import ANONYMOUS
from encounters.ledger.seating import MOST_PRESENT
from encounters.models import Attendance, Entry, Night
from encounters.models.nights import LATEST, Seat
from encounters.rules.values import SIDES

WEEK = dt.timedelta(weeks=1)


class Candidate(NamedTuple):
    """Someone who could come, with the Masters that they might bring. The likeliest is first."""

    player: Player | None
    masters: list[Master]

    @property
    def person(self) -> Player | Master:
        return self.player or self.masters[0]


def last_night(campaign: Campaign) -> Night | None:
    """The latest that is planned. Until a season has one, it is the season before's."""
    return campaign.nights.last() or Night.objects.filter(campaign=campaign.previous_id or 0).last()


def suggested_date(campaign: Campaign, last: Night | None) -> dt.date:
    """A week after the last night, or as many weeks as it takes not to be in the past."""
    today = campaign.today()
    if last is None:
        return today
    weeks = max(1, -((last.date - today).days // 7))
    return min(last.date + weeks * WEEK, LATEST)


def suggested_size(campaign: Campaign, last: Night | None) -> int | None:
    return last.soulstones if last else state.games(campaign).values_list("soulstones", flat=True).last()


class GuestList:
    """Who could come to a night, and who came last time."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.active = {pk: master for pk, master in cast.masters.items() if not master.retired_on}
        self.players = {
            pk: player for pk, player in cast.players.items() if not player.name.startswith(ANONYMOUS)
        }

    @cached_property
    def owners(self) -> dict[int, int]:
        """The player of each Master who has one that could come."""
        found = player_of_each_master(self.cast)
        return {master: player for master, player in found.items() if player in self.players}

    def from_last_time(self) -> list[Seat]:
        """Who was at the last night. Before the first, those who played on the last day of games, or else everyone."""
        seats = self._at_last_night() or self._on_last_day() or self._at_last_seasons_night()
        if not seats:
            seats = [Seat(master, self.owners.get(master)) for master in self.active]
        found: dict[tuple[str, int], Seat] = {}
        for seat in self.named(seats):
            if seat.player_id and seat.player_id not in self.players:
                continue
            # Someone whose Master has retired brings another of theirs, if they have one.
            own = (master for master in self.active if self.owners.get(master, 0) == seat.player_id)
            master = seat.master_id if seat.master_id in self.active else next(own, None)
            if master:
                found.setdefault(seat.person, Seat(master, seat.player_id))
        return list(found.values())[:MOST_PRESENT]

    def named(self, seats: list[Seat]) -> list[Seat]:
        """The same people, with a player for each Master who has since been given one that is not among them."""
        taken = {seat.player_id for seat in seats}
        found = []
        for seat in seats:
            owner = self.owners.get(seat.master_id)
            is_named = not seat.player_id and owner and owner not in taken
            found.append(Seat(seat.master_id, owner) if is_named else seat)
            taken.add(found[-1].player_id)
        return found

    def candidates(self, here: list[Seat]) -> list[Candidate]:
        """By name: those who are `here`, each player who has a Master or has played one, and nobody's Masters."""
        own = [Seat(master, self.owners.get(master)) for master in self.active]
        brought = {seat.master_id for seat in here}
        seats = [*here, *(seat for seat in own if seat.player_id or seat.master_id not in brought)]
        seats += self._last_played(self.players.keys() - {seat.player_id for seat in seats})
        found: dict[tuple[str, int], Candidate] = {}
        for seat in seats:
            candidate = found.setdefault(seat.person, Candidate(self.cast.players.get(seat.player_id), []))
            if (master := self.cast.masters[seat.master_id]) not in candidate.masters:
                candidate.masters.append(master)
        return sorted(found.values(), key=lambda candidate: names.sort_key(candidate.person.name))

    def _at_last_night(self) -> list[Seat]:
        return [attendee.seat for attendee in _last_attendance(self.cast.campaign.pk)]

    def _on_last_day(self) -> list[Seat]:
        campaign = self.cast.campaign
        last = state.games(campaign).last()
        games = order.on_day(campaign, last.date).games().live().reverse()[:MOST_PRESENT] if last else []
        return [Seat(side.master_id, side.player_id) for game in games for side in game.sides]

    def _at_last_seasons_night(self) -> list[Seat]:
        """A season's people are copies of the last one's, so they are found by name."""
        masters = {master.key: pk for pk, master in self.active.items()}
        players = {player.key: pk for pk, player in self.players.items()}
        return [
            Seat(masters[attendee.master.key], players.get(attendee.player.key) if attendee.player else None)
            for attendee in _last_attendance(self.cast.campaign.previous_id or 0)
            if attendee.master.key in masters
        ]

    def _last_played(self, players: set[int]) -> list[Seat]:
        """These players, each with the Master that they last played, unless that one has retired."""
        found: dict[int, tuple[int, int]] = {}
        for letter in SIDES if players else ():
            games = Entry.objects.live().filter(**{f"{letter}_player": OuterRef("pk")}).reverse()
            last_games = Player.objects.filter(pk__in=players).annotate(game=Subquery(games.values("pk")[:1]))
            rows = Entry.objects.filter(pk__in=last_games.values("game")).order_by()
            for player, place, master in rows.values_list(f"{letter}_player", "position", f"{letter}_master"):
                found[player] = max(found.get(player, (0, 0)), (place, master))
        return [Seat(master, player) for player, (_, master) in found.items() if master in self.active]


def _last_attendance(campaign_id: int) -> list[Attendance]:
    """Of the campaign's latest night that anyone is at."""
    everyone = Attendance.objects.filter(night__campaign=campaign_id)
    latest = everyone.order_by("-night__date", "-night").values("night")[:1]
    return list(Attendance.objects.filter(night__in=latest).select_related("master", "player"))
