"""A league and a border war, from set-up to a changed map, and the scripts that offer their stakes."""

import datetime as dt

from campaign.models import Campaign
from encounters.rules.presets import BORDER_WAR
from territories.neighbours import neighbours_of
from tests.support.browser import fill_side, follow, map_of, press, sees, tap_score
from tests.support.club import Club
from tests.support.published_browsing import reading, write_site


def set_up(page, name, kind, masters, territories):
    """Leaves the page at the opening position."""
    page.goto("/")
    follow(page, "New campaign")
    page.get_by_label("Name").fill(name)
    page.get_by_role("radio", name=kind).check()
    if kind == "League":
        page.get_by_label("Last day", exact=True).fill(str(dt.date.today() + dt.timedelta(weeks=8)))
    press(page, "Create campaign")
    for names, onward in ((masters, "Next: territories"), (territories, "Next: opening position")):
        for each in names:
            page.get_by_label("Name", exact=True).fill(each)
            press(page, "Add")
            sees(page, f"{each} is in the campaign")
        follow(page, onward)
    return Campaign.objects.get(name=name)


def record(page, receipt):
    sees(page, receipt)
    press(page, "Record it")
    sees(page, "is recorded")


def test_a_league(signed_in):
    page = signed_in(width=390)
    campaign = set_up(
        page, "Spring", "League", ["Ramos", "Lilith", "Pandora"], ["Crypt", "Office", "Marsh", "Gaol"]
    )
    for label, holder in (("#1 Crypt", "Ramos"), ("#2 Office", "Ramos"), ("#3 Marsh", "Lilith")):
        page.get_by_label(label, exact=True).select_option(holder)
    press(page, "Save the position")

    page.goto(campaign.url("record"))
    fill_side(page, "First", "Ramos", "Jon M", 1, 5)
    fill_side(page, "Second", "Lilith", "Sam", 3, 1)
    sees(page, "Last stand")
    record(page, "Lilith makes a last stand, and keeps #3 Marsh, salted.")

    page.goto(f"{campaign.url('card')}?a_master=3&b_master=1")
    sees(page, "2 extra soulstones")
    page.get_by_role("radio", name="#4 Gaol").check()
    page.get_by_role("radio", name="#2 Office").check()
    sees(page, "Pandora wins #4 Gaol as a prize.")
    press(page, "Record the result")
    page.get_by_role("group", name="First side").get_by_label("Player").fill("Alex")
    tap_score(page, "First", 4)
    tap_score(page, "Second", 2)
    record(page, "Pandora wins #4 Gaol as a prize.")

    page.goto(campaign.url("map"))
    assert map_of(page) == {
        1: ("Ramos", False),
        2: ("Pandora", False),
        3: ("Lilith", True),
        4: ("Pandora", False),
    }


def test_a_border_war(signed_in):
    page = signed_in()
    campaign = set_up(
        page, "Marches", "Border war", ["Ramos", "Lilith"], [f"{name} Ward" for name in "ABCDEF"]
    )
    page.locator("a[href^='?deal=']").click()
    press(page, "Save this deal")
    page.goto(campaign.url("map"))
    before, neighbours = map_of(page), neighbours_of(campaign)

    def front(master, opponent):
        held = [number for number, (holder, _) in sorted(before.items()) if holder == master]
        return [
            number for number in held if any(before[other][0] == opponent for other in neighbours[number])
        ]

    page.goto(f"{campaign.url('card')}?a_master=1&b_master=2")
    assert page.locator(".front-map [data-front]").count() == len(
        front("Ramos", "Lilith") + front("Lilith", "Ramos")
    )

    page.goto(campaign.url("record"))
    fill_side(page, "First", "Ramos", "Jon M", front("Ramos", "Lilith")[0], 6)
    fill_side(page, "Second", "Lilith", "Sam", stake := front("Lilith", "Ramos")[0], 2)
    sees(page, f"Ramos takes #{stake} ")
    offered = page.locator("[name=a_stake]").evaluate_all("all => all.map(button => button.value)")
    assert offered == [*map(str, front("Ramos", "Lilith")), "other"]
    record(page, f"Ramos takes #{stake} ")
    page.goto(campaign.url("map"))
    assert map_of(page) == before | {stake: ("Ramos", False)}


def club_with_many_prizes():
    opening = "Ramos 1 2 3; von Schill 4 5; nobody 20* 21 22 23 24 25 26"
    return Club(opening, rules=BORDER_WAR.rules, borders=[(3, 4)])


def name_a_prize(page, which, master, number):
    side = page.get_by_role("group", name=f"{which} side")
    side.get_by_label("Master", exact=True).select_option(label=master)
    side.get_by_label("Player").fill(f"{which} player")
    side.get_by_role("radio", name="A prize").check()
    side.get_by_label("Which prize").select_option(str(number))


def check_a_prize_outlasts_the_choice_of_opponent(page):
    name_a_prize(page, "First", "Ramos", 20)
    tap_score(page, "First", 3)
    fill_side(page, "Second", "von Schill", "Emrys", 4, 1)
    sees(page, "Ramos wins #20 Place 20 as a prize.")
    offered = page.locator("[name=a_stake]").evaluate_all("all => all.map(button => button.value)")
    assert offered == ["3", "other", "prize"]
    assert page.locator("[name=a_stake_prize]").input_value() == "20"


def test_the_record_form_lists_many_prizes(signed_in):
    page = signed_in(width=390)
    page.goto(club_with_many_prizes().url("record"))
    check_a_prize_outlasts_the_choice_of_opponent(page)


def test_so_does_a_published_site(browser, db, tmp_path):
    write_site(club_with_many_prizes().campaign, tmp_path / "site")
    with reading(browser, f"{tmp_path.as_uri()}/site/") as opened:
        page = opened("report/index.html", 390)
        check_a_prize_outlasts_the_choice_of_opponent(page)
        page.reload()
        sees(page, "Ramos (First player, #20) 3-1 von Schill (Emrys, #4), 50ss")
        name_a_prize(page, "Second", "von Schill", 20)
        sees(page, "#20 cannot be both sides' stake.")
