"""Pages that replace a part of themselves: slow answers, failed ones, and the address bar."""

import pytest

from encounters.importers import faq
from encounters.models import Sheet
from territories.kit import stock
from tests.support.browser import failures, follow, hold, press, sees
from tests.support.club import GAME_1, GAME_2, MARCH_8


@pytest.fixture
def sheet(club, open_page):
    """A phone with a new game sheet, in a campaign that uses the kit."""
    club.campaign.kit = True
    club.campaign.save()
    stock(club.campaign)
    page = open_page(390)
    page.goto(f"{club.url('card')}?a_master=1&b_master=2")
    press(page, "Open a game sheet")
    page.wait_for_url("**/sheet/*/")
    return page


def test_taps_made_while_one_is_under_way_follow_it_in_order(sheet):
    held = hold(sheet, "**/*do=vp*")
    for button in ("#more-a", "#more-b", "#more-b", "#less-a", "#more-b"):
        sheet.click(button)
    assert len(held) == 1
    sheet.unroute("**/*do=vp*")
    sees(sheet, "is on 3 VP.")
    assert [score.split()[0] for score in sheet.locator(".score b").all_inner_texts()] == ["0", "3"]
    assert sheet.locator("#trouble").is_hidden()
    assert sheet.evaluate("document.activeElement.id") == "more-b"


def test_a_tap_keeps_a_figure_open_and_shows_its_refusal(sheet):
    follow(sheet, "Add a figure")
    sheet.locator("[name=name]").fill("Golem")
    sheet.locator("[name=health]").fill("8")
    press(sheet, "Done")
    sheet.locator(".figure-card summary").click()
    sheet.click("#less-a")
    sees(sheet, "VP must be from 0")
    assert sheet.get_by_role("link", name="Attack it").is_visible()
    sheet.click("#more-a")
    sheet.locator("#announced", has_text="is on 1 VP.").wait_for(state="attached")


@pytest.mark.parametrize("answer", [None, {"status": 500}, {"body": "<p>Join our Wi-Fi</p>"}])
def test_a_tap_that_fails_says_so_and_is_sent_again(sheet, answer):
    sheet.route("**/*do=vp*", lambda route: route.fulfill(**answer) if answer else route.abort(), times=1)
    sheet.click("#more-a")
    sees(sheet, "Your taps are kept")
    sees(sheet, "is on 1 VP.")
    assert failures(sheet) == ""


def test_a_search_and_a_change_of_stake_set_the_address(club, open_page):
    with club.writing() as book:
        faq.add_rulings(book, faq.starters())
    club.both_games()
    page = open_page()
    page.goto(club.url("rulings"))
    page.get_by_label("Search").press_sequentially("conceded")
    page.wait_for_url("**/rulings/?q=conceded")
    sees(page, "Your opponent, whatever the score")

    page.goto(f"{club.url('card')}?a_master=1&b_master=3")
    page.locator("[name=a_stake][value='35']").check()
    page.locator("[name=b_stake][value='12']").check()
    page.wait_for_url("**b_stake=12")
    sees(page, "Ramos takes #12")


def test_the_map_says_when_a_card_or_a_step_cannot_be_fetched(club, open_page):
    club.both_games()
    page = open_page()
    page.goto(club.url("map"))
    page.locator('[data-territory="12"]').click()
    sees(page, "Buff 12")
    assert failures(page) == ""
    page.route("**/card/*", lambda route: route.abort(), times=1)
    page.locator('[data-territory="9"]').click()
    sees(page, "The site did not answer")
    assert "Hollow Marsh" not in page.locator(".map-card").inner_text()
    sees(page, "Buff 9")
    assert failures(page) == ""

    page.route("**/map/?after=0", lambda route: route.fulfill(status=500))
    press(page, "Play")
    sees(page, "The site did not answer")
    assert page.get_by_role("button", name="Play").is_visible()


def test_the_timeline_keeps_the_zoom_and_the_keyboard_focus(club, open_page):
    club.both_games()
    page = open_page(390)
    page.goto(club.url("map"))
    page.get_by_label("Place in the campaign").wait_for()
    press(page, "Zoom in")
    page.get_by_role("link", name="Previous").press("Enter")
    page.wait_for_url("**/map/?after=1")
    page.keyboard.press("Enter")
    page.wait_for_url("**/map/?after=0")
    assert page.locator("#step-previous:focus").count() == 1
    assert page.locator(".map").bounding_box()["width"] > 500


def test_the_timeline_keeps_its_buttons_in_place_and_takes_in_new_entries(club, open_page):
    club.play(GAME_1)
    page = open_page(390)
    page.goto(f"{club.url('map')}?after=0")
    page.get_by_label("Place in the campaign").wait_for()
    place = page.locator("#step-next").bounding_box()
    club.play(GAME_2, MARCH_8)
    club.play("Ramos (Jon M, #35) 1-1 Lilith (Sam, #12), 25ss", MARCH_8)
    for number in (1, 2, 3):
        page.click("#step-next")
        page.locator("#step-receipt", has_text=f"game {number} ·").wait_for()
        assert page.locator("#step-next").bounding_box() == place


def test_the_card_opens_a_sheet_with_the_ticked_stake_after_a_dropped_request(club, open_page):
    club.play(GAME_1)
    page = open_page(390)
    page.goto(f"{club.url('card')}?a_master=1&b_master=3")
    page.route("**/card/*", lambda route: route.abort())
    page.locator("[name=a_stake][value='35']").check()
    sees(page, "The site did not answer")
    press(page, "Open a game sheet")
    page.wait_for_url("**/sheet/*/")
    assert Sheet.objects.get().start["a"]["number"] == 35


def test_a_double_tap_still_shows_the_token(club, signed_in):
    page = signed_in()
    page.goto(club.url("tokens"))
    page.get_by_label("Name").fill("Bot")
    prevented = page.evaluate("""() => {
        const button = [...document.querySelectorAll("button")].find((each) => each.innerText === "Make it");
        const prevented = [];
        addEventListener("submit", (event) => prevented.push(event.defaultPrevented));
        button.click();
        button.click();
        return prevented;
    }""")
    assert prevented == [False, True]
    page.locator("[data-copy]").wait_for(state="attached")
    assert club.campaign.tokens.count() == 1


def test_a_tap_that_the_site_cannot_take_does_not_block_the_next(sheet):
    sheet.route("**/*do=vp&side=a", lambda route: route.fulfill(status=500))
    sheet.click("#more-a")
    sees(sheet, "The site could not do that")
    sheet.click("#more-b")
    sees(sheet, "von Schill is on 1 VP.")


def test_slow_taps_are_shown_refused_ones_are_counted_and_a_double_tap_moves_the_clock_once(sheet):
    hold(sheet, "**/*less*")
    sheet.dblclick("#less-a")
    sees(sheet, "Sending 2 taps")
    sheet.unroute("**/*less*")
    sees(sheet, "2 taps were not counted")
    sheet.dblclick("#next")
    sheet.click("#more-a")
    sees(sheet, "is on 1 VP.")
    assert [event["do"] for event in Sheet.objects.get().events] == ["next", "vp"]
