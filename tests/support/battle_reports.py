"""Battle reports and pictures, stored without a child process."""

from functools import partial

from django.contrib.auth.models import User
from django.test import Client

from campaign.photos.process import Jpeg
from campaign.services.perform import perform
from encounters.services.battle_reports import Draft, write_battle_report
from encounters.services.challenges import Actor
from encounters.services.photos import NewPhoto, PhotoChanges
from tests.support.pictures import photo


def new_photo(width=40, caption=""):
    """Pictures of different widths are different pictures."""
    return NewPhoto(Jpeg(photo(size=(width, 30)), width, 30), caption)


def write_report(club, by, text="A close game.", *photos, game=1, account=None):
    """`by` is a player's name, or None for an organiser."""
    actor = Actor(club.campaign.players.get(name=by).pk) if by else Actor(is_organiser=True)
    draft = Draft(text, PhotoChanges(photos, account_id=account and account.pk))
    service = partial(write_battle_report, game_number=game, actor=actor, draft=draft)
    return club.campaign.battlereports.get(pk=perform(service, club.campaign, "a test").outcome.pk)


def signed_in(club, name, role="player"):
    """A client whose account is tied to the player of that name, if there is one."""
    client = Client()
    client.account = User.objects.create_user(f"account-{User.objects.count()}")
    player = club.campaign.players.filter(name=name).first()
    club.campaign.memberships.create(user=client.account, role=role, player=player)
    client.force_login(client.account)
    return client
