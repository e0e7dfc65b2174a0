"""A published site with axe, on a narrow screen, and with no scripts."""

import pytest

from tests.support.browser import fill_side, sees

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
LISTS = ["standings", "standings/by-player", "territories", "history", "rulings", "masters/1"]


def test_axe_finds_nothing_and_nothing_scrolls_sideways(from_host):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page, faults = from_host("index.html", 360), []

    def check():
        page.evaluate("document.querySelectorAll('main details').forEach(each => each.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            faults.append((page.url, "scrolls sideways"))
        found = axe.run(page, options={"runOnly": TAGS, "resultTypes": ["violations"]}).response["violations"]
        faults.extend((page.url, each["id"], each["nodes"][0]["html"][:150]) for each in found)

    check()
    for folder in LISTS:
        page.goto(f"{folder}/index.html?sort=-held")
        check()
    page.goto("map/index.html?after=2")
    sees(page, "Colour by")
    check()
    page.goto("report/index.html")
    fill_side(page, "First", "Ramos", "Jon M", 35, 1)
    fill_side(page, "Second", "Lilith", "Somebody", 12, 1)
    check()
    assert not faults, "\n".join(map(str, faults))


def test_without_scripts_everything_can_be_read_and_no_control_is_dead(from_disk):
    page = from_disk("index.html", java_script_enabled=False)
    for folder in [*LISTS, "map", "report"]:
        page.goto(f"{folder}/index.html")
        controls = page.locator("main :is(button:enabled, input, select, a[href^='?']):visible")
        assert controls.all_inner_texts() == [], folder
    sees(page, "Write one line like this")
    page.goto("history/index.html")
    assert page.locator("tbody tr:visible").count() == 8


def test_every_page_says_when_the_site_was_published(from_either):
    page = from_either("index.html")
    when = page.locator("footer time").inner_text()
    page.goto("encounters/1/index.html")
    assert page.locator("footer time:visible").inner_text() == when
