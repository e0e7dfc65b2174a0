"""Two players' phones: a challenge, from sending it to the changed map."""

import pytest

from tests.support.browser import PASSWORD, follow, map_of, press, sees
from tests.support.nights import give_players
from tests.support.reporting import confirmed_by

WIDTH = 390


@pytest.fixture
def phone_of(club, open_page, django_user_model):
    give_players(club)

    def opened(name):
        user = django_user_model.objects.create_user(name.split()[0].lower(), password=PASSWORD)
        club.campaign.memberships.create(
            user=user, role="player", player=club.campaign.players.get(name=name)
        )
        page = open_page(width=WIDTH, has_touch=True)
        page.goto(f"/login/?next={club.url('challenges')}")
        page.get_by_label("Username").fill(user.username)
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        sees(page, "Whom to challenge")
        return page

    return opened


def check_usable(page):
    """It does not scroll sideways, and axe finds nothing on it."""
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH
    assert axe.run(page, options={"resultTypes": ["violations"]}).response["violations"] == []


def test_a_challenge_goes_from_sending_to_the_changed_map(club, phone_of):
    confirmed_by(club, "opponent")
    jon = phone_of("Jon M")
    sees(jon, "You have never met")
    follow(jon, "Challenge Emrys with von Schill")
    jon.get_by_role("radio", name="#35 Broken Crypt").tap()
    check_usable(jon)
    press(jon, "Send the challenge")
    sees(jon, "Your challenge to Emrys is sent")

    emrys = phone_of("Emrys")
    check_usable(emrys)
    follow(emrys, "Answer")
    emrys.get_by_role("radio", name="#9 M&SU Ridley Office").tap()
    press(emrys, "Accept")
    sees(emrys, "The challenge is accepted")

    jon.reload()
    follow(jon, "Report the score")
    for master, vp in (("Ramos", "3"), ("von Schill", "1")):
        jon.get_by_role("group", name=master).get_by_role("radio", name=vp, exact=True).tap()
    sees(jon, "Ramos takes #9")
    check_usable(jon)
    press(jon, "Send the report")
    sees(jon, "The score is reported")
    assert club.games() == 0

    emrys.reload()
    follow(emrys, "See the report")
    press(emrys, "That is right")
    sees(emrys, "recorded as game 1")

    jon.reload()
    follow(jon, "See the map")
    assert map_of(jon) == {9: ("Ramos", False), 12: ("Lilith", False), 35: ("Ramos", False)}
