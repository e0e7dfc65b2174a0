"""The demo's invented challenges: one that is accepted, and one still to be answered."""

from functools import partial

from campaign.models import Campaign
from campaign.services.perform import perform
from encounters.ledger.line_up import player_of_each_master
from encounters.models.seats import Seat
from encounters.presenters.moment import Moment
from encounters.presenters.standings import standings
from encounters.services.challenges import Actor, accept_challenge, send_challenge

AUTHOR = "the demo"


def add_challenges(campaign: Campaign) -> None:
    """The second in the standings challenges the first, who accepts, and the fourth challenges the third.

    Call it before the coming night is paired, so that the accepted one has a table there.
    """
    today = Moment.today(campaign)
    players = player_of_each_master(today.cast)
    ranked = [
        Seat(row.master.pk, players[row.master.pk]) for row in standings(today) if row.master.pk in players
    ]
    first, second, third, fourth = ranked[:4]

    def stake_of(seat: Seat) -> int | None:
        return next(iter(today.board.land_of(seat.master_id)), None)

    def send(sender: Seat, receiver: Seat) -> int:
        service = partial(
            send_challenge,
            player_id=sender.player_id,
            master_id=sender.master_id,
            stake=stake_of(sender),
            opponent=receiver,
            soulstones=50,
        )
        return campaign.challenges.get(pk=perform(service, campaign, AUTHOR).outcome.pk).number

    accept = partial(
        accept_challenge, number=send(second, first), actor=Actor(first.player_id), stake=stake_of(first)
    )
    perform(accept, campaign, AUTHOR)
    send(fourth, third)
