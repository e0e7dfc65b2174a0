"""Saving and sharing a card. Headless Chromium has no way of sharing, so a script stands in for the phone's."""

from tests.support.browser import sees
from tests.support.club import GAME_1

# Like a phone on a slow line, it refuses the first try, which comes too long after the tap.
PHONE = """
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
      if (shared.push([file.name, file.type, file.size]) === 1) throw new DOMException("", "NotAllowedError");
    };
"""


def test_a_card_is_saved_anywhere_and_shared_where_the_browser_can(club, open_page):
    club.play(GAME_1)
    page = open_page(width=360)
    page.add_init_script("navigator.canShare = undefined")
    page.goto(club.url("encounter", 1))
    share = page.get_by_role("button", name="Share the picture")
    assert share.is_hidden()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a picture").click()
    saved = download.value.path().read_bytes()
    assert (download.value.suggested_filename, saved[:4]) == ("war-encounters-1.png", b"\x89PNG")

    page.add_init_script(PHONE)
    page.reload()
    page.route("**/card.png*", lambda route: route.fulfill(status=503), times=1)
    share.click()
    sees(page, "The picture could not be fetched")
    share.click()
    sees(page, "Press again to share it")
    share.click()
    assert page.evaluate("shared") == [["war-encounters-1.png", "image/png", len(saved)]] * 2
