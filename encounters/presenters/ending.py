"""How a campaign ended, or would if it were closed today: its champion, final table, honours and awards."""

from functools import cached_property
from typing import NamedTuple

from campaign.models import Player
from campaign.refusal import counted
from campaign.templatetags.campaign_tags import percent
from encounters.ledger.line_up import player_of_each_master
from encounters.models import Award
from encounters.presenters.honours import MOST_SHARING, Honour, honours
from encounters.presenters.moment import Moment
from encounters.presenters.paints import tints_of
from encounters.presenters.sentence import Sentence
from encounters.presenters.standings import Standing, standings
from territories.maps.draw import Tint

# Until it is closed, a campaign's honours are worked out on each reading. Past this many games that would be slow.
MOST_GAMES_TO_READ = 1_000


class Finisher(NamedTuple):
    """A Master's row of the final table, with whose Master they are."""

    standing: Standing
    player: Player | None
    # As on the map.
    tint: Tint


class Ending:
    """What `ending/_champion.html`, `_final_table.html` and `_honours.html` take as `ending`. They need `ending.css`.

    Nothing in it changes with the date.
    """

    def __init__(self, today: Moment, rows: list[Standing] | None = None) -> None:
        """Giving today's standings as `rows` saves working them out again."""
        self.today, self.cast, self.campaign = today, today.cast, today.cast.campaign
        self._rows = standings(today) if rows is None else rows

    @property
    def is_over(self) -> bool:
        return bool(self.campaign.closed_on or self.today.victor)

    @cached_property
    def games(self) -> int:
        return sum(row.played for row in self._rows) // 2

    @cached_property
    def table(self) -> list[Finisher]:
        """Every Master who played or holds land."""
        players = player_of_each_master(self.cast)
        tints = tints_of(self.today, "master")
        return [
            Finisher(row, self.cast.players.get(players.get(row.master.pk)), tints[row.master.pk])
            for row in self._rows
            if row.played or row.held
        ]

    @cached_property
    def champions(self) -> list[Finisher]:
        """The top of the table, retired or not. Nobody if no game was played, or if many are level."""
        if not (self.games or self.today.victor):
            return []
        return self._first if len(self._first) <= MOST_SHARING else []

    @property
    def title(self) -> str:
        if not self.champions:
            return "No champion" if self.is_over else "No leader yet"
        if len(self.champions) > 1:
            return "Joint champions" if self.is_over else "Joint leaders"
        return "Champion" if self.is_over else "Leading so far"

    @property
    def verdict(self) -> Sentence:
        """How first place was decided, or why it was not."""
        if victor := self.today.victor:
            share = percent(self.champions[0].standing.control)
            return Sentence("{} has won the campaign, with {} of the map.", victor, share)
        if not self.games:
            return Sentence("No game was played." if self.is_over else "No game has been played yet.")
        if len(self._first) > 1:
            return Sentence("{} Masters are level on land, wins and VP difference.", len(self._first))
        first, second = self.table[0].standing, self.table[1].standing
        return Sentence("Ahead of {} {}.", self._runners_up(second.rank), _margin(first, second))

    @cached_property
    def honours(self) -> list[Honour]:
        """None until a game is played: the opening position is no feat."""
        return honours(self.today, from_totals_only=self.has_honours_to_come) if self.games else []

    @property
    def has_honours_to_come(self) -> bool:
        """Whether those that take a reading of the whole ledger wait for the campaign to be closed."""
        return not self.campaign.closed_on and self.games > MOST_GAMES_TO_READ

    @cached_property
    def awards(self) -> list[Award]:
        """Those that have been given to someone."""
        if "award" not in self.campaign.version.numbers:
            return []
        awards = list(self.campaign.awards.all())
        for award in awards:
            # The cast's own rows know their campaign, so their links cost no query.
            award.player = self.cast.players.get(award.player_id)
            award.master = self.cast.masters.get(award.master_id)
        return [award for award in awards if award.is_given]

    @cached_property
    def _first(self) -> list[Finisher]:
        return [row for row in self.table if row.standing.rank == self.table[0].standing.rank]

    def _runners_up(self, rank: int) -> Sentence:
        return Sentence.listing([row.standing.master for row in self.table if row.standing.rank == rank], 3)


def _margin(first: Standing, second: Standing) -> str:
    """The first of the ranking's tests that tells them apart."""
    if lead := first.counted - second.counted:
        return f"by {counted(lead, 'territory', 'territories')}"
    if first.held != second.held:
        return "on salted land"
    return "on wins" if first.won != second.won else "on VP difference"
