from tests.support.browser import follow, map_of, press, sees
from tests.support.casebook import position
from tests.support.texts import WHATSAPP

SHEET = (
    "No.\tTerritory\tOwner\n9\tRidley Office\tvon Schill\n12\tHollow Marsh\tLilith\n35\tBroken Crypt\tRamos"
)


def test_from_a_pasted_sheet_and_chat_to_the_right_map(signed_in):
    page = signed_in(width=390)
    follow(page, "New campaign")
    page.get_by_label("Name").fill("Moved in")
    press(page, "Create campaign")
    follow(page, "Tick them from the roster")
    for name in ("Ramos", "Von Schill", "Lilith"):
        page.get_by_label(name, exact=True).check()
    press(page, "Add the ticked Masters")
    follow(page, "Next: territories")
    follow(page, "Paste or upload a list")
    page.get_by_label("Paste it here").fill(SHEET)
    press(page, "Preview")
    press(page, "Import")
    follow(page, "4. Share")
    follow(page, "Paste past results")
    page.get_by_label("Paste it here").fill(WHATSAPP)
    press(page, "Preview")
    sees(page, "2 new games, 0 repeats")
    press(page, "Import")
    assert map_of(page) == position("Ramos 35; Lilith 9 12")
