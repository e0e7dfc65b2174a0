"""Recording a game, and playing one from two phones, with slow and dropped requests."""

from django.contrib.sessions.models import Session

from encounters.models import Sheet
from tests.support.browser import PASSWORD, failures, fill_side, hold, lose_answer, press, sees, tap_score
from tests.support.club import GAME_1


def test_a_stake_chosen_while_its_list_is_on_the_way_stays_chosen(club, signed_in):
    page = signed_in(width=390)
    page.goto(club.url("record"))
    held = hold(page, "**/record/")
    with page.expect_request("**/record/"):
        page.select_option("#id_a_master", label="Ramos")
    page.select_option("#id_a_stake", "35")
    held[0].continue_()
    assert page.get_by_role("radio", name="#35").is_checked()


def test_recording_with_a_dropped_preview_and_a_dropped_answer(club, signed_in):
    page = signed_in(width=390)
    page.goto(club.url("record"))
    fill_side(page, "First", "Ramos", "Jon M", 35, 3)
    fill_side(page, "Second", "von Schill", "Emrys", 9, 3)
    sees(page, "is salted")
    page.route("**/record/", lambda route: route.abort(), times=1)
    tap_score(page, "Second", 1)
    sees(page, "What you typed is still here")
    sees(page, "Ramos takes #9")
    assert failures(page) == ""

    page.route("**/record/", lose_answer, times=1)
    press(page, "Record it")
    page.wait_for_url("chrome-error://**")
    page.reload()
    sees(page, "Game 1 is recorded")
    assert club.games() == 1


def test_a_game_typed_after_the_sign_in_expired_is_recorded(club, signed_in):
    page = signed_in(width=390)
    page.goto(f"{club.url('record')}?by=line")
    Session.objects.all().delete()
    page.get_by_label("Report").fill(GAME_1)
    sees(page, "Your sign-in has expired")
    press(page, "Record it")
    page.get_by_label("Username").fill("olive")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    press(page, "Send it now")
    sees(page, "Ramos takes #9")
    press(page, "Record it")
    sees(page, "Game 1 is recorded")


def test_a_campaign_closed_meanwhile_says_so_and_keeps_the_line(club, signed_in):
    page = signed_in()
    page.goto(f"{club.url('record')}?by=line")
    club.campaign.closed_on = club.campaign.today()
    club.campaign.save()
    page.get_by_label("Report").fill(GAME_1)
    sees(page, "War is closed")
    press(page, "Record it")
    page.locator(".fault").wait_for()
    assert page.get_by_label("Report").input_value() == GAME_1


def scores(page):
    return [score.split()[0] for score in page.locator(".score b").all_inner_texts()]


def test_two_phones_with_slow_and_dropped_taps(club, open_page):
    jon, emrys = open_page(390), open_page(390)
    jon.goto(f"{club.url('card')}?a_master=1&b_master=2")
    press(jon, "Open a game sheet")
    jon.wait_for_url("**/sheet/*/")
    emrys.goto(jon.url)
    for phone in (jon, emrys):
        # Neither hears of the other's taps but by tapping.
        phone.route("**/*since=*", lambda route: route.fulfill(status=204))

    jon.route("**/*do=vp*", lose_answer, times=1)
    jon.dblclick("#more-a")
    sees(jon, "Your taps are kept")
    emrys.click("#more-b")
    sees(emrys, "von Schill is on 1 VP.")
    sees(jon, "Ramos is on 2 VP.")
    assert (scores(jon), failures(jon)) == (["2", "1"], "")

    held = hold(emrys, "**/*do=next*")
    button = emrys.locator("#next").bounding_box()
    with emrys.expect_request("**/*do=next*"):
        emrys.click("#next")
    jon.click("#next")
    sees(jon, "Turn 2 starts.")
    held[0].continue_()
    sees(emrys, "The other phone had just changed the turn")
    assert emrys.locator("#next").bounding_box() == button
    assert button["y"] + button["height"] < emrys.locator("#trouble").bounding_box()["y"] < 750
    assert [event["do"] for event in Sheet.objects.get().events] == ["vp", "vp", "vp", "next"]
