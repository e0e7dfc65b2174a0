import datetime as dt
import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign
from tests.support.casebook import position
from tests.support.club import DRAW, GAME_1, Club, command, painted, text


def crawl(client, start="/"):
    """Follows one link of each shape. Returns each address with its answer."""
    seen, queue, shapes = {}, [start], set()
    while queue:
        address = queue.pop()
        seen[address] = answer = client.get(address, follow=True)
        assert answer.status_code == 200, address
        if answer["Content-Type"].startswith("text/html"):
            for link in re.findall(r'(?:href|src|hx-get)="([^"#][^"]*)"', answer.content.decode()):
                link = urljoin(address, unescape(link))
                parts = urlsplit(link)
                shape = (
                    re.sub(r"\d{2,}", "", parts.path),
                    frozenset(re.findall(r"(\w+)=", parts.query)) - {"by"},
                )
                if shape not in shapes and not link.startswith(("/admin/", "/static/")):
                    shapes.add(shape)
                    queue.append(link)
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("who", ["client", "organiser", "admin_client"])
def test_every_link_can_be_followed(club, request, who):
    club.both_games()
    command("amend", "war", 1, DRAW, "--reason", "x")
    pages = crawl(request.getfixturevalue(who))
    assert len(pages) > 25
    assert (club.url("record") in pages) == (who != "client")


@pytest.mark.slow
@pytest.mark.parametrize("who", ["client", "admin_client"])
@pytest.mark.parametrize("has", ["nothing", "masters", "territories"])
def test_an_empty_campaign_says_what_comes_next(db, request, file, who, has):
    command("create_campaign", "war")
    if has != "nothing":
        command(f"import_{has}", "war", file("number,name\n1,One"))
    pages = crawl(request.getfixturevalue(who))
    advice = "still setting" if who == "client" else "Add territories" if has == "masters" else "Add Masters"
    assert advice in text(pages["/c/war/territories/" if has == "masters" else "/c/war/standings/"])
    assert "No games have been recorded yet" in text(pages["/c/war/history/"])


def test_the_map_and_a_victory(db, client):
    club = Club("Ramos 35; von Schill 9")
    club.play(DRAW)
    assert painted(client.get(club.url("overview"))) == position("Ramos 35*; von Schill 9*")
    command("amend", "war", 1, GAME_1, "--reason", "x")
    assert "Ramos has won the campaign" in text(client.get(club.url("overview")))


def draws(club, file, count, start=0):
    days = (dt.date(2019, 1, 1) + dt.timedelta(day) for day in range(start, start + count))
    command("import_results", "war", file("\n".join(f"{day} {DRAW}" for day in days)))


def test_game_1_of_500_can_be_reached(club, client, file):
    draws(club, file, 500)
    link = f'href="{club.url("encounter", 1)}"'
    assert link not in client.get(club.url("history")).content.decode()
    for query in ({"page": 20}, {"sort": "date"}, {"number": 1}, {"until": "2019-01-02", "master": 1}):
        assert link in client.get(club.url("history"), query).content.decode()


def test_tables_sort_and_filter(club, client):
    club.play(DRAW)

    def column(name, **query):
        return [
            row.record[0 if name == "territories" else 1]
            for row in client.get(club.url(name), query).context["table"].rows
        ]

    assert [t.number for t in column("territories", sort="holder")] == [12, 35, 9]
    assert [t.number for t in column("territories", show="salted", q="crypt")] == [35]
    assert [m.name for m in column("standings", sort="-master")] == [
        "von Schill",
        "Ramos",
        "Pandora",
        "Lilith",
    ]
    assert [m.name for m in column("standings", q="LILI")] == ["Lilith"]


def test_no_page_asks_more_as_games_pile_up(club, organiser, file):
    names = ["overview", "map", "standings", "territories", "history", "rules", "log", "record", "todo"]
    addresses = [
        *map(club.url, names),
        club.url("territory", 9),
        *(club.url(n, 1) for n in ("master", "player", "player-games", "encounter")),
    ]

    def counts():
        found = {}
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                organiser.get(address)
            found[address] = len(queries)
        return found

    draws(club, file, 3)
    few = counts()
    draws(club, file, 200, start=3)
    assert counts() == few


@pytest.mark.slow
def test_pages_run_under_a_strict_policy(club, organiser):
    for answer in crawl(organiser).values():
        assert "default-src 'self'" in answer["Content-Security-Policy"]
        assert "unsafe" not in answer["Content-Security-Policy"]
        if answer["Content-Type"].startswith("text/html"):
            assert not re.search(
                r"<script(?![^>]* (src=|type=\"application/json))|<style| style=| on[a-z]+=",
                answer.content.decode(),
            )


def test_only_this_campaigns_organiser_writes(club, organiser, client):
    other = Club(slug="other")
    assert client.post(club.url("record")).url.startswith("/login/")
    assert organiser.post(other.url("record")).status_code == 403
    assert organiser.post("/new/", {"name": "Mine", "time_zone": "UTC"}).status_code == 403
    assert Campaign.objects.count() == 2
