"""What a chat is told about a link, and what each card says. `presenters/test_cards.py` looks at their pixels."""

import xml.etree.ElementTree as ET
from urllib.parse import urlsplit

import pytest
from django.test import Client

from encounters.ledger import correct, seasons
from encounters.presenters.recaps import recap_of
from tests.support.cards import words_of
from tests.support.club import DRAW, GAME_1, MARCH_1, MARCH_8, REVERSED_1, Club, Tags
from tests.support.published import Markup

pytestmark = pytest.mark.usefixtures("undrawn")
SITE = "http://testserver"


def head(client, address):
    return Markup(client.get(address).content)


def card_of(client, address):
    return words_of(client.get(head(client, address).meta("og:image")))


def test_each_has_its_own_picture_and_words(club, client):
    club.play(GAME_1)
    expected = {
        club.url("recap", "2021-03-01"): (
            str(recap_of(club.campaign, MARCH_1)),
            "1 March 2021: 1 game, and 1 territory changed hands. Ramos 3–1 von Schill.",
        ),
        club.url("overview"): ("War", "Ramos leads. "),
        club.url("encounter", 1): (
            "Ramos 3–1 von Schill",
            "Game 1, 1 March 2021. Ramos (Jon M) beat von Schill",
        ),
        club.masters["Ramos"].get_absolute_url(): (
            "Ramos",
            "1st in War. 2 territories, and 66.67% control. Won 1,",
        ),
    }
    for address, (title, description) in expected.items():
        page = head(client, f"{address}?sort=date")
        assert (page.meta("og:title"), page.meta("og:url")) == (title, SITE + address)
        assert page.meta("og:description").startswith(description)
        assert page.meta("og:image").startswith(f"{SITE}{address}card.png?v=")
        assert (page.meta("og:image:width"), page.meta("og:image:height")) == ("1200", "630")
        assert "Ramos" in page.meta("og:image:alt")
        assert page.meta("twitter:card") == "summary_large_image"
        (save,) = [tag for tag in page.all("a") if "download" in tag and "card.png" in tag["href"]]
        assert SITE + save["href"] == page.meta("og:image")


def test_another_page_has_the_campaigns_card_and_its_own_address(club, client):
    page = head(client, f"{club.url('standings')}?by=player")
    assert urlsplit(page.meta("og:image")).path == club.url("campaign-png")
    assert page.meta("og:url") == f"{SITE}{club.url('standings')}?by=player"
    assert head(client, f"{club.url('rules')}?q={'x' * 300}").meta("og:url") == SITE + club.url("rules")


def test_a_notice_has_its_own_words_as_plain_text(club, client):
    notice = club.campaign.notices.create(
        date=MARCH_8, title="Blight", text="It **spreads**.\n\n" + "Far. " * 99
    )
    page = head(client, notice.get_absolute_url())
    assert page.meta("og:title") == "Blight"
    assert page.meta("og:description").startswith("It spreads. Far.")
    assert len(page.meta("og:description")) <= 300
    assert urlsplit(page.meta("og:image")).path == club.url("campaign-png")


def test_addresses_are_on_the_public_one_if_that_is_set(club, client, settings):
    settings.PUBLIC_URL = "https://club.example"
    page = head(client, club.url("overview"))
    assert page.meta("og:url") == "https://club.example/c/war/"
    assert page.meta("og:image").startswith("https://club.example/c/war/card.png")


def test_a_correction_changes_the_picture_and_its_address(club, client):
    game, address = club.play(GAME_1), club.url("encounter", 1)
    before = head(client, address).meta("og:image")
    assert "Ramos takes #9 M&SU Ridley Office from von Schill." in card_of(client, address)
    with club.writing() as book:
        correct.amend(book, game, club.dated(REVERSED_1))
    assert head(client, address).meta("og:image") != before
    assert "von Schill takes #35 Broken Crypt from Ramos." in card_of(client, address)


def test_a_void_game_says_so(club, client):
    game = club.play(GAME_1)
    with club.writing() as book:
        correct.void(book, game)
    assert head(client, club.url("encounter", 1)).meta("og:title") == "Void: Ramos 3–1 von Schill"
    words = card_of(client, club.url("encounter", 1))
    assert "It is void, and counts for nothing." in words
    assert words.endswith("VOID")


def test_a_concession_explains_a_winner_with_fewer_vp(club, client):
    club.play("Lilith (Sam, #12) 5-2 Ramos (Jon M, #35), 25ss, Lilith conceded")
    assert head(client, club.url("encounter", 1)).meta("og:title") == "Ramos 2–5 Lilith (conceded)"
    assert "Lilith Conceded by Sam 5" in card_of(client, club.url("encounter", 1))


def test_the_campaigns_card_follows_the_lead_and_a_past_moment(club, client):
    assert "The lines are drawn" in card_of(client, club.url("overview"))
    club.play(GAME_1)
    club.play("Ramos (Jon M, #9) 1-3 Lilith (Sam, #12), 25ss", MARCH_8)
    assert "2 GAMES · 8 MARCH 2021 Lilith leads" in card_of(client, club.url("overview"))
    assert "1 GAME · 1 MARCH 2021 Ramos led" in card_of(client, f"{club.url('map')}?after=1")


def test_equals_share_the_lead(db, client):
    club = Club("Ramos 35 1; von Schill 9 2")
    club.play(DRAW)
    assert "Ramos and von Schill share the lead" in card_of(client, club.url("overview"))


def test_a_closed_campaigns_card_names_its_champion(club, client):
    club.play(GAME_1)
    with club.writing() as book:
        seasons.set_closed(book, True)
    description = head(client, club.url("overview")).meta("og:description")
    assert description == "Champion: Ramos (Jon M). Ahead of Lilith by 1 territory."
    words = card_of(client, club.url("standings"))
    assert "Ramos Played by Jon M 66.67% control 1–0–0" in words
    assert words.endswith("CHAMPION")
    assert "Ramos led" in card_of(client, f"{club.url('map')}?after=1")


@pytest.mark.parametrize(
    ("games", "said"),
    [([DRAW], "Ramos and von Schill Played by Jon M and Emrys"), ([], "It ended with no champion")],
)
def test_a_campaign_may_close_with_two_champions_or_none(db, client, games, said):
    club = Club("Ramos 35 1; von Schill 9 2")
    for game in games:
        club.play(game)
    with club.writing() as book:
        seasons.set_closed(book, True)
    assert said in card_of(client, club.url("overview"))


def test_a_masters_card_has_their_figures_form_and_land(club, client):
    club.play(DRAW)
    club.play(GAME_1, MARCH_8)
    words = card_of(client, club.masters["Ramos"].get_absolute_url())
    assert "2 TERRITORIES Ramos 1st rank 33.33% control 1–1–0 won, drew, lost W D latest first 9 35" in words
    assert "LANDLESS von Schill" in card_of(client, club.masters["von Schill"].get_absolute_url())


def test_a_busy_days_card_lists_three_games_and_counts_the_rest(club, client):
    club.play("Lilith (Sam, #12) 5-2 Ramos (Jon M, #35), 25ss, Lilith conceded")
    for _ in range(4):
        club.play(DRAW)
    words = card_of(client, club.url("recap", "2021-03-01"))
    assert "MONDAY 1 MARCH 2021" in words
    assert words.endswith(
        "Ramos beat Lilith Ramos 2–2 von Schill Ramos 2–2 von Schill And 2 more games 9 12 35"
    )


def test_a_campaign_with_no_land_has_a_card_and_does_not_offer_it(db, client):
    club = Club(opening={})
    assert "The land lies unclaimed" in card_of(client, club.url("overview"))
    assert not [tag for tag in Tags(client.get(club.url("overview"))).found if "data-share-card" in tag]


def test_cards_are_as_private_as_the_campaign(club, organiser):
    club.play(GAME_1)
    cards = [
        club.url("campaign-png"),
        club.url("encounter-png", 1),
        club.url("master-png", 1),
        club.url("recap-png", "2021-03-01"),
    ]
    assert [Client().get(card).status_code for card in cards] == [200] * len(cards)
    club.campaign.visibility = "members"
    club.campaign.save()
    assert [Client().get(card).status_code for card in cards] == [404] * len(cards)
    for card in cards:
        answer = organiser.get(card)
        assert ET.fromstring(answer.content).get("viewBox") == "0 0 1200 630"
        assert "private" in answer["Cache-Control"]


def test_what_is_not_there_has_no_card(club, client):
    for card in (
        club.url("encounter-png", 1),
        club.url("master-png", 99),
        club.url("recap-png", "2021-03-01"),
        f"{club.url('campaign-png')}?after=7",
    ):
        assert client.get(card).status_code == 404
