from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign
from campaign.site import cache
from tests.support.club import GAME_1, command, painted, text


def test_a_page_seen_again_costs_one_query_and_answers_conditionally(club, client, django_assert_num_queries):
    first = client.get(club.url("overview"))
    with django_assert_num_queries(2):
        again = client.get(club.url("overview"))
        assert client.get(club.url("overview"), headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert (again.content, dict(again.headers)) == (first.content, dict(first.headers))


def test_a_first_view_takes_at_most_twelve_queries(club, client):
    club.both_games()
    for page in ("", "map/", "standings/", "territories/", "history/", "territories/9/"):
        with CaptureQueriesContext(connection) as queries:
            client.get(club.url("overview") + page)
        assert len(queries) <= 12


def test_every_kind_of_write_shows_at_once(club, client, admin_client, file):
    ramos, nine = club.masters["Ramos"], club.campaign.territories.get(number=9)
    writes = [
        lambda: club.play(GAME_1),
        lambda: command("void", "war", 1, "--reason", "x"),
        lambda: command("import_masters", "war", file("name\nSeamus")),
        lambda: command("import_territories", "war", file("number,name\n12,Renamed")),
        lambda: admin_client.post(f"/admin/campaign/master/{ramos.pk}/change/", {"name": "Victor"}),
        lambda: admin_client.post(
            f"/admin/territories/territory/{nine.pk}/change/", {"number": 9, "name": "Office"}
        ),
        lambda: admin_client.post(
            "/admin/campaign/master/",
            {"action": "delete_selected", "post": "yes", "_selected_action": club.masters["Pandora"].pk},
        ),
        lambda: admin_client.post(f"{club.url('map-choose')}?layout=4"),
        lambda: admin_client.post(club.url("close")),
        lambda: admin_client.post(
            club.url("next-season"), {"name": "Two", "time_zone": "UTC", "land": "carry"}
        ),
        lambda: Campaign.objects.filter(slug="two").delete(),
    ]
    for write in writes:
        before = client.get(club.url("overview"))
        write()
        after = client.get(club.url("overview"), headers={"If-None-Match": before["ETag"]})
        assert after.status_code == 200
        assert after.content == Client().get(club.url("overview")).content != before.content
    assert painted(after) == club.holdings()


def test_nothing_personal_is_kept_or_served(club, client, django_user_model):
    client.force_login(django_user_model.objects.create_superuser("olive"))
    assert "Sign out" in text(client.get(club.url("rules")))
    cookie = client.cookies.pop("sessionid")
    assert "Sign out" not in text(client.get(club.url("rules")))
    client.cookies["sessionid"] = cookie.value
    assert "Sign out" in text(client.get(club.url("rules")))


def test_its_size_is_bounded(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 1000)
    pages = cache.PageCache(None)
    for key in [*range(20), 19]:
        pages.keep(key, cache.KeptPage(None, {}, b"", 100))
    pages.keep("huge", cache.KeptPage(None, {}, b"", 900))
    assert (pages.size, list(pages.pages)) == (1000, list(range(10, 20)))
