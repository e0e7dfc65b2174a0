"""Whom a player may challenge, and why each would be a good game."""

import datetime as dt
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.db.models import Max
from django.utils.http import urlencode

from campaign.dates import spoken
from campaign.models import Master, Player
from campaign.refusal import counted, listed
from encounters.ledger import order, state
from encounters.ledger.line_up import player_of_each_master
from encounters.ledger.scrubbing import ANONYMOUS
from encounters.presenters.challenges import referee_of
from encounters.presenters.moment import Moment
from encounters.presenters.offers import landless_meeting
from encounters.presenters.standings import standings
from encounters.rules import staking
from encounters.rules.values import SIDES, Cause

# Two whose ranks differ by no more than this are close.
CLOSE_IN_RANK = 2
# Three weekly club nights.
A_LONG_TIME = dt.timedelta(weeks=3)
MOST_LAND_NAMED = 3


class Opponent(NamedTuple):
    master: Master
    player: Player
    # The Master that would be brought against them.
    own_master: Master
    reasons: list[str]
    # Why they cannot be challenged, or empty.
    obstacle: str
    # The form that challenges them.
    address: str
    # What the house rules would make of the game, or empty.
    terms: str = ""


class Opponents:
    """The rest of the club, as one player sees it. Its queries do not grow with the club or its history."""

    def __init__(self, today: Moment, player: Player, master_number: int | None = None) -> None:
        """The player brings the Master with that number, or else their own."""
        self.today, self.cast, self.player = today, today.cast, player
        self.masters = [master for master in self.cast.masters.values() if not master.retired_on]
        self.own_masters = [master for master, its_player in self._line_up if its_player == player]
        asked_for = [master for master in self.masters if master.number == master_number]
        self.master = next(iter(asked_for or self.own_masters), None)

    def all(self) -> list[Opponent]:
        """Those with the most reasons come first. Empty until the player has a Master to bring."""
        if self.master is None:
            return []
        others = [two for two in self._line_up if two[1] != self.player]
        found = [self.opponent(self.master, master, player) for master, player in others]
        return sorted(found, key=lambda each: (-len(each.reasons), each.master.key))

    def opponent(self, own: Master, master: Master, player: Player) -> Opponent:
        refusal = referee_of(self.today).why_not_meet(own.pk, master.pk)
        query = urlencode({"master": own.number, "against": master.number, "player": player.number})
        reasons = list(self._reasons(own, master, player))
        return Opponent(
            master,
            player,
            own,
            reasons or [self._what_there_is_to_win(master)],
            refusal.message if refusal else "",
            f"{self.cast.campaign.url('new-challenge')}?{query}",
            " ".join(self._terms(own, master)),
        )

    @cached_property
    def _line_up(self) -> list[tuple[Master, Player]]:
        """Each Master with their player, usual ones first. Anyone else has the Master that they played last."""
        whose = player_of_each_master(self.cast)
        usual_first = sorted(self.masters, key=lambda master: not master.played_by_id)
        pairs = [
            (master, self.cast.players[whose[master.pk]]) for master in usual_first if master.pk in whose
        ]
        with_a_master = {player.pk for _, player in pairs}
        for player_id, (_, master_id) in self._last_games.items():
            if player_id not in with_a_master and not self.cast.masters[master_id].retired_on:
                pairs.append((self.cast.masters[master_id], self.cast.players[player_id]))
        return [(master, player) for master, player in pairs if not player.name.startswith(ANONYMOUS)]

    @cached_property
    def _last_games(self) -> dict[int, tuple[int, int]]:
        """For each player, the position of their last game and the Master that they played in it."""
        games = state.games(self.cast.campaign).order_by()
        last: dict[int, tuple[int, int]] = {}
        for letter in SIDES:
            rows = games.values_list(f"{letter}_player", f"{letter}_master").annotate(last=Max("position"))
            for player, master, position in rows:
                last[player] = max(last.get(player, (0, 0)), (position, master))
        return last

    @cached_property
    def _last_met(self) -> dict[int, dt.date]:
        """The last day on which this player met each other player."""
        games = state.games(self.cast.campaign).involving(self.player)
        rows = games.values_list("a_player", "b_player").annotate(last=Max("date")).order_by("last")
        return {second if first == self.player.pk else first: date for first, second, date in rows}

    @cached_property
    def _ranks(self) -> dict[Master, int]:
        return {row.master: row.rank for row in standings(self.today)}

    @cached_property
    def _land_lost(self) -> set[int]:
        """The numbers of the territories that were ever captured from the Master whom this player brings."""
        captures = self.cast.campaign.changes.filter(old_holder=self.master, cause=Cause.CAPTURED).order_by()
        return {self.cast.numbers_by_pk[pk] for pk in captures.values_list("territory", flat=True).distinct()}

    def _reasons(self, own: Master, master: Master, player: Player) -> Iterator[str]:
        long_ago = self.cast.campaign.today() - A_LONG_TIME
        board = self.today.board
        if lost := sorted(number for number in self._land_lost if board.holder(number) == master.pk):
            names = [str(self.cast.territories[number]) for number in lost]
            yield f"Holds {listed(names, most=MOST_LAND_NAMED)}, which you lost."
        if player.pk not in self._last_met:
            yield "You have never met."
        elif self._last_met[player.pk] <= long_ago:
            yield f"You last met on {spoken(self._last_met[player.pk])}."
        rank, own_rank = self._ranks[master], self._ranks[own]
        if rank == own_rank:
            yield "Level with you in rank."
        elif abs(rank - own_rank) <= CLOSE_IN_RANK:
            yield f"Close in rank: {counted(abs(rank - own_rank), 'place')} {'above' if rank < own_rank else 'below'} you."
        elif rank == 1:
            yield "Leads the campaign."
        if self.today.rules.borders and staking.front(board, self.cast.neighbours, own.pk, master.pk):
            yield "Shares a border with you."
        if meeting := landless_meeting(self.today, own, master):
            yield meeting
        elif board.is_landless(master.pk):
            yield "Is landless, and needs a game to get back on the map."
        if player.pk in self._last_games:
            if (last_played := order.date_at(self._last_games[player.pk][0])) <= long_ago:
                yield f"Has not played since {spoken(last_played)}."
        elif self._last_games:
            yield "Has not played yet."

    def _terms(self, own: Master, master: Master) -> Iterator[str]:
        """What the house rules would make of the game."""
        board, rules = self.today.board, self.today.rules
        if self._is_at_last_stand(master):
            yield "Would make a last stand, so their land cannot be captured."
        for who, first, second in (("You", own, master), ("They", master, own)):
            if extra := staking.extra_soulstones(board, rules, first.pk, second.pk):
                yield f"{who} would get {counted(extra, 'extra soulstone')}."

    def _is_at_last_stand(self, master: Master) -> bool:
        board, rules = self.today.board, self.today.rules
        land = board.land_of(master.pk) if rules.last_stand else []
        return any(staking.is_last_stand(board, rules, master.pk, number) for number in land)

    def _what_there_is_to_win(self, master: Master) -> str:
        if self._is_at_last_stand(master):
            return "Holds 1 territory."
        return f"Holds {counted(self.today.board.held[master.pk], 'territory', 'territories')} to play for."
