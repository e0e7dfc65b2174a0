"""Ending a challenge unplayed, and carrying challenges along when players merge and into the next season.

Retiring a Master or deleting a player stores nothing here: `ChallengeQuerySet.open` leaves their challenges out.
"""

from collections.abc import Mapping

from campaign.models import Campaign, Master, Player, Version
from encounters.ledger import challenge_games, challenge_tables
from encounters.ledger.cast import Cast
from encounters.models import Challenge
from encounters.models.challenges import TIME_TO_ANSWER
from encounters.rules.values import SIDES


def withdraw(cast: Cast, challenge: Challenge) -> None:
    challenge.state = Challenge.State.WITHDRAWN
    challenge.save()
    challenge_tables.give_up_table(cast, challenge)


def merge_players(cast: Cast, player: Player, into: Player) -> None:
    """Gives `into` the other's challenges. One between the two is withdrawn, as is a second with one opponent."""
    campaign = cast.campaign
    campaign.challenges.filter(a_player=player).update(a_player=into)
    campaign.challenges.filter(b_player=player).update(b_player=into)
    Version.touch(campaign.pk)
    still_open = campaign.challenges.open(campaign.today()).involving(into.pk)
    taken: set[frozenset[int | None]] = {frozenset([into.pk])}
    for challenge in sorted(still_open, key=lambda each: each.state != Challenge.State.ACCEPTED):
        if challenge.player_ids in taken:
            withdraw(cast, challenge)
        taken.add(challenge.player_ids)


def copy_open(
    old: Campaign, new: Campaign, masters: Mapping[int, Master], players: Mapping[int, Player]
) -> None:
    """Gives the next season the challenges that a closed or won one will never play. Call once it has its nights.

    `masters` and `players` are the new season's, by the keys of the old one's. A stake that the new deal gives to
    someone else is asked for again.
    """
    old_cast = Cast(old, for_showing=False)
    land: dict[int | None, int] = dict(new.territories.values_list("number", "pk"))
    waiting_games = list(old.waiting.all())
    for challenge in old.challenges.open(old.today()):
        if challenge.state == Challenge.State.ACCEPTED and challenge_games.report_of(
            challenge, waiting_games
        ):
            continue  # It has been played, though its game was never confirmed.
        sides: dict[str, object] = {}
        for letter, seat in zip(SIDES, challenge.seats, strict=True):
            sides[f"{letter}_master"] = masters[seat.master_id]
            sides[f"{letter}_player"] = players[seat.player_id or 0]
            sides[f"{letter}_stake_id"] = land.get(old_cast.numbers[seat.stake_id])
        new.challenges.create(
            state=challenge.state,
            soulstones=challenge.soulstones,
            sent=challenge.sent,
            answered=challenge.answered,
            expires_on=new.today() + TIME_TO_ANSWER,
            **sides,
        )
    challenge_tables.seat_again(Cast(new, for_showing=False), list(new.challenges.all()))
