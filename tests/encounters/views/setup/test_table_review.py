"""The table in which Masters, territories and rulings are reviewed."""

import pytest
from django.conf import settings
from django.core.management import CommandError

from campaign import limits
from encounters.views.common import table_review
from tests.support.club import GAME_1, command, text
from tests.support.database import everything_stored
from tests.support.pressing import press

SHEET = 'Territory #,Name,Owner,Buff\n9,Office,Lilith,\n40,Mill,Ramos,"Draw\na card"\n41,Gate,,'


@pytest.fixture
def preview(club, organiser):
    return lambda pasted, kind="territories": organiser.post(club.url(f"import-{kind}"), {"pasted": pasted})


def opened(client, review, row):
    sending = press(review, "Mend")
    sending.data["mend"] = row
    return sending.send(client)


def new_land(club):
    return list(club.campaign.territories.filter(number__gte=40).values_list("number", "name", "buff"))


def test_it_is_labelled_and_shows_old_beside_new(preview):
    before = everything_stored()
    words = text(preview(SHEET))
    assert "3 rows: 2 new, 1 changed." in words
    assert "Row Number Name Buff Holder" in words
    assert "2 Changed #9 M&SU Ridley Office → becomes Office Buff 9 von Schill → becomes Lilith" in words
    assert everything_stored() == before


def test_it_shows_the_holder_who_will_stay(club, preview):
    club.play(GAME_1)
    assert "Office Buff 9 Ramos The file's holder and salt are not used." in text(preview(SHEET))


def test_a_mended_row_keeps_its_other_cells(club, organiser, preview):
    review = opened(organiser, preview(SHEET), 3)
    review = press(review, "Done", {"cell-3-name": "Old Mill", "skip-5": "on"}).send(organiser)
    review = opened(organiser, review, 2)
    assert "1 new, 1 changed, 1 left out." in text(review)
    assert press(review, "Import").send(organiser).status_code == 302
    assert new_land(club) == [(40, "Old Mill", "Draw\na card")]
    club.holds("Ramos 35 40; Lilith 9 12")


def test_a_problem_is_shown_beside_the_good_rows_until_it_is_mended(club, organiser, preview):
    review = press(preview(SHEET.replace("Ramos", "Ramoss")), "Import").send(organiser)
    assert 'Row 3, column "Owner": No Master is called "Ramoss"' in text(review)
    assert ("#41 Gate" in text(review), new_land(club)) == (True, [])
    review = press(review, "Preview again", {"cell-3-holder": "Ramos"}).send(organiser)
    press(review, "Import").send(organiser)
    assert club.holdings()[40] == ("Ramos", False)


def test_the_boxes_of_a_problem_follow_a_new_choice_of_columns(club, organiser, preview):
    review = preview("number,name\nMill,40")
    review = press(review, "Preview again", {"column-0": "name", "column-1": "number"}).send(organiser)
    press(review, "Import").send(organiser)
    assert new_land(club) == [(40, "Mill", "")]


def test_mends_outlast_a_refused_choice_of_columns(club, organiser, preview):
    typed = {"cell-2-name": "Old Mill", "column-1": ""}
    refused = press(preview("number,name\n40,Mill"), "Preview again", typed).send(organiser)
    assert b'name="save"' not in refused.content
    review = press(refused, "Preview again", {"column-1": "name"}).send(organiser)
    press(review, "Import").send(organiser)
    assert new_land(club) == [(40, "Old Mill", "")]


@pytest.mark.parametrize(
    ("kind", "pasted", "meanwhile"),
    [
        ("territories", "Mill", "number,name\n36,Gate"),
        ("territories", "number,name\n9,Office", "number,name\n9,Other"),
        ("masters", "name,aliases\nRamos,Vic", "name,aliases\nRamos,Doc"),
        ("rulings", "Q. Why?\nA. So.", "Q. Why?\nA. Because."),
    ],
)
def test_nothing_is_stored_that_was_not_shown(organiser, preview, file, kind, pasted, meanwhile):
    review = preview(pasted, kind)
    command(f"import_{kind}", "war", file(meanwhile))
    before = everything_stored()
    again = press(review, "Import").send(organiser)
    assert ("Not imported yet" in text(again), everything_stored()) == (True, before)
    assert press(again, "Import").send(organiser).status_code == 302


def test_a_row_on_another_page_stays_left_out(club, organiser, preview, monkeypatch):
    monkeypatch.setattr(table_review, "ROWS_A_PAGE", 2)
    review = press(preview(SHEET), "Later rows", {"skip-3": "on"}).send(organiser)
    assert ("#41 Gate" in text(review), "Page 2 of 2" in text(review)) == (True, True)
    press(review, "Import").send(organiser)
    assert new_land(club) == [(41, "Gate", "")]


@pytest.mark.slow
def test_the_largest_sheet_fits_in_one_request(organiser, preview):
    rows = range(100, 100 + limits.TERRITORIES)
    review = preview("number,name,holder\n" + "".join(f"{n},Plot {n},Nemo{n}\n" for n in rows))
    every_row = {f"skip-{n}": "on" for n in range(2, 2 + limits.TERRITORIES)}
    sending = press(review, "Preview again", every_row)
    assert len(sending.data) < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    assert "2,000 left out" in text(sending.send(organiser))


@pytest.mark.parametrize(
    ("kind", "pasted"),
    [
        ("territories", "number,name,buff\n40,Mill,Draw, then discard"),
        ("masters", "name,titles\nSeamus,Draw, then discard"),
        ("rulings", "question,answer\nHow?,Draw, then discard"),
    ],
)
def test_a_row_with_too_many_cells_can_be_mended(organiser, preview, file, kind, pasted):
    with pytest.raises(CommandError, match=r'row 2: It has . cells.*"then discard" is left over'):
        command(f"import_{kind}", "war", file(pasted))
    review = preview(pasted, kind)
    assert "1 to mend or leave out" in text(review)
    press(press(review, "Preview again").send(organiser), "Import").send(organiser)
    assert "Draw, then discard" in repr(everything_stored())
