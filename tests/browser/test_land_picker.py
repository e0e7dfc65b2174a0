"""Picking a decree's territories on the map and in the list."""

from playwright.sync_api import expect

from territories.models import District
from tests.support.browser import press, sees


def test_the_map_the_district_and_the_boxes_agree(club, signed_in):
    marsh = District.named(club.campaign, "Marsh")
    club.campaign.territories.filter(number__in=[9, 12]).update(district=marsh)
    page = signed_in()
    page.goto(club.url("new-decree"))
    page.get_by_label("Decree").select_option("salt")
    page.get_by_label("Reason").fill("Plague")

    page.locator("[data-territory='35']").dispatch_event("click")
    expect(page.get_by_label("Broken Crypt Ramos")).to_be_checked()
    page.get_by_label("All of Marsh").press("Space")
    expect(page.locator(".picked")).to_have_count(3)
    page.get_by_role("searchbox").fill("lilith")
    expect(page.locator("[name=territory]:visible")).to_have_count(1)
    page.get_by_label("Hollow Marsh Lilith").uncheck()
    expect(page.locator("[name=district]")).not_to_be_checked()

    sees(page, "#9 M&SU Ridley Office and #35 Broken Crypt are salted by decree.")
    press(page, "Issue it")
    sees(page, "Issued decrees 1 to 2.")
    club.holds("Ramos 35*; von Schill 9*; Lilith 12")
