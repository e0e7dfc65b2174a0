"""Every link in a published site leads to a file of it."""

from functools import partial
from urllib.parse import urlsplit

import pytest

from campaign.models import Campaign
from campaign.services.perform import perform
from encounters.publishing.contents.assets import assets
from encounters.publishing.contents.links import Links, UnpublishedLink
from encounters.services.seasons import start_next_season
from tests.support.club import Club
from tests.support.furnished import furnish
from tests.support.published import URL, Markup, followed, links_in, site_of


def furnished():
    club = Club()
    furnish(club)
    return club


def closed_with_a_sequel():
    club = Club()
    furnish(club, picture=False)
    values = {"name": "The next war", "slug": "next"}
    perform(
        partial(start_next_season, values=values, owner_id=None, carry_over=True), club.campaign, "a test"
    )
    return club


def with_no_games():
    return Club()


def with_nothing():
    club = Club()
    club.campaign = Campaign.objects.create(slug="bare", name="Bare")
    return club


@pytest.mark.parametrize("url", ["", pytest.param(URL, marks=[pytest.mark.slow, pytest.mark.one_database])])
@pytest.mark.parametrize("make", [furnished, closed_with_a_sequel, with_no_games, with_nothing])
def test_every_link_is_relative_and_names_a_file(db, make, url):
    site = site_of(make(), url=url)
    reached = set()
    for path, content in site.items():
        for link in links_in(path, content):
            if url and path == "feed.atom":
                link = link.removeprefix(url)
            parts = urlsplit(link)
            if parts.scheme == "data":
                continue
            assert not parts.scheme and not link.startswith("/"), (path, link)
            target = followed(path, link)
            assert target in site, (path, link)
            reached.add(target)
            if parts.fragment and target != path:
                assert parts.fragment in [tag.get("id") for _, tag in Markup(site[target]).tags], (path, link)
    assert {"index.html", "rules/index.html", "static/salted/vollkorn.woff2"} <= reached
    if make is furnished:
        unused = {path.removeprefix("static/salted/") for path in assets().keys() - reached}
        # Only a site that knows its address has cards to share.
        assert ("share-card.js" in unused) == (not url)
        assert unused - {"share-card.js"} == {"vollkorn-OFL.txt", "app-icon-192.png", "app-icon-512.png"}, (
            "the licence, and the manifest's"
        )
        assert {path for path in site if path.endswith(".html")} <= reached


def rewritten(markup):
    files = {"index.html", "standings/index.html", "standings/by-player/index.html", "static/a.css"}
    return Links("/c/war/", files, "").rewritten(markup, "standings/index.html", "/c/war/standings/")


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("/c/war/", "../index.html"),
        ("/c/war/?after=3&amp;by=faction#top", "../index.html?after=3&amp;by=faction#top"),
        ("?by=player", "../standings/by-player/index.html"),
        ("?by=master", "../standings/index.html"),
        ("/static/a.css", "../static/a.css"),
        ("#main", "#main"),
    ],
)
def test_an_address_becomes_a_link(address, link):
    assert rewritten(f'<a title="a > b" href="{address}">') == f'<a title="a > b" href="{link}">'


def test_text_that_looks_like_a_link_stays_as_it_is():
    markup = """<g data-holder="/c/war/" title=' href="/c/war/"'><text> href="/c/war/"</text></g>"""
    assert rewritten(markup) == markup


@pytest.mark.parametrize("address", ["/c/war/log/", "/c/other/", "/login/", "/static/b.css", "?by=colour"])
def test_a_link_to_something_unpublished_is_dropped_with_a_warning(address):
    with pytest.warns(UnpublishedLink, match="not published"):
        assert rewritten(f'<a href="{address}">There</a>') == "<a>There</a>"
