"""The `neighbours` column of a territories file."""

import json

import pytest
from django.core.management import CommandError

from campaign.models import Campaign
from campaign.tabular.write import as_csv
from encounters.exports.tables import opening_rows
from encounters.ledger.cast import Cast
from encounters.models import ImportTrace
from territories.maps import store
from territories.neighbours import BorderChoices, borders_of
from territories.services.borders import change_borders
from tests.support.borders import SQUARE, do, grid_club
from tests.support.club import command, confirmed, text
from tests.support.database import everything_stored
from tests.support.pressing import press


@pytest.fixture
def grid(db):
    return grid_club()


def table(cells):
    return "number,name,neighbours\n" + "".join(f'{n},Place {n},"{cell}"\n' for n, cell in cells.items())


@pytest.fixture
def imported(grid, tmp_path):
    def run(cells, slug="war"):
        path = tmp_path / "land.csv"
        path.write_text(cells if isinstance(cells, str) else table(cells), encoding="utf-8")
        return command("import_territories", slug, path)

    return run


def undo(club, client):
    return confirmed(client, club.url("undo-import", ImportTrace.objects.latest("pk").line_id))


@pytest.mark.parametrize("cell", ["3;6", "3 6", " 6 ; 3 ;", "#3, #6", "3\n6", "3.0;6;6", "３；６"])
def test_a_cell_may_be_spelled_in_several_ways(grid, imported, cell):
    imported({1: cell})
    assert borders_of(grid.campaign) == SQUARE | {(1, 3), (1, 6)}


def test_it_replaces_the_borders_between_the_files_territories_and_no_others(grid, imported):
    do(grid, change_borders, add=[(1, 5), (1, 6)])
    imported({1: "", 2: "-", 4: "2", 5: "4"})
    assert borders_of(grid.campaign) == {(2, 4), (4, 5), (2, 3), (5, 6), (3, 6), (1, 6)}


def test_a_second_file_keeps_the_borders_with_the_first_ones_territories(grid, imported):
    imported({1: "3", 2: "", 3: ""})
    imported({4: "6", 5: "", 6: ""})
    assert borders_of(grid.campaign) == {(1, 3), (4, 6), (1, 4), (2, 5), (3, 6)}


def test_a_new_campaigns_borders_are_the_files_on_every_layout(imported):
    campaign = Campaign.objects.create(slug="new", name="New")
    imported({1: "2", 2: "3", 3: "", 4: "", 5: "1"}, "new")
    for seed in range(3):
        assert borders_of(campaign) == {(1, 2), (2, 3), (1, 5)}
        store.lay_out(campaign, seed)
    shown = json.loads(command("show", "new", "territories", "--format", "json"))
    assert [row["neighbours"] for row in shown] == [[2, 5], [1, 3], [2], [], [1]]


def test_it_says_where_the_file_and_the_map_disagree(grid, imported):
    said = imported({1: "3", 2: "", 3: ""})
    assert "1 border between territories that do not touch and no border for 2 pairs that touch" in said
    said = imported({1: "2", 2: "3", 3: ""})
    assert "The file gives 2 borders" in said and "touch" not in said


def test_a_file_without_the_column_leaves_the_borders(grid, imported):
    imported("number,name\n1,Mill\n2,Gaol\n")
    assert borders_of(grid.campaign) == SQUARE


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("1; 77", "has #77"),
        ("Place 1", '"Place" is not'),
        ("2", "its own neighbour"),
        ("1,3", '"1,3" is not'),
    ],
)
def test_a_bad_neighbour_is_refused_by_name_and_cell(imported, cell, words):
    before = everything_stored()
    with pytest.raises(CommandError, match=f'row 3, column "neighbours".*{words}'):
        imported({1: "6", 2: cell, 7: ""})
    assert everything_stored() == before


def test_the_review_shows_both_sides_of_a_border_and_stores_nothing(grid, admin_client):
    page = admin_client.get(grid.url("import-territories"))
    review = press(page, "Preview", {"pasted": table({1: "6", 6: "", 3: "6", 7: "99", 8: "7"})}).send(
        admin_client
    )
    assert "3; 5 → becomes 1; 3; 5" in text(review)
    assert "1 new, 2 changed, 1 unchanged, 1 to mend or leave out" in text(review)
    assert borders_of(grid.campaign) == SQUARE


def test_undoing_puts_back_what_was_not_changed_since(grid, imported, admin_client):
    do(grid, change_borders, add=[(1, 5)], remove=[(1, 2)])
    before = BorderChoices.of(grid.campaign)
    imported({1: "2", 2: "", 5: "7", 7: ""})
    undo(grid, admin_client)
    assert BorderChoices.of(grid.campaign) == before
    assert borders_of(grid.campaign) == SQUARE - {(1, 2)} | {(1, 5)}

    imported({1: "3 6", 3: ""})
    do(grid, change_borders, remove=[(1, 3)])
    assert "Later changes to borders stay: #1–#3." in text(
        admin_client.post(grid.url("undo-import", ImportTrace.objects.latest("pk").line_id), {"preview": ""})
    )
    undo(grid, admin_client)
    assert BorderChoices.of(grid.campaign) == (before.chosen | {(1, 3): False}, set())


def test_the_export_imports_again(grid, imported):
    do(grid, change_borders, add=[(1, 6)], remove=[(2, 5)])
    exported, before = as_csv(opening_rows(Cast(grid.campaign))), BorderChoices.of(grid.campaign)
    assert "6 were unchanged" in imported(exported)
    assert BorderChoices.of(grid.campaign) == before
    other = grid_club("Ramos 1", slug="other")
    imported(exported, "other")
    assert borders_of(other.campaign) == borders_of(grid.campaign)
