"""Django admin, as its user meets it."""

from tests.support.browser import follow, press, sees
from tests.support.club import GAME_2, MARCH_8, OPENING


def test_adding_changing_and_voiding_a_game(club, signed_in):
    for name in ("Jon M", "Emrys"):
        club.campaign.players.create(name=name)
    page = signed_in()
    page.goto("/admin/")
    assert page.get_by_role("link", name="Holdings").is_hidden()
    follow(page, "Encounters")
    follow(page, "Add encounter")
    page.select_option("#id_campaign", index=1)
    page.fill("#id_date", "2021-03-01")
    page.fill("#id_soulstones", "25")
    for letter, master, player, stake, vp in (
        ("a", "Ramos", "Jon M", "#35 Broken Crypt", "3"),
        ("b", "von Schill", "Emrys", "#9 M&SU Ridley Office", "1"),
    ):
        for name, label in (("master", master), ("player", player), ("stake", stake)):
            page.select_option(f"#id_{letter}_{name}", label=f"{label} (war)")
        page.fill(f"#id_{letter}_vp", vp)
    press(page, "Preview")
    sees(page, "Confirm this change")
    press(page, "Confirm")
    sees(page, "Ramos takes #9")

    club.play(GAME_2, MARCH_8)
    follow(page, "Ramos (Jon M, #35) 3-1 von Schill (Emrys, #9), 25ss")
    page.fill("#id_a_vp", "0")
    press(page, "Save")
    sees(page, "Later stakes that lapse")
    press(page, "Confirm")
    sees(page, "was changed successfully")
    club.holds("von Schill 9 35; Lilith 12")

    page.check("#action-toggle")
    page.select_option("[name=action]", "void_entries")
    press(page, "Go")
    sees(page, "(void)")
    club.holds(OPENING)
