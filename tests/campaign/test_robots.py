import re
from html import unescape
from urllib.parse import urljoin

import pytest


def may_fetch(client, agent, address):
    """Reads robots.txt as RFC 9309 has it. The standard library's parser knows no wildcards."""
    groups = client.get("/robots.txt").content.decode().split("\n\n")
    named = [group for name in (agent, "*") for group in groups if f"User-agent: {name}\n" in group]
    rules = re.findall("(Allow|Disallow): (.+)", named[0])
    matching = [
        (len(pattern), verb == "Allow")
        for verb, pattern in rules
        if re.match(re.escape(pattern).replace(r"\*", ".*"), address)
    ]
    return max(matching, default=(0, True))[1]


@pytest.mark.parametrize(
    "page",
    ["", "story/", "news/2021-03-01/", "map/", "standings/", "history/?page=2", "encounters/1/", "feed.atom"],
)
def test_crawlers_may_read_todays_pages(client, page):
    assert may_fetch(client, "Googlebot", f"/c/war/{page}")


@pytest.mark.parametrize(
    "page",
    [
        "map/?after=3",
        "story/2021-03-01/",
        "map/?by=player&after_decree=1",
        "standings/?as_of=2021-03-17",
        "map.png",
        "map.png?v=4",
        "map.svg",
        "map/picture.jpg",
        "control.svg",
        "poster/",
        "print/",
        "history/?sort=date&export=xlsx",
        "map/timeline.json",
    ],
)
def test_crawlers_are_kept_off_the_past_pictures_and_downloads(client, page):
    assert not may_fetch(client, "Googlebot", f"/c/war/{page}")


@pytest.mark.parametrize("agent", ["Discordbot", "Twitterbot", "facebookexternalhit"])
def test_a_link_can_still_be_previewed(club, client, agent):
    address = f"{club.url('map')}?after=0"
    page = client.get(address).content.decode()
    picture = re.search(r'og:image" content="http://testserver([^"]+)', page)[1]
    assert may_fetch(client, agent, address)
    assert may_fetch(client, agent, unescape(picture))
    assert '<meta name="robots" content="noindex, nofollow">' in page


@pytest.mark.parametrize("page", ["", "encounters/1/", "masters/1/", "news/2021-03-01/"])
def test_a_chat_that_is_not_named_may_fetch_a_card(client, page):
    assert may_fetch(client, "NewChat", f"/c/war/{page}card.png?v=4")


def test_links_to_what_is_disallowed_say_nofollow(club, client):
    club.both_games()
    found = []
    for page in (
        "",
        "map/",
        "standings/",
        "history/",
        "encounters/1/",
        "territories/9/",
        "pairings/",
        "log/",
    ):
        address = club.url("overview") + page
        for tag in re.findall(r"<a\s[^>]*href=[^>]*>", client.get(address).content.decode()):
            target = urljoin(address, unescape(re.search(r'href="([^"]*)', tag)[1]))
            if not may_fetch(client, "Googlebot", target):
                found.append(tag)
    assert found
    assert [tag for tag in found if "nofollow" not in tag] == []
