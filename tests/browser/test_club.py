from tests.support.browser import PASSWORD, fill_side, follow, map_of, press, sees
from tests.support.casebook import position
from tests.support.club import OPENING


def test_from_invitation_to_the_changed_map_on_a_phone(club, signed_in, open_page):
    owner = signed_in(width=390)
    owner.goto(club.url("people"))
    press(owner, "Make a link")
    player = open_page(390)
    player.goto(owner.locator("#secret").inner_text())
    for label, typed in (
        ("Username", "jon"),
        ("Password", PASSWORD),
        ("Password confirmation", PASSWORD),
        ("Your name in results", "Jon M"),
    ):
        player.get_by_label(label, exact=True).fill(typed)
    press(player, "Join")
    follow(player, "Report a game")
    fill_side(player, "First", "Ramos", "Jon M", 35, 3)
    fill_side(player, "Second", "von Schill", "Emrys", 9, 1)
    sees(player, "Ramos takes #9")
    press(player, "Send the report")
    sees(player, "waits to be confirmed")
    follow(player, "Map")
    assert map_of(player) == position(OPENING)

    owner.goto(club.url("overview"))
    follow(owner, "1 thing to settle")
    press(owner, "Record the ticked games")
    sees(owner, "Recorded game 1")
    player.reload()
    assert map_of(player) == position("Ramos 9 35; Lilith 12")
