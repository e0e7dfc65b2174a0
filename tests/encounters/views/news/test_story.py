"""The story's pages, on the server and on the published site."""

import datetime as dt
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters.ledger import correct, decrees, seasons
from encounters.presenters import story
from encounters.publishing.contents.site import open_site
from encounters.rules.values import Act, Decree
from territories.maps import store
from tests.encounters.publishing.test_republishing import Publisher
from tests.support.club import DRAW, MARCH_1, MARCH_8, Tags, text


def march(day):
    return dt.date(2021, 3, day)


def link(page, rel):
    return next((tag["href"] for tag in Tags(page).found if tag.get("rel") == rel), None)


def days_on(page):
    return [int(day) for day in re.findall(r'<time datetime="2021-03-(\d\d)"', page.content.decode())]


def in_order(words, *parts):
    places = [words.index(part) for part in parts]
    return places == sorted(places)


@pytest.fixture
def long_story(club, monkeypatch):
    """Three days to a page. Games on 1, 2, 4, 5, 7 and 8 March, and notices on 3, 5 and 9 March."""
    monkeypatch.setattr(story, "DAYS_A_PAGE", 3)
    store.refresh(club.campaign)
    for day in (1, 2, 4, 5, 7, 8):
        club.play(DRAW, march(day))
    for day in (3, 5, 9):
        club.campaign.notices.create(date=march(day), title=f"Notice of day {day}")
    return club


def test_a_short_season_is_one_page_from_its_opening_map_to_its_champion(club, client):
    store.refresh(club.campaign)
    club.both_games()
    club.campaign.notices.create(date=march(3), title="Fog", text="It **thickens**.")
    with club.writing() as book:
        decrees.issue(book, march(5), [Decree(Act.SALT, 35)], "Blight")
        seasons.set_closed(book, True)
    page = client.get(club.url("story"))
    assert in_order(
        text(page),
        "As it began",
        "Ramos takes an early lead",
        "Fog It thickens.",
        "#35 Broken Crypt is salted by decree.",
        "Lilith takes the lead from Ramos",
        "Control over time",
        "Honours",
        "Champion",
    )
    holders = [tag["data-holder"] for tag in Tags(page).found if tag.get("data-territory") == "9"]
    assert holders == ["von Schill", "Ramos", "Lilith"]
    assert link(page, "next") is None
    assert b"noindex" not in page.content


def test_the_outline_of_the_land_is_sent_once_however_many_maps_there_are(club, client):
    store.refresh(club.campaign)
    club.both_games()
    tags = Tags(client.get(club.url("story"))).found
    ids = [tag["id"] for tag in tags if "id" in tag]
    assert len(ids) == len(set(ids))
    assert (ids.count("backdrop"), tags.count({"href": "#backdrop"})) == (1, 2)


def test_before_the_first_game_it_says_what_comes_next(club, client):
    words = text(client.get(club.url("story")))
    assert "The story begins with the first game." in words
    assert "Control over time" not in words


def test_its_pages_tell_each_day_once_and_lead_to_the_ending_and_back(long_story, client):
    pages = [client.get(long_story.url("story"))]
    while address := link(pages[-1], "next"):
        pages.append(client.get(address))
    assert [days_on(page) for page in pages] == [[1, 2, 3], [4, 5, 5, 7], [8, 9], []]
    assert ["As it began" in text(page) for page in pages] == [True, False, False, False]
    assert ["Control over time" in text(page) for page in pages] == [False, False, False, True]
    addresses = [page.request["PATH_INFO"] for page in pages]
    assert [link(page, "prev") for page in pages[:3]] == [None, *addresses[:2]]
    assert days_on(client.get(link(pages[3], "prev"))) == [7, 8, 9]


@pytest.mark.parametrize(
    ("day", "shown"), [("2021-03-06", [7, 8, 9]), ("0001-01-01", [1, 2, 3]), ("9999-12-31", [])]
)
def test_it_can_be_opened_from_any_day(long_story, client, day, shown):
    assert days_on(client.get(long_story.url("story-from", day))) == shown


def test_a_late_page_takes_no_more_queries_than_an_early_one(long_story, client):
    for day in range(10, 30):
        long_story.play(DRAW, march(day))
    counts = []
    for day in (11, 24):
        with CaptureQueriesContext(connection) as captured:
            client.get(long_story.url("story-from", str(march(day))))
        counts.append(len(captured))
    assert counts[0] == counts[1]


@pytest.mark.filterwarnings("error")
def test_a_published_site_has_every_page_that_is_linked(long_story):
    with open_site(long_story.campaign.pk) as files:
        pages = {file.path: file.render().decode() for file in files if file.path.startswith("story/")}
    assert pages.keys() == {
        f"story/{page}index.html" for page in ("", "2021-03-04/", "2021-03-08/", "ending/")
    }
    assert re.search(r'rel="prev" href="[^"]*/2021-03-08/index.html"', pages["story/ending/index.html"])


def test_a_published_recap_links_to_itself_only_if_the_site_has_an_address(club):
    club.both_games()
    for url, ending in (
        ("https://club.example/", "\nhttps://club.example/news/2021-03-08/index.html"),
        ("", "."),
    ):
        with open_site(club.campaign.pk, url=url) as files:
            (page,) = (file.render().decode() for file in files if file.path == "news/2021-03-08/index.html")
        assert f"{ending}</pre>" in page


def test_a_new_game_redraws_only_the_last_recaps_and_page(long_story):
    def redrawn():
        return {path.removesuffix("/index.html") for path in publisher.publish() if "/2021-03-" in path}

    club, publisher = long_story, Publisher(long_story.campaign)
    publisher.publish()
    club.play(DRAW, march(10))
    assert redrawn() >= {"news/2021-03-08", "news/2021-03-10", "story/2021-03-08"}
    club.play(DRAW, march(10))
    assert redrawn() == {"news/2021-03-10", "story/2021-03-08"}
    club.campaign.notices.filter(date=march(5)).update(text="Changed")
    assert redrawn() == {"story/2021-03-04"}
    with club.writing() as book:
        correct.amend(book, club.game(1), club.dated(DRAW.replace("2-2", "3-2"), MARCH_1))
    assert redrawn() >= {f"news/{MARCH_1}", f"news/{MARCH_8}", "story/2021-03-08"}
