"""Accessibility: axe on every kind of page, narrow screens, the keyboard, and no JavaScript."""

import pytest
from django.contrib.auth.models import User
from django.db import connection

from encounters import demo
from encounters.ledger import player_reports
from tests.support.browser import sees
from tests.support.club import DRAW, MARCH_8
from tests.support.furnished import furnish
from tests.support.routes import addresses

NOT_PAGES = """map-svg map-png map-image timeline holders-svg control-svg feed archive territory-card undo discard answer
    campaign-png encounter-png master-png recap-png
    new-sheet starter-rulings map-editor manifest nights-ics pair-night announce-night
    answer-challenge website-zip republish pin-notice photo"""
# These are drawn by the same template as a page that is checked.
ALIKE = (
    "delete-",
    "void-decree",
    "restore-",
    "move-decree",
    "go-back-",
    "edit-faction",
    "edit-player",
    "import-masters",
    "reopen",
    "api:",
)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the pages are the same on either database")
def test_axe_finds_nothing_and_nothing_scrolls_sideways(club, signed_in):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    furnish(club, picture=False)
    page = signed_in(width=360)
    club.campaign.memberships.create(
        user=User.objects.get(username="olive"), player=club.campaign.players.get(name="Emrys")
    )
    with club.writing() as book:
        player_reports.submit(
            book,
            club.dated(DRAW.replace("Ramos (Jon M, #35)", "Lilith (Sam, #12)"), MARCH_8),
            book.cast.player_named("Sam").pk,
        )
    sheet = page.request.post(f"{demo.load_kit_demo().url('new-sheet')}?a_master=1&b_master=2").url
    page.request.post(f"{sheet}?step=figure&side=a", form={"seen": 0, "name": "Golem", "health": 8, "die": 6})
    pages = [
        a
        for name, a in addresses(club).items()
        if name not in NOT_PAGES.split() and not name.startswith(ALIKE)
    ]
    pages += [
        "/",
        "/login/",
        "/new/",
        "/nowhere",
        "/api/v1/docs",
        f"{sheet}?share",
        f"{sheet}?step=finish",
        demo.load_demo().url("overview"),
    ]
    pages += [
        f"{club.url('card')}?a_master=2&b_master=3",
        f"{club.url('pairings')}?here=2&here=3&here=4",
        f"{club.url('rulings')}?q=salt",
    ]
    faults = []
    for address in pages:
        page.emulate_media(color_scheme="light")
        page.goto(address)
        page.evaluate("document.querySelectorAll('main details').forEach(each => each.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            faults.append((address, "scrolls sideways"))
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
        found = axe.run(page, options={"runOnly": tags, "resultTypes": ["violations"]}).response["violations"]
        page.emulate_media(color_scheme="dark")
        found += page.evaluate(
            "axe.run({runOnly: ['color-contrast', 'link-in-text-block'], resultTypes: ['violations']})"
        )["violations"]
        faults += [(address, each["id"], each["nodes"][0]["html"][:150]) for each in found]
    assert not faults, "\n".join(map(str, faults))


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    raise AssertionError(f"{selector} cannot be reached by keyboard")


def test_recording_and_correcting_by_keyboard_without_javascript(club, signed_in):
    page = signed_in(java_script_enabled=False)
    page.goto(club.url("record"))
    typing = {
        "a_master": "Ramos",
        "a_player": "Jon M",
        "a_stake": "#35",
        "a_vp": 3,
        "b_master": "von",
        "b_player": "Emrys",
        "b_stake": "#9",
        "b_vp": 1,
    }
    for name, keys in typing.items():
        tab_to(page, f"[name={name}]")
        if isinstance(keys, int):
            for _ in range(keys):
                page.keyboard.press("ArrowRight")
        else:
            page.keyboard.type(keys)
    page.keyboard.press("Enter")
    sees(page, "Ramos takes #9")
    tab_to(page, ".verdict button:not(.quiet)")
    page.keyboard.press("Enter")
    sees(page, "Game 1 is recorded")

    tab_to(page, "a[href$='amend/']")
    page.keyboard.press("Enter")
    sees(page, "Amend game 1")
    tab_to(page, "[name=b_vp]")
    for key in [*["ArrowRight"] * 4, "Enter"]:
        page.keyboard.press(key)
    sees(page, "passes from Ramos to von Schill")
    tab_to(page, ".verdict button:not(.quiet)")
    page.keyboard.press("Enter")
    sees(page, "Amended game 1")
    club.holds("von Schill 9 35; Lilith 12")
