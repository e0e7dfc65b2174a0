import pytest

from territories.models import Picture, Shape
from tests.support.browser import follow, press, sees
from tests.support.map_files import square, svg
from tests.support.pictures import photo

DRAWING = svg(square(0) + square(1) + square(2, 'id="Hollow_Marsh"') + square(3, 'id="The_Ocean"'))


def review(page, club):
    page.goto(club.url("import-map"))
    page.get_by_label("Map file").set_input_files(
        {"name": "map.svg", "mimeType": "image/svg+xml", "buffer": DRAWING.encode()}
    )
    press(page, "Read it")


def region(page, label):
    return page.locator(".sketch").get_by_role("link", name=label)


def stored_from_left_to_right(page):
    page.wait_for_url("**/opening/")
    return [shape.territory.name for shape in sorted(Shape.objects.all(), key=lambda shape: shape.outline)]


def test_tapping_regions_matches_them_or_leaves_them_out(club, signed_in):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    expect = pytest.importorskip("playwright.sync_api").expect
    page = signed_in(width=390, has_touch=True)
    review(page, club)
    choice = page.locator(".region-card select")
    region(page, "Unnamed region 1").tap()
    choice.select_option("#35 Broken Crypt")
    # The territory moves to the region that was tapped last.
    region(page, "Unnamed region 2").tap()
    choice.select_option("#35 Broken Crypt")
    expect(region(page, "Unnamed region 1")).to_have_attribute("data-fate", "left-out")
    expect(page.locator("#row-1")).to_contain_text("#35 Broken Crypt, with this shape")
    region(page, "Hollow Marsh").tap()
    press(page, "Leave it out")
    expect(page.get_by_label("Leave out Hollow Marsh")).to_be_checked()
    expect(page.locator("#shapeless tbody tr:visible")).to_have_count(2)
    region(page, "The Ocean").tap()
    press(page, "Use it")
    sees(page, "Matched 1, new 1, left out 2.")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert axe.run(page).response["violations"] == []
    press(page, "Use this map")
    assert stored_from_left_to_right(page) == ["Broken Crypt", "The Ocean"]


def test_the_list_works_by_keyboard_without_scripts(club, signed_in):
    page = signed_in(java_script_enabled=False)
    review(page, club)
    region(page, "Unnamed region 2").click()
    page.keyboard.press("Tab")
    page.keyboard.type("9")
    page.get_by_label("Leave out Hollow Marsh").press("Space")
    page.get_by_label("Name for Unnamed region 1").fill("Pier")
    page.keyboard.press("Enter")
    sees(page, "New: #36 Pier")
    page.get_by_role("button", name="Use this map").press("Enter")
    assert stored_from_left_to_right(page) == ["Pier", "M&SU Ridley Office"]


def test_a_picture_asks_before_its_pins_are_discarded(club, signed_in):
    page = signed_in(width=390)

    def upload(size):
        page.goto(club.url("map-picture"))
        page.get_by_label("Picture").set_input_files(
            {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": photo(size=size)}
        )
        press(page, "Upload")

    upload((1600, 1100))
    page.locator("#canvas").click(position={"x": 100, "y": 100})
    press(page, "Save the map")
    sees(page, "The map is saved")
    upload((1333, 916))
    sees(page, "Kept the pins and outlines of 1 territory")
    upload((300, 600))
    sees(page, "may not fit it: #9")
    follow(page, "Keep the old map")
    assert (Picture.objects.get().height, Shape.objects.count()) == (2749, 1)
    upload((300, 600))
    press(page, "Use it and discard them")
    page.wait_for_url("**/editor/")
    assert (Picture.objects.get().height, Shape.objects.count()) == (4000, 0)
