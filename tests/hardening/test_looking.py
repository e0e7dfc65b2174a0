"""Looking never takes the write lock."""

import datetime as dt
import secrets

import pytest
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.contrib.messages.storage import default_storage
from django.db import connection
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.account_links import first_account_path, reset_path
from campaign.models import Invitation
from campaign.site.messages import CUT_SHORT
from tests.support.club import Club
from tests.support.forms import FORM
from tests.support.furnished import furnish
from tests.support.locking import a_writer_at_work
from tests.support.routes import SITE_WIDE, addresses

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def site_wide_addresses(club, user, sheet):
    expires = timezone.now() + dt.timedelta(1)
    with_arguments = {
        "welcome": first_account_path(),
        "join": reverse("join", args=[Invitation.make(club.campaign, expires=expires, made_by=user)]),
        "reset": reset_path(user),
        "sheet": sheet,
        "api-nowhere": "/api/nothing",
    }
    return [with_arguments.get(name) or reverse(name) for name in SITE_WIDE]


def admin_addresses():
    yield reverse("admin:index")
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield from (reverse(f"{name}_changelist"), reverse(f"{name}_add"))
        if row := model.objects.first():
            yield from (reverse(f"{name}_{page}", args=[row.pk]) for page in ("change", "delete", "history"))


def refuse_to_wait():
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 0" if connection.vendor == "sqlite" else "SET lock_timeout = 1")


def test_every_page_opens_while_a_writer_holds_the_lock():
    club, client, user = Club(), Client(), User.objects.create_superuser("olive")
    furnish(club)
    club.campaign.memberships.create(user=user, player=club.campaign.players.get(name="Sam"))
    client.force_login(user)
    sheet = client.post(f"{club.url('new-sheet')}?a_master=2&b_master=3").url
    filled_in = "&".join(f"{name}={value}" for name, value in FORM.items())
    every = [
        *addresses(club).values(),
        *site_wide_addresses(club, user, sheet),
        *admin_addresses(),
        f"{club.url('record')}?waiting={club.campaign.waiting.get().pk}",
        f"{club.url('record')}?{filled_in}",
        f"{club.url('map-choose')}?layout=1",
        f"{club.url('opening')}?deal=1",
        f"{sheet}?step=finish",
    ]
    try:
        with a_writer_at_work(club.campaign):
            refuse_to_wait()
            for visitor in (client, Client()):
                assert [address for address in every if visitor.get(address).status_code >= 500] == []
            assert client.post(club.url("close")).status_code == 503, "A write must meet the lock."
    finally:
        connection.close()


def test_a_flood_of_messages_never_spills_into_the_session(rf):
    request, response = rf.get("/"), HttpResponse()
    request.session = {}
    storage = default_storage(request)
    storage.add(messages.SUCCESS, "Done. " + secrets.token_hex(5000))
    for _ in range(200):
        storage.add(messages.WARNING, secrets.token_hex(50))
    storage.update(response)
    request.COOKIES["messages"] = response.cookies["messages"].value
    first, *_, last = (message.message for message in default_storage(request))
    assert (request.session, first[:5], last) == ({}, "Done.", CUT_SHORT)
