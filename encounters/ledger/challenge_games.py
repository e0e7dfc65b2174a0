"""Which game settled which challenge. Only this module sets or clears a challenge's `entry`.

A game settles an accepted challenge if it counts, is between its two players, was recorded after it was accepted,
and was not played before the day that it was sent. Once one of its Masters has retired, only a game of that Master's
can settle it.
"""

from collections.abc import Iterable

from campaign.models import Campaign
from encounters.ledger import order, state
from encounters.models import Challenge, Entry, WaitingGame
from encounters.models.entries import GameValues


def could_settle(game: GameValues, challenge: Challenge) -> bool:
    return {game.a_player_id, game.b_player_id} == challenge.player_ids and game.date >= challenge.sent_on


def report_of(challenge: Challenge, waiting_games: Iterable[WaitingGame]) -> WaitingGame | None:
    """The waiting game that would settle it, once recorded."""
    return next((game for game in waiting_games if could_settle(game, challenge)), None)


def reopen(campaign: Campaign) -> list[Challenge]:
    """Reopens each challenge whose game has been voided, or amended into some other game. Returns those."""
    reopened = []
    for challenge in campaign.challenges.exclude(entry=None).select_related("entry"):
        if challenge.entry and (challenge.entry.void or not could_settle(challenge.entry, challenge)):
            challenge.entry = None
            challenge.save()
            reopened.append(challenge)
    return reopened


def settle(campaign: Campaign) -> list[Challenge]:
    """Gives each accepted challenge its game, if that is recorded and is no other's. Returns those that got one."""
    accepted = campaign.challenges.filter(state=Challenge.State.ACCEPTED, entry=None)
    unplayed = list(accepted.select_related("a_master", "b_master"))
    if not unplayed:
        return []
    players = {pk for challenge in unplayed for pk in challenge.player_ids if pk}
    games = list(
        state.games(campaign).filter(
            position__gte=order.day_start(min(challenge.sent_on for challenge in unplayed)),
            number__gt=min(challenge.seen_up_to for challenge in unplayed),
            a_player__in=players,
            b_player__in=players,
            challenge=None,
        )
    )
    settled = []
    for challenge in unplayed:
        if own := next((game for game in games if _settles(game, challenge)), None):
            games.remove(own)
            challenge.entry = own
            challenge.save()
            settled.append(challenge)
    return settled


def _settles(game: Entry, challenge: Challenge) -> bool:
    retired = {master.pk for master in (challenge.a_master, challenge.b_master) if master.retired_on}
    has_its_masters = retired <= {game.a_master_id, game.b_master_id}
    return game.number > challenge.seen_up_to and has_its_masters and could_settle(game, challenge)
