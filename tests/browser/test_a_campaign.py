import datetime as dt

import pytest

from campaign.account_links import first_account_path
from tests.support.browser import PASSWORD, fill_side, follow, map_of, press, sees, tap_score
from tests.support.casebook import position
from tests.support.club import GAME_1, GAME_2, Club


@pytest.mark.each_database
def test_from_an_empty_site_to_the_right_map(open_page):
    page = open_page()
    page.goto(first_account_path())
    page.get_by_label("Username").fill("olive")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    press(page, "Create account")
    follow(page, "New campaign")
    page.get_by_label("Name").fill("Spring War")
    press(page, "Create campaign")
    for name in ("Ramos", "von Schill", "Lilith"):
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Add")
        sees(page, f"{name} is in the campaign")
    follow(page, "Next: territories")
    for name in ("Crypt", "Office", "Marsh", "Gaol"):
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Buff", exact=True).fill(f"The {name} buff")
        press(page, "Add")
        sees(page, f"{name} is in the campaign")
    follow(page, "Next: opening position")
    for label, holder in (
        ("#1 Crypt", "Ramos"),
        ("#2 Office", "von Schill"),
        ("#3 Marsh", "Lilith"),
        ("#4 Gaol", "Lilith"),
    ):
        page.get_by_label(label, exact=True).select_option(holder)
    press(page, "Save the position")

    follow(page, "Record")
    fill_side(page, "First", "Ramos", "Jon M", 1, 3)
    assert page.locator("#id_a_stake label").all_inner_texts() == [
        "#1 Crypt\nThe Crypt buff",
        "Another territory…",
    ]
    fill_side(page, "Second", "von Schill", "Emrys", 2, 1)
    sees(page, "Ramos takes #2 Office from von Schill.")
    press(page, "Record it")
    sees(page, "Game 1 is recorded")
    follow(page, "Record another")
    follow(page, "Type the line")
    for number, line, receipt in (
        (2, "Ramos (Jon M, #2) 2-2 Lilith (Sam, #3)", "#3 Marsh is salted."),
        (3, "Lilith (Sam, #3) 5-0 Ramos (Jon M, #1), 35ss", "#3 Marsh is unsalted."),
    ):
        page.get_by_label("Report").fill(line)
        sees(page, receipt)
        press(page, "Record it")
        sees(page, f"Game {number} is recorded")
        follow(page, "Record another")

    phone = open_page(390)
    phone.goto("/c/spring-war/")
    assert map_of(phone) == position("Ramos 2*; Lilith 1 3 4")


def test_editing_a_result_in_the_admin(club, signed_in):
    club.play(GAME_1)
    page = signed_in()
    page.goto("/admin/encounters/encounter/")
    follow(page, "1")
    page.get_by_label("First side's VP").fill("2")
    page.get_by_label("Second side's VP").fill("2")
    press(page, "Save")
    sees(page, "was changed successfully")
    page.goto(club.url("map"))
    assert map_of(page) == position("Ramos 35*; von Schill 9*; Lilith 12")


def test_reversing_a_five_week_old_result(signed_in):
    club = Club("Ramos 35; von Schill 9; Lilith 12; Pandora 14")
    for weeks, line in ((5, GAME_1), (3, GAME_2), (1, "Lilith (Sam, #9) 1-5 Pandora (Alex, #14), 25ss")):
        club.play(line, club.campaign.today() - dt.timedelta(weeks=weeks))
    page = signed_in()
    page.goto(club.url("encounter", 1))
    follow(page, "Amend…")
    tap_score(page, "First", 1)
    tap_score(page, "Second", 3)
    sees(page, "von Schill (Emrys) beat Ramos (Jon M) 3–1")
    sees(page, "#9 M&SU Ridley Office passes from Pandora to von Schill.")
    sees(page, "#9 M&SU Ridley Office, from game 2 on, 2 games")
    page.get_by_label("Let it stand").check()
    page.get_by_text("Later stakes that lapse").wait_for(state="detached")
    press(page, "Save the correction")
    sees(page, "Let #9 stand in game 2")
    page.goto(club.url("map"))
    assert map_of(page) == position("von Schill 35; Lilith 12; Pandora 9 14")
