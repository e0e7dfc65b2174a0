"""A league and a border war, from set-up to a changed map."""

import datetime as dt

from campaign.models import Campaign
from territories.neighbours import neighbours_of
from tests.support.browser import fill_side, follow, map_of, press, sees, tap_score


def set_up(page, name, kind, masters, territories):
    """Leaves the page at the opening position."""
    page.goto("/")
    follow(page, "New campaign")
    page.get_by_label("Name").fill(name)
    page.get_by_role("radio", name=kind).check()
    if kind == "League":
        page.get_by_label("Last day").fill(str(dt.date.today() + dt.timedelta(weeks=8)))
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
        page, "Marches", "Border war", ["Ramos", "Lilith"], [f"{name} Ward" for name in "ABCDEFGH"]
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
