"""What a published site holds."""

import datetime as dt
import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from encounters import demo
from encounters.publishing.contents.pages import DatedRoute, NumberedRoute, Route
from encounters.publishing.contents.routes import LEFT_OUT, PUBLISHED
from tests.encounters.views.test_access import LEAST, READ
from tests.support.club import DRAW, GAME_1, MARCH_8, command, painted, text
from tests.support.furnished import furnish
from tests.support.nights import give_players, plan
from tests.support.published import URL, Markup, pages_of, site_of

PAGES = """map standings standings/by-player standings/by-faction control territories territories/9
    territories/9/holders history encounters/1 decrees/1 masters/1 players/1 nights nights/1 rules rulings rulings/1 kit"""
OTHER_FILES = """index.html map.svg map/picture.jpg control.svg territories/9/holders.svg feed.atom nights.ics
    standings.json territories.json encounters.json published.js .nojekyll"""


def test_every_route_that_visitors_can_read_is_published_or_left_out_on_purpose():
    published = {line.name for line in PUBLISHED if isinstance(line, Route | NumberedRoute | DatedRoute)}
    assert published | LEFT_OUT.keys() == {name for name, role in LEAST.items() if role == READ}
    assert not published & LEFT_OUT.keys()


def test_the_site_mirrors_the_routes(club, client):
    furnish(club)
    site = site_of(club)
    assert {f"{page}/index.html" for page in PAGES.split()} | set(OTHER_FILES.split()) <= site.keys()
    assert "Jon M" in Markup(site["standings/by-player/index.html"]).text
    drawn = {
        int(tag["data-territory"]): (tag["data-holder"] or None, tag["data-salted"] == "true")
        for _, tag in Markup(site["map.svg"]).tags
        if "data-territory" in tag
    }
    assert drawn == painted(client.get(club.url("map-svg"))) == club.holdings()
    for name in ("standings", "territories", "encounters"):
        assert site[f"{name}.json"].decode() == command("show", "war", name, "--format", "json")


def test_long_lists_are_whole(club):
    with club.writing() as book:
        demo.play(book, [club.dated(DRAW)] * 30)
    for number in range(20):
        club.campaign.rulings.create(question=f"Question {number}?")
    for _ in range(31):
        club.campaign.nights.create(date=MARCH_8, soulstones=35)
    pages = pages_of(site_of(club))

    def linked(path, folder):
        return len(
            {tag["href"] for tag in pages[path].all("a") if f"/{folder}/" in tag.get("href", "")}
            - {"../" + path}
        )

    for path in ("history", "masters/1", "players/1/games", "territories/9"):
        assert linked(f"{path}/index.html", "encounters") == 30, path
    assert (linked("rulings/index.html", "rulings"), linked("nights/index.html", "nights")) == (20, 31)


def test_nothing_is_offered_that_needs_a_server(club):
    furnish(club)
    for path, page in pages_of(site_of(club)).items():
        assert not [form for form in page.all("form") if form.keys() & {"method", "action"}], path
        # The map's timeline finds a date in the browser.
        if path != "map/index.html":
            assert "as_of" not in [field.get("name") for field in page.all("input")], path
        for words in ("Sign in", "Download as", "Pre-game card", "Quick pairings", "Poster"):
            assert words not in page.text, path


def test_no_page_says_what_will_be_untrue_tomorrow(club, client):
    club.play(GAME_1)
    give_players(club)
    plan(club, "Sam", "Jon M")
    assert "Tonight" in text(client.get(club.url("overview")))
    pages = pages_of(site_of(club))
    assert not [path for path, page in pages.items() if "Tonight" in page.text]
    assert "Now Ever since" in pages["territories/9/index.html"].text


def test_only_the_overview_and_one_script_say_when_it_was_published(club, monkeypatch):
    furnish(club)
    noon = dt.datetime.combine(club.campaign.today(), dt.time(12), club.campaign.zone)
    sites = []
    for minutes in (0, 7):
        monkeypatch.setattr("django.utils.timezone.now", lambda at=noon + dt.timedelta(minutes=minutes): at)
        sites.append(site_of(club))
    before, after = sites
    assert {path for path in after if after[path] != before[path]} == {"index.html", "published.js"}
    said = f"{noon.day} {noon:%B %Y}, 12:07"
    assert f"Published {said}" in Markup(after["index.html"]).text
    assert said in after["published.js"].decode()


def test_an_empty_feed_comes_out_the_same_each_time(club):
    assert f"<updated>{club.campaign.created.isoformat()}</updated>" in site_of(club)["feed.atom"].decode()


@pytest.mark.slow
@pytest.mark.one_database
def test_previews_the_feed_and_the_calendar_carry_the_address(club):
    furnish(club, picture=False)
    site = site_of(club, url=URL.rstrip("/"))
    assert Markup(site["encounters/1/index.html"]).meta("og:url") == f"{URL}encounters/1/index.html"
    assert site["encounters/1/card.png"].startswith(b"\x89PNG")
    assert site["map.png"].startswith(b"\x89PNG")
    links = [tag["href"] for tag in Markup(site["feed.atom"]).all("link")]
    assert f"{URL}encounters/1/index.html" in links
    assert all(link.removeprefix(URL) in site and link.startswith(URL) for link in links)
    assert f"URL:{URL}nights/1/index.html" in site["nights.ics"].decode()
    assert f"{URL}nights.ics" in Markup(site["nights/index.html"]).text
    assert json.loads(site["manifest.webmanifest"])["start_url"] == f"{URL}index.html"


def test_reading_the_site_writes_nothing(club):
    furnish(club)
    with CaptureQueriesContext(connection) as queries:
        site_of(club)
    assert {query["sql"].lstrip("(").split()[0] for query in queries} <= {"SELECT", "DECLARE"}


def test_the_server_and_the_site_never_get_each_others_pages(club):
    club.play(GAME_1)
    visitor = Client()
    asking = {"query_params": {"published": "1"}, "headers": {"Published": "1"}}
    for _ in range(2):
        assert "Sign in" not in Markup(site_of(club)["standings/index.html"]).text
        assert "Sign in" in text(visitor.get(club.url("standings")))
        assert "Sign in" in text(visitor.get(club.url("standings"), **asking))


def test_an_empty_list_of_rulings_does_not_offer_the_servers_questions(club):
    assert b"Put your question to the organiser" in site_of(club)["rulings/index.html"]
