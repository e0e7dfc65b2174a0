"""A session from before a change of password ends without a write."""

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("address", ["/", "/c/war/", "/admin/"])
def test_looking_with_it_signs_out_and_writes_nothing(address):
    Campaign.objects.create(slug="war", name="War")
    client, user = Client(), User.objects.create_superuser("olive")
    client.force_login(user)
    old_key = client.cookies["sessionid"].value
    assert client.get("/admin/").status_code == 200
    User.objects.update(password="another")

    with CaptureQueriesContext(connection) as queries:
        answer = client.get(address)
    assert answer.status_code < 400
    assert answer.cookies["sessionid"].value == ""
    assert [each["sql"] for each in queries if each["sql"].startswith(("DELETE", "INSERT", "UPDATE"))] == []

    client.cookies["sessionid"] = old_key
    assert client.get("/admin/").status_code == 302
