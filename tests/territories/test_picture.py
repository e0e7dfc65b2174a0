import io
import json

import pytest
from PIL import Image

from territories.models import Picture, Shape
from tests.support.club import command, painted, text
from tests.support.map_files import square, svg
from tests.support.pictures import photo, upload
from tests.support.pressing import press


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_phone_photo_is_turned_upright_and_stripped(club, organiser, kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "SecretCam"})
    upload(organiser, club, photo(kind, exif=exif))
    served = organiser.get(club.url("map-image")).content
    assert Image.open(io.BytesIO(served)).size == (300, 400)
    assert b"SecretCam" not in served


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"words", "not a whole PNG"),
        (photo("GIF"), "it is a GIF"),
        (photo("PNG")[:200], "not a whole PNG"),
        (photo("PNG", (7100, 7100), "1"), "50 megapixels"),
    ],
    ids=["text", "gif", "cut", "huge"],
)
def test_a_bad_picture_leaves_the_old_map(club, organiser, data, cause):
    assert cause in text(upload(organiser, club, data))
    assert (Picture.objects.count(), Shape.objects.count()) == (0, 3)


def test_placed_territories_are_in_every_form_of_the_map(club, organiser):
    upload(organiser, club, photo())
    placed = [
        {"number": 9, "pin": [500, 500], "ring": []},
        {"number": 35, "pin": None, "ring": [[900, 100], [2000, 100], [1500, 1500]]},
    ]
    organiser.post(club.url("map-editor"), {"placed": json.dumps(placed)})
    for name in ("map", "map-svg"):
        assert painted(organiser.get(club.url(name))) == club.holdings()
    red, green, _, _ = Image.open(io.BytesIO(organiser.get(club.url("map-png")).content)).getpixel(
        (1400, 1000)
    )
    assert (red > 240, green < 20) == (True, True)


@pytest.mark.parametrize(
    "placed",
    [
        "",
        "{}x",
        '[{"number": 1}]',
        '[{"number": 9, "pin": ["<", 1], "ring": []}]',
        '[{"number": 9, "pin": [9000, 1], "ring": []}]',
        '[{"number": 9, "pin": null, "ring": [[1,1],[2,2],[3,3]]}]',
    ],
)
def test_nonsense_from_the_editor_stores_nothing(club, organiser, placed):
    upload(organiser, club, photo())
    assert (
        'class="banner error"'
        in organiser.post(club.url("map-editor"), {"placed": placed}).content.decode().split("<noscript>")[0]
    )
    assert not Shape.objects.exists()


def test_placings_stay_on_a_picture_of_the_same_proportions(club, organiser):
    upload(organiser, club, photo())
    organiser.post(club.url("map-editor"), {"placed": '[{"number": 9, "pin": [500, 500], "ring": []}]'})
    upload(organiser, club, photo(size=(800, 600)))
    assert Shape.objects.get().pin == [500, 500]


def place_on(club, organiser, size):
    upload(organiser, club, photo(size=size))
    placed = [
        {"number": 9, "pin": [4000, 2750], "ring": []},
        {"number": 35, "pin": None, "ring": [[900, 100], [2000, 100], [1500, 1100]]},
    ]
    organiser.post(club.url("map-editor"), {"placed": json.dumps(placed)})


def test_a_resized_copy_keeps_its_pins_and_outlines(club, organiser):
    place_on(club, organiser, (1600, 1100))
    assert upload(organiser, club, photo(size=(1333, 916))).status_code == 302
    assert Picture.objects.get().height == 2749
    assert Shape.objects.get(territory__number=9).pin == [4000, 2749]
    assert Shape.objects.get(territory__number=35).outline == [[[[900, 100], [2000, 100], [1500, 1100]]]]


@pytest.mark.parametrize(
    ("button", "pins"), [("Use it and keep them", [[2000, 4000], None]), ("Use it and discard them", [])]
)
def test_a_picture_of_other_proportions_asks_first(club, organiser, button, pins):
    place_on(club, organiser, (1600, 1100))
    question = upload(organiser, club, photo(size=(300, 600)))
    assert "2 territories may not fit it: #9 M&SU Ridley Office and #35" in text(question)
    assert (Picture.objects.get().height, Shape.objects.count()) == (2750, 2)
    press(question, button).send(organiser)
    assert Picture.objects.get().height == 4000
    assert [shape.pin for shape in Shape.objects.order_by("territory__number")] == pins


def test_a_pin_placed_since_the_question_is_asked_about_too(club, organiser):
    place_on(club, organiser, (1600, 1100))
    question = upload(organiser, club, photo(size=(300, 600)))
    organiser.post(club.url("map-editor"), {"placed": '[{"number": 12, "pin": [5, 5], "ring": []}]'})
    assert "3 territories" in text(press(question, "Use it and discard them").send(organiser))
    assert Shape.objects.count() == 3


def test_a_picture_asks_before_discarding_imported_outlines(club, organiser, file):
    command("import_map", "war", file(svg(square(0, 'id="t9"'))))
    assert "discards the imported outlines of 1 territory" in text(upload(organiser, club, photo()))
    assert not Picture.objects.exists()
