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

    entry: Entry
    # "won", "drew" or "lost".
    verb: str
    # Their own VP come first.
    score: Score
    opponent: Master | Player

    @property
    def letter(self) -> str:
        return self.verb[0].upper()

    def __str__(self) -> str:
        how = f"by concession at {self.score}" if self.entry.conceded else self.score
        return f"{self.verb.capitalize()} {how} against {self.opponent}, in {self.entry}"


class HeadToHead(NamedTuple):
    opponent: Master | Player
    totals: Totals


class _Meeting(NamedTuple):
    """What one game adds to their totals against an opponent, who is given by primary key."""

    position: int
    opponent: int
    totals: Totals


class TrackRecord:
    """Each part takes two queries. A game that a player played against themselves is in neither."""

    def __init__(self, cast: Cast, subject: Master | Player) -> None:
        self.cast, self.subject = cast, subject
        self.role = "master" if isinstance(subject, Master) else "player"

    @cached_property
    def form(self) -> list[Result]:
        """The latest comes first."""
        results = [
            self._result(entry, letter)
            for letter in OTHER_SIDE
            for entry in self._games_as(letter).reverse()[:GAMES_OF_FORM]
        ]
        return sorted(results, key=lambda result: -result.entry.position)[:GAMES_OF_FORM]

    @cached_property
    def head_to_head(self) -> list[HeadToHead]:
        """The most often met comes first."""
        against = defaultdict[int, Totals](Totals)
        for meeting in self._meetings[:GAMES_OF_HEAD_TO_HEAD]:
            against[meeting.opponent] = against[meeting.opponent].plus(meeting.totals)
        rows = [HeadToHead(self._opponent(pk), totals) for pk, totals in against.items()]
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
            rows = games.values_list("position", f"{other}_{self.role}", "a_vp", "b_vp", "conceded")
            meetings += [
                _Meeting(position, opponent, totals_of_side(letter, *result))
                for position, opponent, *result in rows
            ]
        return sorted(meetings, reverse=True)

    def _games_as(self, letter: str) -> QuerySet[Entry]:
        """Asking for one side at a time, and not naming the campaign, lets the database use that side's index."""
        own = Entry.objects.live().filter(**{f"{letter}_{self.role}": self.subject})
        return own.exclude(**{f"{OTHER_SIDE[letter]}_{self.role}": self.subject})

    def _result(self, entry: Entry, letter: str) -> Result:
        # Saves a query when the entry's address is asked for.
        entry.campaign = self.cast.campaign
        own, other = (entry.a, entry.b) if letter == "a" else (entry.b, entry.a)
        verb = {letter: "won", "draw": "drew"}.get(entry.outcome, "lost")
        opponent = self._opponent(other.master_id if self.role == "master" else other.player_id)
        return Result(entry, verb, Score(own.vp, other.vp), opponent)

    def _opponent(self, pk: int) -> Master | Player:
        return self.cast.masters[pk] if self.role == "master" else self.cast.players[pk]
