from encounters.importers import faq
from tests.support.browser import follow, map_of, press, sees
from tests.support.casebook import position


def test_one_game_from_two_phones(club, signed_in, open_page):
    club.campaign.territories.filter(number=35).update(duration="once", then="turn")
    with club.writing() as book:
        faq.add_rulings(book, faq.starters())
    jon, emrys = signed_in(width=390), open_page(390)
    emrys.goto(club.url("card"))
    emrys.get_by_label("First Master").select_option(label="Ramos")
    emrys.get_by_label("Second Master").select_option(label="von Schill")
    press(emrys, "Show the card")
    press(emrys, "Open a game sheet")
    emrys.wait_for_url("**/sheet/*/")
    jon.goto(emrys.url)

    press(jon.get_by_role("group", name="Ramos"), "Use the buff")
    jon.get_by_role("group", name="Ramos").get_by_label("One VP more").dblclick()
    sees(emrys, "Ramos is on 2 VP.")
    press(emrys, "Next turn")
    sees(jon, "Ramos's buff ends.")
    press(emrys.get_by_role("group", name="von Schill"), "One VP more")
    emrys.get_by_label("Search the rulings").press_sequentially("conceeded")
    sees(emrys, "Your opponent, whatever the score")
    emrys.reload()
    sees(emrys, "von Schill is on 1 VP.")

    follow(emrys, "Finish")
    emrys.get_by_label("Who played Ramos").fill("Jon M")
    emrys.get_by_label("Who played von Schill").fill("Emrys")
    press(emrys, "Done")
    sees(jon, "Ramos (Jon M, #35) 2-1 von Schill (Emrys, #9), 50ss")
    follow(jon, "Record it")
    sees(jon, "Ramos takes #9")
    press(jon, "Record it")
    sees(jon, "Game 1 is recorded")
    emrys.goto(club.url("map"))
    assert map_of(emrys) == position("Ramos 9 35; Lilith 12")
