"""Readers see decrees wherever they see games, and lists in the order that they expect."""

import csv
import io
import re
from html import unescape

import pytest

from encounters.ledger import decrees
from encounters.rules.values import Act, Decree
from tests.support.club import DRAW, GAME_1, MARCH_8, Club, Tags, command, text


@pytest.fixture
def decreed(club):
    """Ramos takes #9 on 1 March. A week later, Lilith's #12 is granted to Pandora."""
    club.play(GAME_1)
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.GRANT, 12, club.masters["Pandora"].pk)], "=A gift")


def downloaded(client, page):
    link = unescape(re.search(r'href="([^"]*export=csv)"', page.content.decode())[1])
    return client.get(link).content


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_pages_download_has_its_decrees_and_the_released_address_does_not(club, client, decreed):
    games_only = rows_of(client.get(club.url("history"), {"export": "csv"}).content)
    decree, game = rows_of(downloaded(client, client.get(club.url("history"))))
    assert game == games_only[0] | {"decree": "", "reason": ""}
    assert (len(games_only), list(decree)[-2:]) == (1, ["decree", "reason"])
    assert {name: value for name, value in decree.items() if value and name != "void"} == {
        "number": "D1",
        "date": "2021-03-08",
        "decree": "#12 Hollow Marsh is granted to Pandora.",
        "reason": "'=A gift",
    }


def test_the_importer_passes_over_those_rows(club, client, decreed, file):
    copy = Club(slug="copy")
    told = command("import_results", "copy", file(downloaded(client, client.get(club.url("history")))))
    assert "Passed over line 2: a decree" in told
    copy.holds("Ramos 9 35; Lilith 12")


@pytest.mark.parametrize(("sort", "numbers"), [("number", ["1", "2"]), ("-number", ["2", "1"])])
def test_a_masters_download_keeps_the_sort(club, client, sort, numbers):
    club.play(DRAW)
    club.play(GAME_1)
    page = client.get(club.url("master", 1), {"sort": sort})
    assert [row["number"] for row in rows_of(downloaded(client, page))] == numbers


def test_last_changed_counts_decrees(club, client, decreed):
    painted_map = client.get(club.url("map")).context["painted_map"]
    assert painted_map.changed_on == "8 Mar 2021"
    assert [paint.number for paint in painted_map.paints if paint.changed] == [12]


def test_a_masters_history_has_the_decree_that_took_their_land(club, client, decreed):
    assert "is granted to Pandora" in text(client.get(club.url("master", 3)))
    assert "is granted to Pandora" not in text(client.get(club.url("master", 1)))


@pytest.mark.parametrize("page", ["territory-card", "holders"])
@pytest.mark.parametrize(("territory", "kind"), [(9, "encounter"), (12, "decree")])
def test_a_holder_links_to_what_gave_them_the_land(club, client, decreed, page, territory, kind):
    club.play("Ramos (Jon M, #9) 2-2 Pandora (Alex, #12), 25ss", MARCH_8)
    assert {"href": club.url(kind, 1)} in Tags(client.get(club.url(page, territory))).found


def listed(client, club, **query):
    return [row.territory.name for row in client.get(club.url("territories"), query).context["table"].data]


@pytest.fixture
def named(db):
    club = Club("Ramos 1 2 3; Lilith 4 5 17")
    for number, name in zip(
        (1, 2, 3, 4, 5, 17), ("Zinc", "abbey", "Pier 17", "Pier 9", "Écurie", "Pier 170"), strict=True
    ):
        club.campaign.territories.filter(number=number).update(name=name)
    return club


def test_names_sort_as_in_a_dictionary_and_ties_by_number(named, client):
    assert listed(client, named, sort="name") == ["abbey", "Écurie", "Pier 9", "Pier 17", "Pier 170", "Zinc"]
    assert listed(client, named, sort="-holder") == [
        "Zinc",
        "abbey",
        "Pier 17",
        "Pier 9",
        "Écurie",
        "Pier 170",
    ]
    assert listed(client, named, sort="-buff")[0] == "Pier 170"


def test_a_number_finds_its_territory_and_names_that_have_it(named, client):
    assert listed(client, named, q="17") == ["Pier 17", "Pier 170"]
    assert listed(client, named, q="9") == ["Pier 9"]


@pytest.mark.parametrize(
    ("sort", "order"), [("soulstones", "3 2 1 D1"), ("-soulstones", "3 2 1 D1"), ("number", "1 D1 2 3")]
)
def test_historys_sorts_break_their_ties(club, client, decreed, sort, order):
    for _ in range(2):
        club.play("Ramos (Jon M, #9) 2-2 Pandora (Alex, #12), 25ss", MARCH_8)
    page = client.get(club.url("history"), {"sort": sort})
    assert [row["number"] for row in rows_of(downloaded(client, page))] == order.split()


@pytest.mark.parametrize("page", ["territories", "standings", "map"])
def test_filtering_keeps_the_decree_that_was_asked_for(club, client, decreed, page):
    tags = Tags(client.get(club.url(page), {"after_decree": 1})).found
    assert {"type": "hidden", "name": "after_decree", "value": "1"} in tags
