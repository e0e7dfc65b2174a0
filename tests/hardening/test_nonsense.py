"""Nonsense in an address, a field or a header is never a 500."""

import re
from html import unescape
from urllib.parse import quote

import pytest
from django.test import Client

from encounters.models import Sheet
from tests.support.forms import FORM
from tests.support.furnished import furnish
from tests.support.routes import addresses

pytestmark = pytest.mark.slow

NONSENSE = [
    "9" * 30,
    "-1",
    "\x00",
    "a\x00",
    "0001-01-01",
    "9999-12-31",
    "2021-02-30",
    "٣²",
    "NaN",
    "1e400",
    "__class__",
    "\ud800",
]
QUERY = (
    "as_of after after_decree by sort page export q master player territory since until number holder "
    "show date soulstones a_master b_master a_stake a_vp waiting deal shares realms layout table here "
    "seat swap paper limit offset next do step side figure place"
)
SENSIBLE = FORM | {
    "name": "New",
    "number": 77,
    "notes": "x",
    "act": "salt",
    "territory": 9,
    "winning_share": 60,
    "land": "stay",
    "time_zone": "UTC",
    "role": "player",
    "days": 3,
    "pasted": "name\nX",
    "question": "Why?",
    "phases": "Go",
}


def encoded(data):
    return "&".join(f"{name}={quote(str(value), errors='surrogatepass')}" for name, value in data.items())


@pytest.fixture
def everywhere(club, admin_client):
    furnish(club)
    sheet = admin_client.post(f"{club.url('new-sheet')}?a_master=2&b_master=3").url
    site = [
        "/",
        "/login/",
        "/new/",
        "/import/",
        "/password/",
        sheet,
        *(f"{sheet}?step={step}&side=a" for step in ("figure", "finish", "use", "attack", "heal", "trait")),
    ]
    assert Sheet.objects.exists()
    return [address for name, address in addresses(club).items() if not name.endswith("-png")] + site


@pytest.mark.parametrize("value", NONSENSE[:8], ids=ascii)
def test_in_the_query(everywhere, admin_client, value):
    moments = dict.fromkeys(QUERY.split()[:3], value)
    rest = dict.fromkeys(QUERY.split()[3:], value)
    for address in everywhere:
        assert (
            admin_client.get(f"{address}{'&' if '?' in address else '?'}{encoded(rest)}").status_code < 500
        ), address
    for address in (a for a in everywhere if re.search(r"map|standings|territories|poster|api", a)):
        for name in moments:
            assert admin_client.get(f"{address}?{encoded({name: value})}").status_code < 500, address


def test_in_each_field_of_each_form(everywhere, admin_client):
    tried = 0
    for index, address in enumerate(
        a for a in everywhere if not re.search("delete|leave|close|people/[0-9]", a)
    ):
        page = admin_client.get(address)
        html = page.content.decode(errors="ignore") if not page.streaming else ""
        fields = [
            unescape(name)
            for name in dict.fromkeys(
                re.findall(r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"', html)
            )
        ]
        if 'method="post"' not in html.partition("<main")[2]:
            continue
        for turn, name in enumerate(field for field in fields if field != "csrfmiddlewaretoken"):
            for value in ("a\x00", "9" * 30, NONSENSE[(index + turn) % len(NONSENSE)]):
                answer = admin_client.post(
                    address, encoded(SENSIBLE | {name: value}), "application/x-www-form-urlencoded"
                )
                assert answer.status_code < 500, (address, name, value)
                tried += 1
    assert tried > 400


@pytest.mark.parametrize("value", NONSENSE[::2], ids=ascii)
def test_in_the_path_and_the_headers(club, admin_client, value):
    value = quote(value, errors="surrogatepass")
    for start in (
        "/c/",
        "/c/war/encounters/",
        "/join/",
        "/sheet/",
        "/welcome/",
        "/reset/x/",
        "/static/",
        "/api/v1/campaigns/",
        "/admin/campaign/master/",
        "/admin/encounters/encounter/?q=",
        "/admin/campaign/master/?campaign__id__exact=",
    ):
        for end in ("/", "/standings", "/change/", ""):
            assert admin_client.get(start + value + end).status_code < 500, start
    raw = "\xff\x00" + value
    headers = dict.fromkeys(
        [
            "Cookie",
            "Accept-Encoding",
            "If-None-Match",
            "If-Modified-Since",
            "Authorization",
            "X-Forwarded-For",
            "Referer",
            "Origin",
            "User-Agent",
            "Idempotency-Key",
            "Accept",
            "Range",
        ],
        raw,
    )
    for address in (club.url("overview"), "/api/v1/campaigns/war/encounters", "/login/"):
        assert Client().get(address, headers=headers).status_code < 500
        assert Client().post(address, {"username": "x", "password": "y"}, headers=headers).status_code < 500
        assert Client().get(address, headers={"Host": raw}).status_code == 400
        assert (
            Client().get(address, headers={"Cookie": 'sessionid="abcdefgh\\000"; messages=x'}).status_code
            < 500
        )


@pytest.mark.parametrize("address", ["/login/", "/admin/login/"])
def test_in_a_sign_in(db, client, address):
    for name in ("a\x00", "x" * 5000):
        assert client.post(address, {"username": name, "password": "y", "other": "\x00"}).status_code == 200
