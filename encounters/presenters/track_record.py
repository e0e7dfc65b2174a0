"""A Master's or a player's form, and how they have fared against each opponent."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from campaign import names
from campaign.models import Master, Player
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.sentence import Score
from encounters.rules.control import Totals, totals_of_side

GAMES_OF_FORM = 5
# More than a club's season has. Without a limit, the page would slow as the ledger grew.
GAMES_OF_HEAD_TO_HEAD = 250
OPPONENTS_AT_FIRST = 6
OTHER_SIDE = {"a": "b", "b": "a"}


class Result(NamedTuple):
    """One game, from one side of the table."""

    number: int
    address: str
    # "won", "drew" or "lost".
    verb: str
    # Their own VP come first.
    score: Score
    opponent: Master | Player
    was_conceded: bool

    @property
    def letter(self) -> str:
        return self.verb[0].upper()

    def __str__(self) -> str:
        how = f"by concession at {self.score}" if self.was_conceded else self.score
        return f"{self.verb.capitalize()} {how} against {self.opponent}, in game {self.number}"


class HeadToHead(NamedTuple):
    opponent: Master | Player
    totals: Totals


class _Meeting(NamedTuple):
    """One game as it is read. `opponent` is a primary key, and `letter` is the subject's own side."""

    position: int
    number: int
    opponent: int
    a_vp: int
    b_vp: int
    conceded: str
    letter: str

    @property
    def totals(self) -> Totals:
        return totals_of_side(self.letter, self.a_vp, self.b_vp, self.conceded)


class TrackRecord:
    """Both parts come from the same two queries. A game that a player played against themselves is in neither."""

    def __init__(self, cast: Cast, subject: Master | Player) -> None:
        self.cast, self.subject = cast, subject
        self.role = "master" if isinstance(subject, Master) else "player"

    @cached_property
    def form(self) -> list[Result]:
        """The latest comes first."""
        return [self._result(meeting) for meeting in self._meetings[:GAMES_OF_FORM]]

    @cached_property
    def head_to_head(self) -> list[HeadToHead]:
        """The most often met comes first."""
        against = defaultdict[int, list[Totals]](list)
        for meeting in self._meetings[:GAMES_OF_HEAD_TO_HEAD]:
            against[meeting.opponent].append(meeting.totals)
        rows = [
            HeadToHead(self._opponent(pk), Totals(*map(sum, zip(*games, strict=True))))
            for pk, games in against.items()
        ]
        return sorted(rows, key=lambda row: (-row.totals.played, names.sort_key(row.opponent.name)))

    @property
    def cut_short_at(self) -> int | None:
        """How many games the head-to-head records count, if they leave earlier ones out."""
        return GAMES_OF_HEAD_TO_HEAD if len(self._meetings) > GAMES_OF_HEAD_TO_HEAD else None

    @property
    def usual_opponents(self) -> list[HeadToHead]:
        return self.head_to_head[:OPPONENTS_AT_FIRST]

    @property
    def other_opponents(self) -> list[HeadToHead]:
        return self.head_to_head[OPPONENTS_AT_FIRST:]

    @cached_property
    def _meetings(self) -> list[_Meeting]:
        """The latest first. There are more than are counted only if they have played more."""
        meetings = []
        for letter, other in OTHER_SIDE.items():
            games = self._games_as(letter).reverse()[: GAMES_OF_HEAD_TO_HEAD + 1]
            rows = games.values_list("position", "number", f"{other}_{self.role}", "a_vp", "b_vp", "conceded")
            meetings += [_Meeting._make((*row, letter)) for row in rows]
        return sorted(meetings, reverse=True)

    def _games_as(self, letter: str) -> QuerySet[Entry]:
        """Asking for one side at a time, and not naming the campaign, lets the database use that side's index."""
        own = Entry.objects.live().filter(**{f"{letter}_{self.role}": self.subject})
        return own.exclude(**{f"{OTHER_SIDE[letter]}_{self.role}": self.subject})

    def _result(self, meeting: _Meeting) -> Result:
        totals = meeting.totals
        return Result(
            number=meeting.number,
            address=self.cast.campaign.url("encounter", meeting.number),
            verb="won" if totals.won else "drew" if totals.drawn else "lost",
            score=Score(totals.vp_for, totals.vp_against),
            opponent=self._opponent(meeting.opponent),
            was_conceded=bool(meeting.conceded),
        )

    def _opponent(self, pk: int) -> Master | Player:
        return self.cast.masters[pk] if self.role == "master" else self.cast.players[pk]
