"""What an organiser should look to next."""

import datetime as dt
from functools import cached_property

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from campaign.models import Master, Player
from encounters.ledger import order, state
from encounters.ledger.line_up import player_of_each_master
from encounters.models import Night
from encounters.presenters.moment import Moment
from encounters.presenters.offers import prizes_are_open
from encounters.presenters.sentence import Sentence

NIGHTS_MISSED = 3
# How long a night's missing results are asked for.
RESULTS_AWAITED = dt.timedelta(days=6)


class Agenda:
    def __init__(self, today: Moment) -> None:
        self.today = today
        self.cast = today.cast
        self.campaign = today.cast.campaign

    @property
    def is_set_up(self) -> bool:
        """Whether anyone holds land. Until then no game can be played."""
        return any(holding.holder for holding in self.today.board.holdings.values())

    @cached_property
    def next_night(self) -> Night | None:
        """Tonight, or else the soonest to come."""
        return self._nights().filter(date__gte=self.campaign.today()).first()

    @cached_property
    def unfinished_night(self) -> Night | None:
        """The latest of the past few days' nights that still lacks a result."""
        today = self.campaign.today()
        lately = self._nights().filter(date__lt=today, date__gte=today - RESULTS_AWAITED)
        return lately.filter(Q(to_play__gt=0)).last()

    def _nights(self) -> QuerySet[Night]:
        nights = self.campaign.nights.order_by("date", "number")
        return nights.annotate(
            table_count=Count("tables"), to_play=Count("tables", filter=Q(tables__entry=None))
        )

    @property
    def absent(self) -> list[Player]:
        """Those who have a Master in play, and whose last game was before the third night back."""
        return [player for player, has_played in self._without_a_recent_game.items() if has_played]

    @property
    def yet_to_play(self) -> list[Player]:
        """They are kept apart from the absent, as they may have only just joined."""
        return [player for player, has_played in self._without_a_recent_game.items() if not has_played]

    @cached_property
    def landless(self) -> list[Master]:
        """Those that somebody plays come first."""
        board = self.today.board
        masters = (each for each in self.cast.masters.values() if not each.retired_on)
        landless = (master for master in masters if board.is_landless(master.pk))
        return sorted(landless, key=lambda master: master.pk not in self._players)

    @property
    def absent_in_words(self) -> Sentence:
        return Sentence.listing(self.absent, most=len(self.absent))

    @property
    def yet_to_play_in_words(self) -> Sentence:
        return Sentence.listing(self.yet_to_play)

    @property
    def landless_in_words(self) -> Sentence:
        return Sentence.listing(self.landless)

    @property
    def landless_advice(self) -> str:
        """What the house rules give the landless to play for. Empty if that is nothing."""
        if not self.landless:
            return ""
        if prizes_are_open(self.today, self.landless[0]):
            return "They can play anyone for a prize."
        if len(self.landless) > 1 and self.today.rules.friendlies:
            return "They can meet in friendlies, but win land only from those who hold some."
        return ""

    @cached_property
    def _players(self) -> dict[int, int]:
        """The player of each Master who has not retired, both by primary key."""
        line_up = player_of_each_master(self.cast).items()
        return {master: player for master, player in line_up if not self.cast.masters[master].retired_on}

    @cached_property
    def _without_a_recent_game(self) -> dict[Player, bool]:
        """Each with whether they have ever played. It is empty until there have been three nights."""
        if not (since := self._third_night_back()):
            return {}
        games = state.games(self.campaign).order_by()
        recent = games.filter(position__gte=order.day_start(since)).values_list("a_player", "b_player")
        missing = set(self._players.values()) - {pk for pair in recent.distinct() for pk in pair}
        theirs = games.filter(Q(a_player=OuterRef("pk")) | Q(b_player=OuterRef("pk")))
        players = self.campaign.players.filter(pk__in=missing).annotate(has_played=Exists(theirs))
        return {player: player.has_played for player in players}

    def _third_night_back(self) -> dt.date | None:
        """Tonight is not counted, as it is not over. Until three nights are stored, a day with a game counts as one."""
        today = self.campaign.today()
        past = self.campaign.nights.filter(date__lt=today).order_by("-date")
        dates = set(past.values_list("date", flat=True).distinct()[:NIGHTS_MISSED])
        if len(dates) < NIGHTS_MISSED:
            dates.update(self._days_played_before(today))
        return sorted(dates)[-NIGHTS_MISSED] if len(dates) >= NIGHTS_MISSED else None

    def _days_played_before(self, day: dt.date) -> list[dt.date]:
        """The latest few, each found by the ledger's index."""
        days: list[dt.date] = []
        dates = state.games(self.campaign).values_list("date", flat=True)
        for _ in range(NIGHTS_MISSED):
            if not (found := dates.filter(position__lt=order.day_start(days[-1] if days else day)).last()):
                break
            days.append(found)
        return days
