"""What a search may cost: its length, what it leaves behind, and when the rulings' index is built."""

import pytest

from campaign import date_parts, names
from campaign.models import Campaign, Version
from encounters.models import Ruling
from encounters.presenters import search
from tests.support.club import GAME_1, Tags, text

PAGES = ["rulings", "standings", "territories"]


@pytest.fixture
def ruling(club):
    return Ruling.objects.create(campaign=club.campaign, question="Does salt spread?", answer="Never.")


def index():
    return search.index_of(Campaign.objects.get())


@pytest.mark.parametrize("export", ["", "csv"])
@pytest.mark.parametrize("page", PAGES)
def test_a_search_is_at_most_200_characters(club, client, page, export):
    assert client.get(club.url(page), {"q": "x" * 200, "export": export}).status_code == 200
    refused = client.get(club.url(page), {"q": "x" * 201, "export": export})
    assert refused.status_code == 400
    assert "at most 200 characters, and this has 201" in text(refused)
    (box,) = (tag for tag in Tags(refused).found if tag.get("name") == "q")
    assert (box["value"], box["maxlength"]) == ("x" * 201, "200")


@pytest.mark.parametrize("page", PAGES)
def test_what_is_searched_for_is_not_remembered(club, client, ruling, page):
    def remembered():
        return [cache.cache_info().misses for cache in (names._remembered_key, search._stored_stem)]

    client.get(club.url(page), {"q": "nothing like it"})
    before = remembered()
    client.get(club.url(page), {"q": f"zymurgy {page}"})
    assert remembered() == before


def test_long_texts_are_not_remembered():
    caches = (names._remembered_key, date_parts.parse_short)
    before = [cache.cache_info() for cache in caches]
    assert (names.key("É-" * 51), date_parts.parse("1" * 101)) == ("e" * 51, None)
    assert [cache.cache_info() for cache in caches] == before


def test_the_index_outlasts_a_write_that_changes_no_wording(club, ruling):
    built = index()
    club.play(GAME_1)
    ruling.master = club.masters["Ramos"]
    ruling.save()
    assert index() is built


def test_the_index_follows_every_change_of_wording(club, ruling):
    assert index().search("never")[0] == [1]
    # As an import or anonymising does it, and with a word of the same length.
    Ruling.objects.update(answer="Often.")
    Version.touch(club.campaign.pk)
    assert (index().search("never")[0], index().search("often")[0]) == ([], [1])
    Ruling.objects.create(campaign=club.campaign, subject="Often", question="How?")
    assert index().search("often")[0] == [2, 1]
    ruling.delete()
    assert index().search("often")[0] == [2]
