"""What one player has coming: a table, a night to sit out, and challenges."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from campaign.models import Player
from encounters.models import Attendance, Night, NightTable
from encounters.presenters.challenges import OwnChallenge, live_challenges
from encounters.presenters.moment import Moment
from encounters.presenters.night_programme import Guest, ShownTable

# How many of a player's coming nights are looked through for a game.
NIGHTS_AHEAD = 4


class OwnTable(NamedTuple):
    """A table, from one player's side."""

    number: int
    me: Guest
    opponent: Guest

    @property
    def card_query(self) -> str:
        return ShownTable(self.number, [self.me, self.opponent], None, "").card_query


class Outing(NamedTuple):
    """A coming night, and the player's part in it."""

    night: Night
    attends: bool = True
    table: OwnTable | None = None
    # The challenge that the table is for, if only its score is left to report.
    challenge: OwnChallenge | None = None
    # Why they have no table, once the night is paired.
    sitting_out: str = ""


class NextGames:
    """A campaign that never had a night or a challenge costs it no query."""

    def __init__(
        self, today: Moment, player: Player, masters: Collection[int], with_challenges: bool = True
    ) -> None:
        """`masters` are theirs, by primary key. A seat with one of those and no player is theirs too."""
        self.today = today
        self.campaign = today.cast.campaign
        self.player = player
        self.masters = masters
        self.with_challenges = with_challenges

    def __bool__(self) -> bool:
        return bool(self.outings or self._challenges)

    @property
    def to_answer(self) -> list[OwnChallenge]:
        return [each for each in self._challenges if each.is_to_answer]

    @property
    def other_challenges(self) -> list[OwnChallenge]:
        """Those that they sent or accepted, but for one that is shown as their table."""
        at_a_table = [outing.challenge for outing in self.outings]
        return [each for each in self._challenges if not each.is_to_answer and each not in at_a_table]

    @cached_property
    def outings(self) -> list[Outing]:
        """Their next night with a game to come, after any that they sit out. Failing those, the club's next night."""
        if self.campaign.closed_on or "night" not in self.campaign.version.numbers:
            return []
        attendance = self._coming_attendance()
        nights = [attendee.night_id for attendee in attendance]
        tables = list(NightTable.objects.filter(self._theirs("a_") | self._theirs("b_"), night__in=nights))
        outings: list[Outing] = []
        for attendee in attendance:
            own = [table for table in tables if table.night_id == attendee.night_id]
            if to_play := [table for table in own if not table.entry_id]:
                return [*outings, self._at_table(attendee.night, to_play[0])]
            if attendee.sitting_out:
                outings.append(Outing(attendee.night, sitting_out=attendee.get_sitting_out_display()))
            elif not own:
                return [*outings, Outing(attendee.night)]
        if outings:
            return outings
        others = self.campaign.nights.filter(date__gte=self.campaign.today()).exclude(pk__in=nights)
        return [Outing(night, attends=False) for night in others[:1]]

    def _coming_attendance(self) -> list[Attendance]:
        coming = Attendance.objects.filter(
            self._theirs(""), night__campaign=self.campaign, night__date__gte=self.campaign.today()
        )
        attendance = list(coming.select_related("night").order_by("night__date", "night")[:NIGHTS_AHEAD])
        for attendee in attendance:
            # Saves a query when the night's address is asked for.
            attendee.night.campaign = self.campaign
        return attendance

    def _at_table(self, night: Night, table: NightTable) -> Outing:
        seats = sorted(
            table.seats,
            key=lambda seat: (seat.player_id != self.player.pk, seat.master_id not in self.masters),
        )
        me, opponent = (Guest.at(self.today.cast, seat) for seat in seats)
        me, opponent = me.facing(self.today, opponent), opponent.facing(self.today, me)
        ready = (
            each for each in self._challenges if each.challenge.is_ready and each.challenge.table == table
        )
        return Outing(night, table=OwnTable(table.number, me, opponent), challenge=next(ready, None))

    @cached_property
    def _challenges(self) -> list[OwnChallenge]:
        return live_challenges(self.today, self.player.pk) if self.with_challenges else []

    def _theirs(self, side: str) -> Q:
        """Matches their seats. `side` is what the columns' names begin with."""
        unnamed = Q(**{f"{side}player": None, f"{side}master__in": self.masters})
        return Q(**{f"{side}player": self.player}) | unnamed
