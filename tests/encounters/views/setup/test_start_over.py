import pytest

from tests.support.club import GAME_1
from tests.support.database import everything_stored
from tests.support.pressing import press


@pytest.mark.parametrize(
    ("route", "pasted"),
    [
        ("import-masters", "\nBête <Noire>\r\nSeamus"),
        ("import-territories", "Old Mill\nFen Gate"),
        ("import-rulings", "Q. Why?\nA. So."),
        ("import-results", f"2021-03-01 {GAME_1}"),
    ],
)
def test_starting_over_keeps_the_paste(club, organiser, route, pasted):
    before = everything_stored()
    review = organiser.post(club.url(route), {"pasted": pasted})
    again = press(press(review, "Start over").send(organiser), "Preview").data
    assert (again["pasted"], "carried" in again) == ([pasted], False)
    assert everything_stored() == before


def test_starting_over_from_a_file_asks_for_another(club, organiser):
    page = organiser.get(club.url("import-masters"))
    review = press(page, "Preview", {"file": b"name\nSeamus"}).send(organiser)
    assert press(press(review, "Start over").send(organiser), "Preview").data["pasted"] == [""]
