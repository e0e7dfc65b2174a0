"""Sorting, filtering and searching a published site's lists."""

import pytest

from tests.browser.published.campaign import AWKWARD
from tests.support.browser import follow, press, sees
from tests.support.club import Club
from tests.support.published_browsing import reading, write_site

# The text of each row or ruling on this page or, given its HTML, on another. Marked words are in brackets.
ROWS = """html => {
    const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
    return [...page.querySelectorAll("table:not([hidden]) tbody tr, #found li")].map(row => {
        const copy = row.cloneNode(true);
        for (const mark of copy.querySelectorAll("mark")) mark.replaceWith(`[${mark.textContent}]`);
        return copy.textContent.replace(/\\s+/g, " ").trim();
    });
}"""
QUERIES = {
    "standings": [
        "sort=master",
        "sort=-vp_difference",
        "sort=-faction",
        "q=guild",
        "q=jonm",
        "q=asa&sort=-won",
    ],
    "territories": [
        "sort=-name",
        "sort=holder",
        "sort=-salted",
        "q=1",
        "q=hollow",
        "holder=3",
        "show=unclaimed",
    ],
    "history": [
        "sort=date",
        "sort=-number",
        "sort=soulstones",
        "sort=-soulstones",
        "master=3",
        "master=2",
        "player=1",
        "territory=2",
        "since=2021-03-08&until=2021-03-08",
        "number=1",
    ],
    "rulings": ["q=salted", "q=Can I stake salt", "q=landles master", "q=slated", "q=zebra", "q=the"],
}


def column(page, index):
    return [text.strip() for text in page.locator(f"tbody td:nth-child({index})").all_inner_texts()]


@pytest.mark.parametrize("route", QUERIES)
def test_an_address_gives_the_rows_that_the_server_gives(from_disk, club, client, route):
    page = from_disk(f"{route}/index.html")
    for query in QUERIES[route]:
        page.goto(f"{route}/index.html?{query}")
        served = client.get(f"{club.url(route)}?{query}").text
        assert page.evaluate(ROWS) == page.evaluate(ROWS, served), query


def test_sorting_by_keyboard_and_filtering(from_either):
    page = from_either("territories/index.html", 390)
    header = page.get_by_role("columnheader", name="No.")
    header.get_by_role("button").press("Enter")
    assert header.get_attribute("aria-sort") == "ascending"
    page.keyboard.press("Space")
    assert header.get_attribute("aria-sort") == "descending"
    assert column(page, 1) == ["40", "35", "20", "12", "9", "3", "2", "1"]

    page.get_by_text("Search or filter").click()
    page.get_by_label("Show").select_option("salted")
    sees(page, "3 of 8 found.")
    follow(page, "Place 1")
    page.wait_for_url("**/territories/1/index.html")
    page.go_back()
    sees(page, "3 of 8 found.")
    assert column(page, 1) == ["3", "2", "1"]
    page.get_by_label("Number, name, district or buff").fill("nowhere")
    sees(page, "Nothing matches that filter.")
    press(page, "Clear")
    assert len(column(page, 1)) == 8


def test_searching_the_history_and_standings_by_player(from_disk):
    page = from_disk("history/index.html")
    page.get_by_text("Search or filter").click()
    page.get_by_label("Any words").fill("oneil gift")
    assert len(column(page, 3)) == 1 and AWKWARD in column(page, 3)[0]
    page.get_by_label("To", exact=True).fill("2021-03-07")
    sees(page, "Nothing matches that filter.")
    page.goto("standings/by-player/index.html?q=lilith")
    assert column(page, 2)[0].startswith("Sam") and len(column(page, 2)) == 1


def test_a_long_list_is_shown_in_parts_and_searched_whole(browser, db, tmp_path):
    club = Club(dict.fromkeys(range(1, 121), ("Ramos", True)))
    write_site(club.campaign, tmp_path, only=("static/", "published.js", "territories/index.html"))
    with reading(browser, f"{tmp_path.as_uri()}/") as opened:
        page = opened("territories/index.html?q=119")
        assert column(page, 1) == ["119"]
        press(page, "Clear")
        sees(page, "100 of 120 shown")
        press(page, "Show more")
        assert len(column(page, 1)) == 120
        assert page.locator(":focus").inner_text() == "Place 101"
