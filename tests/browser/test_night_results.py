"""The organiser's phone: a night's results, and the record form."""

from encounters.ledger import land
from encounters.rules.values import Holding
from territories.models import Territory
from tests.support.browser import fill_side, follow, press, sees
from tests.support.club import Club

PLAYERS = ["Ada", "Ben", "Cleo", "Dev", "Emrys", "Fay", "Gus", "Hana", "Ivo", "Jon M", "Kit", "Lena"]
COUNT_INPUT = """
    for (const kind of ["click", "keydown"]) {
        addEventListener(kind, () => sessionStorage[kind] = Number(sessionStorage[kind] ?? 0) + 1, true);
    }
"""


def club_of_twelve():
    """Each has a Master of their own, who holds three territories."""
    club = Club({})
    club.campaign.masters.all().delete()
    with club.writing() as book:
        new = []
        for index, name in enumerate(PLAYERS):
            player = club.campaign.players.create(name=name)
            master = club.campaign.masters.create(name=f"Master {index + 1}", played_by=player)
            for number in range(3 * index + 1, 3 * index + 4):
                place = Territory(
                    campaign=club.campaign, number=number, name=f"Place {number}", buff="+1 card"
                )
                new.append((place, Holding(master.pk, False)))
        land.add(book, new, on=None)
    return club


def test_a_night_for_twelve_takes_at_most_42_taps(signed_in):
    club = club_of_twelve()
    page = signed_in(width=390, has_touch=True)
    page.goto(club.url("new-night"))
    page.get_by_label("Date").fill(str(club.campaign.today()))
    for box in page.locator("[name=here]").all():
        box.check()
    press(page, "Save and pair")
    follow(page, "Enter results")
    sees(page, "6 of 6 to come")

    page.add_init_script(COUNT_INPUT)
    page.reload()
    for number in range(1, 7):
        table = page.get_by_role("region", name=f"Table {number}")
        for side, vp in zip(table.locator(".side-fields").all(), (number, 3), strict=True):
            side.get_by_role("group", name="Stake").get_by_role("radio").last.tap()
            side.get_by_role("radio", name=str(vp), exact=True).tap()
        table.get_by_text("is salted" if number == 3 else "takes #").wait_for()
        table.get_by_role("button", name=f"Record table {number}").tap()
        table.get_by_role("link", name=f"Game {number}").wait_for()
    sees(page, "Every result is in")
    counted = page.evaluate("({...sessionStorage})")
    assert 24 < int(counted["click"]) <= 42
    assert "keydown" not in counted
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    tables = club.campaign.nights.get().tables.all()
    assert [(table.entry.a_vp, table.entry.b_vp) for table in tables] == [(vp, 3) for vp in range(1, 7)]
    assert sum(salted for _, salted in club.holdings().values()) == 2


def test_the_record_form_fills_in_people_asks_about_a_name_and_fits_a_phone(signed_in):
    club = club_of_twelve()
    page = signed_in(width=390)
    page.goto(club.url("record"))
    first, second = (page.get_by_role("group", name=f"{which} side") for which in ("First", "Second"))
    for master, player in (("Master 1", "Ada"), ("Master 2", "Ben")):
        first.get_by_label("Master", exact=True).select_option(label=master)
        assert first.get_by_label("Player").input_value() == player
    second.get_by_label("Player").fill("Cleo")
    second.get_by_role("radio", name="#7 Place 7").wait_for()
    second.get_by_label("Master", exact=True).select_option(label="Master 4")
    assert second.get_by_label("Player").input_value() == "Cleo"

    fill_side(page, "First", "Master 2", "Jon", 4, 3)
    assert first.locator("option:checked").inner_text() == "Master 2"
    second.get_by_role("radio", name="#10 Place 10").check()
    second.get_by_role("radio", name="More").check()
    second.get_by_label("A higher score").fill("12")
    page.get_by_label("I meant Jon M").check()
    sees(page, "Master 4 (Cleo) beat Master 2 (Jon M) 12–3")
    assert page.locator("#previewed > div").first.bounding_box()["height"] < 640
    press(page, "Record it")
    sees(page, "Game 1 is recorded")
