from territories.models import Shape
from tests.support.browser import follow, map_of, press, sees
from tests.support.casebook import position
from tests.support.club import OPENING
from tests.support.pictures import photo


def test_placing_by_touch_mouse_and_keyboard(club, signed_in):
    page = signed_in(has_touch=True)
    page.goto(club.url("map-picture"))
    page.get_by_label("Picture").set_input_files(
        {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": photo()}
    )
    press(page, "Upload")
    canvas = page.locator("#canvas")
    canvas.tap(position={"x": 300, "y": 300})
    press(page, "Undo")
    sees(page, "Tap where #9")
    canvas.tap(position={"x": 100, "y": 100})
    page.get_by_label("An outline").check()
    for x, y in ((300, 100), (500, 100), (400, 300), (301, 101)):
        canvas.click(position={"x": x, "y": y})
    assert page.locator("#unplaced").inner_text() == "#35 Broken Crypt"
    page.get_by_label("A pin").check()
    canvas.press("ArrowRight")
    canvas.press("Enter")
    press(page, "Save the map")
    assert map_of(page) == position(OPENING)
    shapes = {shape.territory.number: shape for shape in Shape.objects.all()}
    assert (shapes[9].pin[0] < 600, len(shapes[12].outline[0][0]), shapes[35].pin) == (True, 3, [2100, 1500])


def test_reading_the_map_and_moving_the_timeline(club, open_page):
    club.both_games()
    page = open_page(390)
    page.goto(club.url("map"))
    page.locator('[data-territory="9"]').click()
    sees(page, "Last battle")
    assert "Held by Lilith" in page.locator(".map-card").inner_text()
    page.locator(".legend button", has_text="Ramos").click()
    assert page.locator(".lit").get_attribute("data-territory") == "35"
    press(page, "Zoom in")
    assert page.locator(".map").bounding_box()["width"] > 500
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_label("Place in the campaign").fill("0")
    page.wait_for_url("**/map/?after=0")
    assert map_of(page) == position(OPENING)
    press(page, "Play")
    page.wait_for_url("**/map/?after=1")
    sees(page, "Ramos takes #9")
    page.wait_for_url("**/map/")
    assert map_of(page) == position("Ramos 35; Lilith 9 12")

    plain = open_page(java_script_enabled=False)
    plain.goto(club.url("map"))
    follow(plain, "Previous")
    assert plain.locator('[data-territory="9"]').get_attribute("data-holder") == "Ramos"
