"""Changing borders on the organiser's pages and in the admin, and the small maps that show them."""

from xml.etree import ElementTree

import pytest
from django.urls import reverse

from campaign.source import Source
from territories.geometry.nearby import nearby
from territories.maps import store
from territories.maps.draw import Paint
from territories.maps.front import front_map
from territories.maps.picture import read_picture
from territories.maps.placements import Placement
from territories.models import Border
from territories.neighbours import borders_of
from territories.services.borders import change_borders
from territories.services.maps import place_territories
from tests.support.borders import SQUARE, do, grid_club
from tests.support.club import hidden, text
from tests.support.pictures import photo
from tests.support.pressing import press


@pytest.fixture
def grid(db):
    return grid_club()


def test_adding_and_removing_a_border_and_starting_again(grid, admin_client):
    address = grid.url("edit-borders", 1)
    assert "Start again" not in text(admin_client.get(grid.url("borders")))
    page = admin_client.post(address, {"neighbour": 6}, follow=True)
    assert "#1 Place 1 and #6 Place 6 now border each other." in text(page)
    assert "like that already" in text(admin_client.post(address, {"neighbour": 6}, follow=True))
    admin_client.post(address, {"remove": 2})
    assert borders_of(grid.campaign) == SQUARE - {(1, 2)} | {(1, 6)}
    page = admin_client.get(grid.url("borders"))
    assert "#1 Place 1 Next to #4, #6" in text(page)
    press(page, "Use only the map's borders").send(admin_client)
    assert borders_of(grid.campaign) == SQUARE


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"neighbour": 1}, "Choose one from the list"),
        ({"neighbour": 99}, "Choose one from the list"),
        ({}, "required"),
        ({"remove": 99}, "There is no territory #99"),
        ({"remove": "x"}, "not a territory's number"),
    ],
)
def test_a_bad_border_is_refused(grid, admin_client, sent, words):
    assert words in text(admin_client.post(grid.url("edit-borders", 1), sent, follow=True))
    assert not Border.objects.exclude(chosen=None).exists()


def test_a_territorys_page_card_and_json_list_its_neighbours(grid, client):
    for route in ("territory", "territory-card"):
        assert "Neighbours: #2 Place 2 · #4 Place 4" in text(client.get(grid.url(route, 1)))
    do(grid, change_borders, remove=[(1, 2), (1, 4)])
    assert "Neighbours" not in text(client.get(grid.url("territory", 1)))
    items = client.get("/api/v1/campaigns/war/territories").json()["items"]
    assert [item["neighbours"] for item in items[:2]] == [[], [3, 5]]


@pytest.mark.parametrize(
    ("points", "pairs"),
    [
        ([], []),
        ([(0, 0)], []),
        ([(0, 0), (9, 9)], [(0, 1)]),
        ([(0, 0), (200, 0), (100, 0)], [(0, 2), (1, 2)]),
        ([(0, 0), (0, 0), (50, 0)], [(0, 1), (0, 2)]),
        ([(0, 0), (100, 0), (0, 100), (100, 100)], [(0, 1), (0, 2), (1, 3), (2, 3)]),
    ],
)
def test_pins_with_none_between_them_are_nearby(points, pairs):
    assert nearby(dict(enumerate(points))) == pairs


def test_a_pictures_pins_get_suggestions_which_count_only_once_taken(grid, admin_client):
    assert "Suggested" not in text(admin_client.get(grid.url("borders")))
    store.use_picture(grid.campaign, read_picture(Source("map.jpg", photo())))
    do(grid, place_territories, placements=[Placement(n, [300 * n, 500], []) for n in (1, 2, 3)])
    page = admin_client.get(grid.url("borders"))
    assert "#1 Place 1 and #2 Place 2 #2 Place 2 and #3 Place 3 Use the" in text(page)
    assert borders_of(grid.campaign) == set()
    page = admin_client.post(grid.url("borders"), hidden(page) | {"border": "2-3"}, follow=True)
    assert borders_of(grid.campaign) == {(2, 3)}
    assert "Suggested" not in text(page)


def test_the_admin_adds_and_removes_a_border_by_the_service(grid, admin_client):
    keys, other = dict(grid.campaign.territories.values_list("number", "pk")), grid_club(slug="other")
    add = reverse("admin:territories_border_add")
    form = {"campaign": grid.campaign.pk, "first": keys[6], "are_neighbours": "on"}
    for bad in (keys[6], other.campaign.territories.first().pk):
        assert admin_client.post(add, form | {"second": bad}).context["errors"]
    for second in (1, 5):
        assert admin_client.post(add, form | {"second": keys[second]}).status_code == 302
    drawn = Border.objects.get(first=keys[1], second=keys[2])
    assert (
        admin_client.post(reverse("admin:territories_border_change", args=[drawn.pk]), {}).status_code == 302
    )
    assert borders_of(grid.campaign) == SQUARE - {(1, 2)} | {(1, 6)}
    assert "#6 Place 6" in text(admin_client.get(reverse("admin:territories_border_changelist")))


def test_the_front_is_drawn_along_shared_borders_and_dashed_for_a_ferry(grid):
    do(grid, change_borders, add=[(1, 6)], remove=[(2, 5)])
    paints = {
        each.number: Paint(each.pk, each.number, each.name, "") for each in grid.campaign.territories.all()
    }
    drawing = front_map(grid.campaign, [paints[1], paints[2]], [paints[3], paints[5], paints[6]], "A <front>")
    svg = ElementTree.fromstring(drawing)
    assert svg.get("aria-label") == "A <front>"
    assert [each.get("data-front") for each in svg.iterfind(".//*[@data-front]")] == ["2", "3"]
    assert [each.get("d").count("M") for each in svg.iterfind(".//*[@class='dashed']")] == [1]
