"""The published map: its cards, zoom and timeline, with no server to ask."""

import pytest

from tests.browser.published.campaign import AWKWARD
from tests.support.browser import follow, map_of, press, sees
from tests.support.casebook import position
from tests.support.club import Club
from tests.support.furnished import furnish
from tests.support.published_browsing import reading, write_site

OPENING = position("Ramos 35 1; von Schill 9 2*; Lilith 12 3; nobody 20")
# Describes the map of this page or, given its HTML, of another. Links are left out, as they differ by design.
DESCRIBE = """html => {
    const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
    const parts = ".lands > a, .names > text, .numbers > text, .legend > li:not([hidden]), .unplaced > li";
    return [...page.querySelectorAll(parts)].map(part => part.outerHTML
        .replace(/ href="[^#][^"]*"| class="(chosen)?"/g, "").replace(/\\s+/g, " "));
}"""
WORDS = """([html, selector]) => {
    const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
    return page.querySelector(selector).textContent.replace(/\\s+/g, " ").trim();
}"""


def go_to(page, index, query):
    page.get_by_label("Place in the campaign").fill(str(index))
    page.wait_for_function("query => document.getElementById('step-here').value === query", arg=query)


def steps_of(client, club):
    steps = client.get(club.url("timeline")).json()["steps"]
    return [f"after_decree={-step}" if step < 0 else f"after={step}" for step in steps]


def test_reading_the_map_and_playing_the_timeline(from_either):
    page = from_either("map/index.html", 390)
    today = map_of(page)
    page.locator('[data-territory="9"]').click()
    sees(page, "Last battle")
    assert "Held by Lilith" in page.locator(".map-card").inner_text()
    press(page, "Zoom in")

    go_to(page, 0, "after=0")
    assert map_of(page) == OPENING
    assert page.locator(".map").bounding_box()["width"] > 500
    press(page, "Play")
    sees(page, "Ramos takes #9")
    press(page, "Pause")
    go_to(page, 1, "after=1")
    page.reload()
    sees(page, "This is the past: the campaign after game 1")
    follow(page, "Previous")
    sees(page, "The opening position.")
    follow(page, "Back to the latest map")
    page.wait_for_url("**/index.html?by=master")
    assert map_of(page) == today


def test_the_overviews_cards_lead_to_pages_and_keep_names_as_text(from_either):
    page = from_either("index.html")
    page.locator('[data-territory="3"]').click()
    page.locator("#territory-card").get_by_role("link", name=AWKWARD, exact=True).click()
    page.wait_for_url("**/clubs/war/masters/*/index.html")
    assert AWKWARD in page.locator("h1").inner_text()


@pytest.mark.parametrize("by", ["master", "faction"])
def test_every_step_is_drawn_as_the_server_draws_it(from_disk, club, client, by):
    page = from_disk(f"map/index.html?after=1&by={by}")
    sees(page, "This is the past")
    for index, query in enumerate(steps_of(client, club)):
        go_to(page, index, query)
        served = client.get(f"{club.url('map')}?{query}&by={by}").text
        assert page.evaluate(DESCRIBE) == page.evaluate(DESCRIBE, served), query


def test_every_steps_cards_say_what_the_servers_do(from_disk, club, client):
    page = from_disk("map/index.html")
    for index, query in enumerate(steps_of(client, club)):
        go_to(page, index, query)
        for number in map_of(page):
            page.locator(f'[data-territory="{number}"]').dispatch_event("click", {"detail": 1})
            page.locator("#territory-card h2", has_text=f"#{number} ").wait_for()
            served = client.get(f"{club.url('territory-card', number)}?{query}").text
            ours, theirs = (page.evaluate(WORDS, [html, "#territory-card"]) for html in (None, served))
            assert ours == theirs, query


def test_a_date_and_another_colouring(from_disk):
    page = from_disk("map/index.html")
    follow(page, "Player")
    page.locator(".legend").get_by_role("button", name="Sam").wait_for()
    page.get_by_label("As of").fill("2021-03-02")
    press(page, "Show")
    sees(page, "This is the past: the campaign after game 2")
    page.locator(".legend").get_by_role("button", name="Sam").wait_for()


def test_a_picture_with_nothing_placed_lists_the_land_at_each_step(browser, db, tmp_path):
    club = Club()
    furnish(club)
    write_site(club.campaign, tmp_path)
    with reading(browser, f"{tmp_path.as_uri()}/") as opened:
        page = opened("map/index.html?after=0")
        sees(page, "The opening position.")
        assert map_of(page) == position("Ramos 35; von Schill 9; Lilith 12")


def test_a_step_that_cannot_be_loaded_says_so_and_can_be_tried_again(from_host):
    page = from_host("map/index.html")
    page.route("**/by-master.js", lambda route: route.fulfill(body=""), times=1)
    follow(page, "Previous")
    sees(page, "The timeline could not be loaded")
    follow(page, "Previous")
    sees(page, "This is the past")
    assert page.locator("#step-failure").is_hidden()
