"""The page that lists notices and recaps together."""

import datetime as dt
import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters.ledger import correct, decrees
from encounters.publishing.contents.site import open_site
from encounters.rules.values import Act, Decree
from encounters.views.news import reading
from tests.support.club import DRAW, MARCH_1, text
from tests.support.notices import post_notice


def listed(markup):
    """The notices' numbers and the recaps' dates that a page links to, in order."""
    return re.findall(r'<a href="[^"]*news/([0-9-]+)/(?:index.html)?"', markup)


def pages(client, address):
    """What each page lists, following Earlier to the end."""
    found, query = [], ""
    while query is not None:
        markup = client.get(address + query).content.decode()
        found.append(listed(markup))
        earlier = re.search(r'rel="next" href="([^"]+)"', markup)
        query = unescape(earlier[1]) if earlier else None
    return found


@pytest.fixture
def everything(club):
    """Two days of games, and a day with only a decree. Three notices share the second day's date."""
    club.both_games()
    with club.writing() as book:
        decrees.issue(book, dt.date(2021, 3, 3), [Decree(Act.SALT, 35)], "Blight")
    for number, day in enumerate((8, 8, 4, 8, 9), start=1):
        post_notice(club, f"Notice {number}", date=dt.date(2021, 3, day))
    return ["5", "4", "2", "1", "2021-03-08", "3", "2021-03-01"]


@pytest.mark.parametrize("size", [1, 2, 3, 4, 7])
def test_paging_shows_each_item_once_the_latest_first(club, client, everything, monkeypatch, size):
    monkeypatch.setattr(reading, "PER_PAGE", size)
    assert pages(client, club.url("news")) == [everything[at : at + size] for at in range(0, 7, size)]


def test_a_recap_goes_with_its_last_game(club, client):
    _, second = club.both_games()
    assert "1 game, and 1 territory changed hands" in text(client.get(club.url("news")))
    with club.writing() as book:
        correct.void(book, second)
    assert pages(client, club.url("news")) == [["2021-03-01"]]


def test_a_published_site_lists_all_of_it_on_one_page(club, everything, monkeypatch):
    monkeypatch.setattr(reading, "PER_PAGE", 2)
    with open_site(club.campaign.pk) as files:
        by_path = {file.path: file for file in files}
        markup = by_path["news/index.html"].render().decode()
        assert "<strong>spreads</strong>" in by_path["news/3/index.html"].render().decode()
    assert listed(markup) == everything
    assert markup.count("<strong>spreads</strong>") == 2
    assert "before=" not in markup


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("", 200, "There is no news yet"),
        ("before=0001-01-01", 200, "There is no earlier news"),
        ("before=9999-12-31&notice=1", 200, "There is no earlier news"),
        ("before=soon", 400, "before: Enter a date like"),
        ("before=2021-03-08&notice=x", 400, "notice: Enter a whole number"),
    ],
)
def test_an_empty_page_and_a_bad_address_say_so(club, client, query, status, words):
    page = client.get(f"{club.url('news')}?{query}")
    assert (page.status_code, words in text(page)) == (status, True)


def test_more_news_takes_no_more_queries(club, client, monkeypatch):
    monkeypatch.setattr(reading, "PER_PAGE", 4)

    def queries_after_adding(days):
        for day in days:
            club.play(DRAW, MARCH_1 + dt.timedelta(day))
            post_notice(club, date=MARCH_1 + dt.timedelta(day))
        with CaptureQueriesContext(connection) as queries:
            assert len(listed(client.get(club.url("news")).content.decode())) == 4
        return len(queries)

    assert queries_after_adding(range(3)) == queries_after_adding(range(3, 14))
