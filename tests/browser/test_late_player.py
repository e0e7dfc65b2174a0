from playwright.sync_api import expect

from tests.support.browser import press, sees
from tests.support.crews import links
from tests.support.nights import give_players


def test_a_latecomer_gets_a_separate_crew_and_a_foothold(club, signed_in):
    give_players(club)
    page = signed_in(width=390)
    page.goto(club.url("add-player"))
    separate, reason = page.get_by_label("Start a separate crew"), page.get_by_label("Reason")
    expect(separate).to_be_hidden()
    expect(reason).to_be_hidden()
    page.get_by_label("Their name").fill("Jon")
    page.get_by_label("Their Master").select_option(label="Lilith · Sam")
    separate.check()
    expect(page.get_by_label("The crew's name")).to_be_visible()
    page.get_by_label("A foothold").select_option("9")
    expect(reason).to_be_visible()
    expect(page.locator("#preview")).to_contain_text("Ridley Office")
    with page.expect_response(lambda response: "meant-jon=Jon&" in f"{response.request.post_data}&"):
        page.get_by_label("Jon is a new player").check()
    expect(page.locator("[name=seen]")).not_to_have_value("")
    press(page, "Add them")
    sees(page, "Jon plays Lilith II, a separate crew of Lilith.")
    assert links(club.campaign)["Lilith II"] == ("Jon", "Lilith")
    assert club.holdings()[9] == ("Lilith II", False)
