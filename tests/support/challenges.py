"""Short ways to send, accept and read a challenge."""

from encounters.presenters.challenges import shown
from encounters.presenters.moment import Moment
from encounters.services.challenges import Actor, accept_challenge, send_challenge
from tests.support.nights import do, seat_of

ORGANISER = Actor(is_organiser=True)


def actor(club, name):
    return Actor(club.campaign.players.get(name=name).pk)


def send(club, sender, stake, receiver, soulstones=35):
    """The two are written as `seat_of` reads them."""
    own = seat_of(club, sender)
    values = {"player_id": own.player_id, "master_id": own.master_id, "opponent": seat_of(club, receiver)}
    return club.campaign.challenges.get(
        pk=do(club, send_challenge, stake=stake, soulstones=soulstones, **values).pk
    )


def accept(club, challenge, stake):
    outcome = do(
        club, accept_challenge, number=challenge.number, actor=Actor(challenge.b_player_id), stake=stake
    )
    challenge.refresh_from_db()
    return outcome


def agreed(club, sender="Jon M", stake=35, receiver="Emrys", their_stake=9):
    challenge = send(club, sender, stake, receiver)
    accept(club, challenge, their_stake)
    return challenge


def as_shown(challenge):
    campaign = type(challenge.campaign).objects.get(pk=challenge.campaign_id)
    (found,) = shown(Moment.today(campaign), campaign.challenges.filter(pk=challenge.pk))
    return found
