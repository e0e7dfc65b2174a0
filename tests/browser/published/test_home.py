"""A published site remembers which player its reader is."""

from playwright.sync_api import expect

from tests.support.browser import follow, press, sees
from tests.support.club import GAME_1, GAME_2, MARCH_8, Club
from tests.support.published_browsing import reading, write_site


def test_a_reader_is_remembered_from_page_to_page(from_either):
    page = from_either("standings/index.html", width=390)
    page.get_by_role("link", name="Jon M").click()
    press(page, "This is me")
    sees(page, "Remembered by this browser")
    follow(page, "War")
    expect(page.locator(".own-place")).to_contain_text("Ramos")
    follow(page, "Map")
    page.get_by_role("link", name="My page").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Jon M")


def test_the_next_publication_says_what_changed(browser, db, tmp_path):
    club = Club(slug="later")
    club.play(GAME_1)
    write_site(club.campaign, tmp_path)
    with reading(browser, f"{tmp_path.as_uri()}/") as opened:
        page = opened("players/1/index.html")
        press(page, "This is me")
        club.play(GAME_2, MARCH_8)
        write_site(club.campaign, tmp_path)
        page.reload()
        expect(page.locator("[data-since]")).to_contain_text("1 game was recorded.")
