"""Finding neighbours from shapes, and what the organiser's own borders outlast."""

import io
import sys
from functools import partial
from importlib import import_module

import pytest
import shapely
from django.apps import apps

from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.archive.read import read_archive
from encounters.archive.write import write_archive
from encounters.ledger import seasons
from encounters.services.land import add_territory, delete_territory
from territories.geometry import generate, outline
from territories.geometry.touching import touching
from territories.maps import store
from territories.models import Border, Shape
from territories.neighbours import borders_of, neighbours_of, next_to
from territories.services.borders import change_borders, follow_the_map
from territories.services.land import edit_territory
from tests.support.borders import SQUARE, box, do, grid_club, set_borders
from tests.support.club import Club, command


@pytest.mark.parametrize(
    ("other", "meets"),
    [
        pytest.param(box(400, 0), True, id="a whole edge"),
        pytest.param(box(400, 360), True, id="a tenth of an edge"),
        pytest.param(box(406, 0), True, id="across a crack"),
        pytest.param(box(370, 0), True, id="overlapping"),
        pytest.param(box(150, 150, 60), True, id="drawn on top"),
        pytest.param(box(400, 400), False, id="a corner"),
        pytest.param(box(403, 403), False, id="a corner across a crack"),
        pytest.param(box(396, 396), False, id="corners that overlap"),
        pytest.param([[[[400, 200], [800, 0], [800, 400]]]], False, id="a point against an edge"),
        pytest.param([[[[400, 200], [450, -200], [450, 600]]]], False, id="a blunt point against an edge"),
        pytest.param(box(440, 0), False, id="across a strait"),
        pytest.param(box(2000, 0) + box(400, 0, 100), True, id="an exclave"),
        pytest.param([], False, id="a pin"),
    ],
)
def test_a_border_is_a_stretch_and_not_a_corner(other, meets):
    assert touching({7: box(0, 0), 3: other}) == ([(3, 7)] if meets else [])


def test_a_gutter_between_all_regions_is_bridged():
    squares = {place: box(424 * (place % 2), 424 * (place // 2)) for place in range(4)}
    assert touching(squares) == [(0, 1), (0, 2), (1, 3), (2, 3)]


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_map_has_the_borders_that_it_shows(seed):
    shapes = generate.generate(dict.fromkeys(range(40), 0), seed)
    found = set(touching({key: outline.stored(shape) for key, shape in shapes.items()}))
    shared = {
        (one, other): shapely.intersection(shapes[one].boundary, shapes[other].boundary).length
        for one in shapes
        for other in range(one + 1, 40)
    }
    assert {pair for pair, length in shared.items() if length > generate.CELL / 16} <= found
    assert all(shared[pair] > 0 for pair in found)


@pytest.mark.parametrize(
    ("name", "territory", "expected"),
    [
        ("tokyo_wards.svg", "Chiyoda", "Bunkyo, Chuo, Minato, Shinjuku, Taito"),
        ("brooklyn.geojson", "Coney Island", "Brighton Beach, Gravesend, Sea Gate"),
        ("world_simple.svg", "at", "ch, cz, de, hu, it, si, sk"),
    ],
)
def test_a_real_map(db, outside, name, territory, expected):
    campaign = Campaign.objects.create(slug="real", name="Real")
    command("import_map", "real", outside / name, "--create")
    found = next_to(campaign.territories.get(name=territory))
    assert ", ".join(sorted(each.name for each in campaign.territories.filter(number__in=found))) == expected


@pytest.fixture
def grid(db):
    return grid_club()


def test_neighbours_are_read_in_one_query(grid, django_assert_num_queries):
    with django_assert_num_queries(1):
        found = neighbours_of(grid.campaign)
    assert found == {1: {2, 4}, 2: {1, 3, 5}, 3: {2, 6}, 4: {1, 5}, 5: {2, 4, 6}, 6: {3, 5}}


def test_a_ferry_and_a_removal_outlast_new_layouts(grid):
    outcome = do(grid, change_borders, add=[(6, 1)], remove=[(2, 5)])
    assert outcome.done == [
        "#1 Place 1 and #6 Place 6 now border each other.",
        "#2 Place 2 and #5 Place 5 no longer border each other.",
    ]
    assert borders_of(grid.campaign) == SQUARE - {(2, 5)} | {(1, 6)}
    layouts = set()
    for seed in range(6):
        store.lay_out(grid.campaign, seed)
        drawn = touching(dict(grid.campaign.territories.values_list("number", "shape__outline")))
        assert borders_of(grid.campaign) == set(drawn) - {(2, 5)} | {(1, 6)}
        layouts.add(tuple(drawn))
    assert len(layouts) > 1
    assert any((2, 5) in drawn for drawn in layouts)


def test_borders_that_are_set_ignore_the_map_until_it_is_followed_again(grid):
    do(grid, set_borders, borders=[(1, 3)])
    assert neighbours_of(grid.campaign) == {1: {3}, 3: {1}}
    do(grid, follow_the_map)
    assert borders_of(grid.campaign) == SQUARE


@pytest.mark.parametrize(
    ("border", "words"), [((1, 99), "no territory #99"), ((2, 2), "cannot border itself")]
)
def test_a_bad_border_stores_nothing(grid, border, words):
    with pytest.raises(Refusal, match=words):
        do(grid, change_borders, add=[(1, 6), border])
    assert borders_of(grid.campaign) == SQUARE


def test_borders_follow_a_territory_that_is_renumbered_and_go_with_one_that_is_deleted(grid):
    do(grid, change_borders, add=[(1, 6)])
    first = grid.campaign.territories.get(number=1)
    do(grid, edit_territory, edit=Edit({"number": 70}, first.pk))
    assert neighbours_of(grid.campaign)[70] == {2, 4, 6}
    do(grid, delete_territory, territory_id=first.pk)
    assert borders_of(grid.campaign) == SQUARE - {(1, 2), (1, 4)}


def test_new_land_on_a_generated_map_has_a_neighbour(club):
    perform(partial(add_territory, edit=Edit({"number": 50, "name": "New"})), club.campaign, "a test")
    assert neighbours_of(club.campaign)[50]


@pytest.mark.parametrize(
    "choice", [partial(change_borders, add=[(1, 6)], remove=[(2, 5)]), partial(set_borders, borders=[(1, 6)])]
)
def test_an_archive_and_the_next_season_keep_the_borders(grid, choice):
    do(grid, choice)
    file = io.BytesIO()
    write_archive(grid.campaign, file)
    sequel = Campaign.objects.create(slug="next", name="Next")
    seasons.start_next(grid.campaign, sequel, "a test", carry_over=True)
    for campaign in (read_archive("war.zip", file, "copy"), sequel):
        assert borders_of(campaign) == borders_of(grid.campaign) != SQUARE
        perform(follow_the_map, campaign, "a test")
        assert borders_of(campaign) == SQUARE


def test_the_migration_finds_borders_without_the_geometry_code(grid, monkeypatch):
    generated = Club("nobody " + " ".join(map(str, range(1, 25))), "island").campaign
    expected = borders_of(generated)
    # The outline of #1 crosses itself, and #6 is only a pin.
    shapes = Shape.objects.filter(territory__campaign=grid.campaign)
    shapes.filter(territory__number=1).update(outline=[[[[0, 0], [400, 400], [400, 0], [0, 400]]]])
    shapes.filter(territory__number=6).update(outline=[], pin=[1000, 600])
    Border.objects.all().delete()
    for module in ("touching", "outline"):
        monkeypatch.setitem(sys.modules, f"territories.geometry.{module}", None)
    import_module("territories.migrations.0006_find_borders").find_borders(apps, None)
    assert borders_of(grid.campaign) == {(1, 2), (2, 3), (2, 5), (4, 5)}
    assert borders_of(generated) == expected != set()
