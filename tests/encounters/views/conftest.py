import pytest
from django.test import Client


@pytest.fixture
def players(club, django_user_model):
    """Clients signed in as Jon M, Emrys and Sam."""
    clients = []
    for name in ("Jon M", "Emrys", "Sam"):
        user = django_user_model.objects.create_user(name.split()[0].lower())
        club.campaign.memberships.create(
            user=user, role="player", player=club.campaign.players.create(name=name)
        )
        clients.append(Client())
        clients[-1].force_login(user)
    return clients
