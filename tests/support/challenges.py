"""Short ways to send, accept and read a challenge."""

import datetime as dt

from campaign.models import Campaign
from encounters.presenters.challenges import shown
from encounters.presenters.moment import Moment
from encounters.rules.values import Act, Decree
from encounters.services.challenges import Actor, accept_challenge, send_challenge
from encounters.services.decrees import issue_decree
from encounters.services.ledger_change import NO_TERMS
from encounters.services.record import record_game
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
    campaign = Campaign.objects.get(pk=challenge.campaign_id)
    (found,) = shown(Moment.today(campaign), campaign.challenges.filter(pk=challenge.pk))
    return found


def record(club, line, days_ago=0):
    """Through the service, so that what follows a game follows this one."""
    game = club.dated(line, club.campaign.today() - dt.timedelta(days_ago))
    return do(club, record_game, game=game)


def grant(club, territory, master):
    act = Decree(Act.GRANT, territory, club.masters[master].pk)
    do(club, issue_decree, date=club.campaign.today(), act=act, notes="A gift", terms=NO_TERMS)


def age(challenge, days):
    """Makes it that many days older."""
    challenge.sent -= dt.timedelta(days)
    challenge.expires_on -= dt.timedelta(days)
    challenge.save()
