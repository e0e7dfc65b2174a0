"""What a player's own browser remembers: who they are, and what they last saw."""

import pytest
from playwright.sync_api import expect

from encounters.ledger import correct
from encounters.services.roster import merge_players
from tests.support.browser import follow, press, sees
from tests.support.club import GAME_1, GAME_2, MARCH_8, REVERSED_1, Club
from tests.support.nights import do, give_players


@pytest.fixture(autouse=True)
def _usual_players(club):
    give_players(club)


def page_of(club, name):
    return club.campaign.players.get(name=name).get_absolute_url()


def claim(page, club, name):
    page.goto(page_of(club, name))
    press(page, "This is me")
    sees(page, "Remembered by this browser")


def my_page(page):
    return page.get_by_role("link", name="My page")


def test_this_is_me_is_remembered_by_one_browser_for_one_campaign(club, open_page):
    club.play(GAME_1)
    page, other = open_page(width=390), open_page(width=390)
    claim(page, club, "Sam")
    page.goto(club.url("overview"))
    follow(page, "You: 2nd · Lilith")
    expect(page.get_by_role("button", name="This is me")).to_have_attribute("aria-pressed", "true")
    page.goto(club.url("map"))
    my_page(page).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sam")
    assert page.context.cookies() == []

    other.goto(club.url("overview"))
    expect(other.locator(".own-place")).to_be_hidden()
    page.goto(Club(slug="another").url("overview"))
    expect(my_page(page)).to_be_hidden()

    page.goto(page_of(club, "Sam"))
    press(page, "This is me")
    sees(page, "Forgotten")
    expect(my_page(page)).to_be_hidden()


def test_someone_who_shares_a_master_has_its_place_on_the_overview(club, open_page):
    club.play(GAME_1.replace("Jon M", "Mo"))
    page = open_page(width=390)
    claim(page, club, "Mo")
    page.goto(club.url("overview"))
    expect(page.locator(".own-place")).to_have_text("You: 1st · Ramos")


def test_what_changed_since_they_last_looked(club, open_page):
    game = club.play(GAME_1)
    page = open_page(width=390)
    since, new = page.locator("[data-since]"), page.locator(".home .new")
    claim(page, club, "Jon M")
    expect(since).to_be_hidden()

    club.play(GAME_2, MARCH_8)
    page.goto(page_of(club, "Sam"))
    expect(since).to_be_hidden()
    my_page(page).click()
    expect(since).to_have_text(
        "Since you last looked: 1 game was recorded. Ramos went from 1st to 2nd. You lost #9."
    )
    expect(new).to_have_count(1)
    expect(new).to_contain_text("game 2")

    page.reload()
    expect(since).to_be_hidden()
    expect(new).to_have_count(0)

    with club.writing() as book:
        correct.amend(book, game, club.dated(REVERSED_1))
    page.reload()
    expect(since).to_contain_text("You lost #35.")
    expect(new.last).to_contain_text("game 1")


def test_an_account_needs_no_choice(club, signed_in, django_user_model):
    page = signed_in(width=390)
    user, sam = django_user_model.objects.get(username="olive"), club.campaign.players.get(name="Sam")
    club.campaign.memberships.create(user=user, player=sam)
    page.goto(club.url("mine"))
    club.both_games()
    page.reload()
    expect(page.locator("[data-since]")).to_contain_text("2 games were recorded. You gained #9.")


def test_a_player_who_was_merged_away_is_forgotten(club, open_page):
    page = open_page(width=390)
    claim(page, club, "Alex")
    alex, sam = (club.campaign.players.get(name=name).pk for name in ("Alex", "Sam"))
    do(club, merge_players, player_id=alex, into_id=sam)
    page.goto(club.url("overview"))
    expect(page.locator(".own-place")).to_be_hidden()
    expect(my_page(page)).to_be_hidden()


def test_storage_that_is_spoilt_or_refused_breaks_nothing(club, open_page):
    page = open_page(width=390)
    for junk in ("{", "7", '{"player": 1, "page": "elsewhere"}'):
        claim(page, club, "Sam")
        page.evaluate(
            "junk => Object.keys(localStorage).forEach(key => localStorage.setItem(key, junk))", junk
        )
        page.goto(club.url("overview"))
        expect(my_page(page)).to_be_hidden()

    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Refused') }})"
    )
    page.goto(page_of(club, "Sam"))
    press(page, "This is me")
    sees(page, "This browser will not remember it")


def test_without_scripts_the_home_is_whole_and_offers_no_choice(club, open_page):
    page = open_page(width=390, java_script_enabled=False)
    page.goto(page_of(club, "Sam"))
    sees(page, "Buff 12")
    expect(page.get_by_text("This is me")).to_be_hidden()
    expect(page.get_by_text("My page")).to_be_hidden()
