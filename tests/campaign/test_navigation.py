"""What the More menu offers to whom."""

import re

import pytest
from django.test import Client

from encounters.importers import faq
from tests.support.challenges import send
from tests.support.club import GAME_1
from tests.support.nights import give_players


@pytest.fixture
def player(club, django_user_model):
    give_players(club)
    client, user = Client(), django_user_model.objects.create_user("sam")
    club.campaign.memberships.create(user=user, role="player", player=club.campaign.players.get(name="Sam"))
    client.force_login(user)
    return client


def more(client, club):
    """Each link's words, with its address."""
    page = client.get(club.url("map")).content.decode()
    menu = page.partition("<summary>More</summary>")[2].partition("</details>")[0]
    return {words: address for address, words in re.findall(r'<a href="([^"]*)">([^<]*)</a>', menu)}


def test_a_campaign_that_uses_nothing_has_short_menus(club, client, player, organiser):
    assert list(more(client, club)) == ["Pre-game card", "Club night", "Rules"]
    assert list(more(player, club)) == ["Pre-game card", "Club night", "Challenges", "Rules"]
    assert list(more(organiser, club)) == ["Pre-game card", "Club night", "Rules", "Rulings", "Log"]
    assert more(client, club)["Club night"] == club.url("nights")


def test_news_is_a_tab_and_is_also_under_more_for_those_whose_row_is_full(club, client, player, organiser):
    club.play(GAME_1)
    link = '<a href="/c/war/news/">News</a>'
    assert f"<span>{link}</span>" in client.get(club.url("map")).content.decode()
    assert "News" not in more(client, club)
    for member in (player, organiser):
        assert f'<span class="wide-tab">{link}</span>' in member.get(club.url("map")).content.decode()
        assert "News" in more(member, club)


def test_rulings_and_challenges_are_listed_once_there_is_one(club, client, player):
    with club.writing() as book:
        faq.add_rulings(book, faq.starters())
    send(club, "Sam", 12, "Emrys")
    for reader in (client, player):
        assert list(more(reader, club)) == ["Pre-game card", "Club night", "Challenges", "Rules", "Rulings"]


def test_the_rules_lead_to_what_the_menu_hides(club, player):
    page = player.get(club.url("rules")).content.decode()
    assert f'href="{club.url("log")}"' in page
    assert f'href="{club.url("ask")}"' in page
