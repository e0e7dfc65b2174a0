"""What one player has coming: a table, a night to sit out, and challenges."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from campaign.models import Player
from encounters.ledger.cast import Cast
from encounters.models import Attendance, Challenge, Night, NightTable
from encounters.models.nights import Fixture
from encounters.presenters.night_programme import Guest, ShownTable
from encounters.presenters.nights import next_night

# How many of a player's coming nights are looked through for a game.
NIGHTS_AHEAD = 4


class Meeting(NamedTuple):
    """A table or a challenge, from one player's side."""

    number: int
    own: Guest
    opponent: Guest

    @property
    def card_query(self) -> str:
        return ShownTable(self.number, [self.own, self.opponent], None, "").card_query


class Outing(NamedTuple):
    """A coming night, and the player's part in it."""

    night: Night
    attends: bool = True
    table: Meeting | None = None
    # Why they have no table, once the night is paired.
    sitting_out: str = ""


class OpenChallenge(NamedTuple):
    challenge: Challenge
    meeting: Meeting


class NextGames:
    """A campaign that never had a night or a challenge costs it no query."""

    def __init__(self, cast: Cast, player: Player, masters: Collection[int]) -> None:
        """`masters` are theirs, by primary key. A seat with one of those and no player is theirs too."""
        self.cast = cast
        self.campaign = cast.campaign
        self.player = player
        self.masters = masters

    def __bool__(self) -> bool:
        return bool(self.outings or self._challenges)

    @cached_property
    def outings(self) -> list[Outing]:
        """Their next night with a game to come, after any that they sit out. Failing those, the club's next night."""
        if not self._has_had("night"):
            return []
        coming = Attendance.objects.filter(
            self._theirs(""), night__campaign=self.campaign, night__date__gte=self.campaign.today()
        )
        attendance = list(coming.select_related("night").order_by("night__date", "night")[:NIGHTS_AHEAD])
        if not attendance:
            night = next_night(self.campaign)
            return [Outing(night, attends=False)] if night else []
        nights = [attendee.night_id for attendee in attendance]
        seated = NightTable.objects.filter(self._theirs("a_") | self._theirs("b_"), night__in=nights)
        tables = {table.night_id: table for table in seated}
        outings = []
        for attendee in attendance:
            night, table = attendee.night, tables.get(attendee.night_id)
            # Saves a query when the night's address is asked for.
            night.campaign = self.campaign
            if attendee.sitting_out:
                outings.append(Outing(night, sitting_out=attendee.get_sitting_out_display()))
            elif not table:
                return [*outings, Outing(night)]
            elif not table.entry_id:
                return [*outings, Outing(night, table=self._meeting(table.number, table))]
        return outings

    @property
    def to_answer(self) -> list[OpenChallenge]:
        return [each for each in self._unanswered if each.challenge.b_player_id == self.player.pk]

    @property
    def sent(self) -> list[OpenChallenge]:
        return [each for each in self._unanswered if each.challenge.b_player_id != self.player.pk]

    @property
    def accepted(self) -> list[OpenChallenge]:
        """Leaves out one that is already shown as their table."""
        shown = {(each.night.pk, each.table.number) for each in self.outings if each.table}
        return [
            each
            for each in self._challenges
            if each.challenge.state == Challenge.State.ACCEPTED
            and not ((table := each.challenge.table) and (table.night_id, table.number) in shown)
        ]

    @property
    def _unanswered(self) -> list[OpenChallenge]:
        return [each for each in self._challenges if each.challenge.state == Challenge.State.SENT]

    @cached_property
    def _challenges(self) -> list[OpenChallenge]:
        if not self._has_had("challenge"):
            return []
        answerable = Q(state=Challenge.State.SENT, expires_on__gte=self.campaign.today())
        challenges = self.campaign.challenges.filter(
            self._theirs("a_") | self._theirs("b_"),
            answerable | Q(state=Challenge.State.ACCEPTED),
            entry=None,
        )
        return [
            OpenChallenge(challenge, self._meeting(challenge.number, challenge))
            for challenge in challenges.select_related("table")
        ]

    def _has_had(self, kind: str) -> bool:
        """Nothing is to come in a closed campaign."""
        return kind in self.campaign.version.numbers and not self.campaign.closed_on

    def _theirs(self, side: str) -> Q:
        """Matches their seats. `side` is what the columns' names begin with."""
        unnamed = Q(**{f"{side}player": None, f"{side}master__in": self.masters})
        return Q(**{f"{side}player": self.player}) | unnamed

    def _meeting(self, number: int, fixture: Fixture) -> Meeting:
        own, opponent = sorted(
            fixture.seats,
            key=lambda seat: (seat.player_id != self.player.pk, seat.master_id not in self.masters),
        )
        return Meeting(number, Guest.at(self.cast, own), Guest.at(self.cast, opponent))
