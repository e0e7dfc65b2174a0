"""A district's bonus goes to whoever holds all of it unsalted, and is shown wherever their buffs are."""

import re
from xml.etree import ElementTree

import pytest

from encounters.ledger import decrees
from encounters.rules.districts import holder_of_whole
from encounters.rules.values import Act, Decree, Holding
from territories.maps import store
from territories.services.borders import change_borders
from tests.encounters.publishing.test_republishing import Publisher
from tests.support.borders import do, grid_club
from tests.support.club import MARCH_8, text
from tests.support.pressing import press

BONUS = "Draw <two> cards."
RAMOS_LOSES_1 = "Ramos (Jon M, #1) 0-2 Lilith (Sam, #4), 25ss"


@pytest.mark.parametrize(
    ("holdings", "holder"),
    [
        ([Holding(7), Holding(7)], 7),
        ([Holding(7)], 7),
        ([Holding(7), Holding(8)], None),
        ([Holding(7), Holding(7, salted=True)], None),
        ([Holding(7, salted=True), Holding(7, salted=True)], None),
        ([Holding(7), Holding()], None),
        ([Holding(), Holding()], None),
        ([], None),
    ],
)
def test_a_district_is_held_whole_only_if_all_its_open_land_is_one_masters_and_unsalted(holdings, holder):
    assert holder_of_whole({5: Holding(9), **dict(enumerate(holdings))}, [0, 1]) == holder


@pytest.fixture
def grid(db):
    """Ramos holds all of the Docks, which have a bonus. Lilith holds all of the Fen, which has none."""
    club = grid_club()
    for name, bonus, numbers in (("Docks", BONUS, [1, 2]), ("Fen", "", [4, 5])):
        district = club.campaign.districts.create(name=name, bonus=bonus)
        club.campaign.territories.filter(number__in=numbers).update(district=district)
    store.refresh(club.campaign)
    ramos = club.masters["Ramos"]
    ramos.played_by = club.campaign.players.create(name="Jon M")
    ramos.save()
    return club


def starred(client, address):
    lands = re.findall(r'<a [^>]*data-territory="(\d+)"(.*?)</a>', client.get(address).content.decode())
    return [int(number) for number, markup in lands if 'class="bonus"' in markup]


def test_the_map_marks_it_for_as_long_as_it_is_held(grid, client):
    assert starred(client, grid.url("map")) == starred(client, grid.url("map-svg")) == [1, 2]
    ElementTree.fromstring(client.get(grid.url("map-svg")).content)
    grid.play(RAMOS_LOSES_1)
    assert starred(client, grid.url("map")) == []
    assert starred(client, grid.url("map") + "?after=0") == [1, 2]


def test_it_is_shown_wherever_its_holders_buffs_are(grid, admin_client):
    ramos, lilith = grid.masters["Ramos"], grid.masters["Lilith"]
    card = f"{grid.url('card')}?a_master={ramos.number}&a_stake=2&b_master={lilith.number}&b_stake=5"
    pages = [ramos.get_absolute_url(), ramos.played_by.get_absolute_url(), card, grid.url("print")]
    sheet = press(admin_client.get(card), "Open a game sheet").send(admin_client).url
    for address in (*pages, sheet):
        assert text(admin_client.get(address)).count(f"Bonus for all of Docks: {BONUS}") == 1, address
    assert BONUS not in text(admin_client.get(lilith.get_absolute_url()))
    with grid.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.SALT, 1)], "Blight")
    for address in pages:
        assert BONUS not in text(admin_client.get(address)), address
    assert BONUS in text(admin_client.get(sheet)), "a game keeps what it began with"


@pytest.mark.parametrize("route", ["territory", "territory-card"])
def test_a_territory_says_what_its_district_gives(grid, client, route):
    assert f"Ramos holds all of Docks, and has its bonus: {BONUS}" in text(client.get(grid.url(route, 2)))
    grid.play(RAMOS_LOSES_1)
    assert f"Bonus for holding all of Docks, unsalted: {BONUS}" in text(client.get(grid.url(route, 2)))
    assert "onus" not in text(client.get(grid.url(route, 4)))


def test_a_campaign_without_one_shows_no_trace(grid, admin_client, client):
    docks = grid.campaign.districts.get(name="Docks")
    assert BONUS in text(admin_client.get(grid.url("districts")))
    press(admin_client.get(grid.url("edit-district", docks.pk)), "Save", {"bonus": ""}).send(admin_client)
    for address in (grid.url("map"), grid.url("map-svg"), grid.url("master", 1), grid.url("territory", 1)):
        assert b"bonus" not in client.get(address).content.lower(), address


def test_no_published_page_goes_stale_over_a_bonus_or_a_border(grid):
    publisher = Publisher(grid.campaign)
    publisher.publish()
    grid.play(RAMOS_LOSES_1)
    assert "territories/2/index.html" in publisher.publish()
    do(grid, change_borders, add=[(3, 4)])
    assert {"territories/3/index.html", "map/words-0.js"} <= publisher.publish()
