"""Choosing pictures in a browser."""

from encounters.models import Photo
from tests.support.club import GAME_1
from tests.support.pictures import photo


def chosen(count):
    return [
        {"name": f"shot-{place}.jpg", "mimeType": "image/jpeg", "buffer": photo(size=(400 + place, 300))}
        for place in range(count)
    ]


def test_too_many_are_stopped_before_sending_and_one_is_captioned_and_given_its_room(club, signed_in):
    club.play(GAME_1)
    page = signed_in(width=390)
    page.goto(club.url("write-battle-report", 1))
    pictures = page.get_by_label("Pictures")
    pictures.set_input_files(chosen(5))
    assert "room for 4 more" in pictures.evaluate("input => input.validationMessage")
    pictures.set_input_files(chosen(1))
    page.get_by_label("Caption of shot-0.jpg").fill("The well")
    # The picture never arrives, so only its stated size can give it room.
    page.route("**/pictures/1.jpg", lambda route: None)
    page.get_by_role("button", name="Save the report").click()
    box = page.get_by_alt_text("The well").bounding_box()
    assert round(box["width"] / box["height"], 2) == 1.33
    assert Photo.objects.get().caption == "The well"
