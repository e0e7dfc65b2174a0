"""What a map's regions become, by command and in the review."""

from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from territories.models import Shape, Territory
from tests.support.club import Tags, command, text
from tests.support.map_files import square, svg
from tests.support.pressing import press

CASES = Path(__file__).parent / "cases"
THREE = {1: "Old Mill", 2: "Fen Gate", 3: "Tallow Row"}


def drawing(*attributes):
    return svg("".join(square(place, each) for place, each in enumerate(attributes)))


def named(*names):
    return drawing(*(f'name="{name}"' for name in names))


def shaped():
    return dict(Shape.objects.values_list("territory__number", "territory__name"))


def reviewed(client, club, content):
    return press(client.get(club.url("import-map")), "Read it", {"file": content.encode()}).send(client)


@pytest.mark.parametrize(
    ("name", "stored", "said"),
    [
        ("open-shapes-filled-by-class.svg", THREE, "Numbered in the file's order"),
        ("hidden-text-layer.svg", THREE, 'hidden text (3): "Draft A"'),
        ("kerned-text.svg", THREE, "created 3"),
        (
            "names-like-scenery-or-numbers.svg",
            dict(enumerate(["10 Candle Street", "The Ocean", "Old Mill", "Roads", "Area 51", "Écluse"], 1)),
            "created 6",
        ),
        ("capitalised-properties.geojson", {10: "Old Mill", 20: "Fen Gate", 30: "Tallow Row"}, '"Name"'),
    ],
)
def test_saved_maps(db, name, stored, said):
    command("create_campaign", "war")
    assert said in command("import_map", "war", CASES / name, "--create")
    assert shaped() == stored


@pytest.mark.parametrize(
    ("content", "stored", "said"),
    [
        (named("#7 Mill", "8. Gate", "9 Row"), {7: "Mill", 8: "Gate", 9: "9 Row"}, '"#7 Mill" is #7 Mill'),
        (named("Zone 4", "Zone 6"), {4: "Zone 4", 6: "Zone 6"}, "created 2"),
        (named("#7 Mill", "#7 Gate"), {7: "Mill", 8: "Gate"}, '"#7 Gate" is #8, not #7'),
        (named("#999999 Mill", "Gate"), {999999: "Mill", 1: "Gate"}, "#1 Gate"),
        (drawing('data-id="7"', 'name="Mill" data-territory="4"'), {5: "Region 5", 4: "Mill"}, "#5 Region 5"),
        (svg(square(0, 'id="t7"') + '<text x="5" y="5">Mill</text>'), {7: "Mill"}, "created 1"),
    ],
    ids=["set apart", "series", "twice", "highest", "data", "lettered"],
)
def test_the_numbers_of_new_territories(db, file, content, stored, said):
    command("create_campaign", "war")
    assert said in command("import_map", "war", file(content), "--create")
    assert shaped() == stored


def test_a_number_in_a_name_or_in_data_id_matches_nothing(club, file):
    content = drawing('name="12 Candle Street"', 'name="Area 35"', 'data-id="35"', 'id="t9"')
    said = command("import_map", "war", file(content))
    assert list(shaped()) == [9]
    assert '"t9" is #9 M&SU Ridley Office' in said
    assert 'Left out "12 Candle Street", "Area 35" and "Unnamed region 3"' in said


def test_the_command_lists_scenery_and_can_include_it(club, file):
    path = file(named("Hollow Marsh", "The Ocean", "Roads", "Pier"))
    assert '"The Ocean" (named like scenery) and "Roads"' in command("import_map", "war", path)
    with pytest.raises(CommandError, match=r'no shape "The Ocaen"\. Did you mean "The Ocean"'):
        command("import_map", "war", path, "--include", "The Ocaen")
    command("import_map", "war", path, "--create", "--include", "the ocean", "--leave-out", "Pier")
    assert shaped() == {12: "Hollow Marsh", 36: "The Ocean"}


def test_a_map_of_only_scenery_can_be_included(club, organiser):
    review = reviewed(organiser, club, named("The Ocean"))
    assert "only scenery" in text(press(review, "Use this map").send(organiser))
    press(review, "Use this map", {"include-0": "on"}).send(organiser)
    assert shaped() == {36: "The Ocean"}


def test_a_review_draws_every_region_and_takes_no_lock(club, organiser):
    with CaptureQueriesContext(connection) as queries:
        review = reviewed(organiser, club, drawing("", 'name="&lt;b&gt;Pier"', 'id="sea"'))
    assert not [query for query in queries if "FOR UPDATE" in query["sql"] or "UPDATE " in query["sql"]]
    links = {tag["href"] for tag in Tags(review).found if "data-region" in tag and "href" in tag}
    assert links == {"#row-0", "#row-1", "#row-2"}
    for label in ("Unnamed region 1", "&lt;b&gt;Pier", "sea"):
        assert f"<title>{label}</title>" in review.content.decode()
        assert f">{label}</label>" in review.content.decode()


def test_what_a_review_shows_is_what_is_stored(club, organiser):
    review = reviewed(organiser, club, named("Hollow Marsh", "Broken Crypt", "Peir", "Gaol", "Roads"))
    mends = {"leave-out-1": "on", "name-2": "#40 Pier", "include-4": "on"}
    review = press(review, "Preview again", mends).send(organiser)
    assert "#12 Hollow Marsh, with a generated shape #12 Hollow Marsh, with this shape" in text(review)
    assert "New: #40 Pier" in text(review)
    assert "New: #41 Roads" in text(review)
    assert Territory.objects.count() == 3
    press(review, "Use this map").send(organiser)
    assert shaped() == {12: "Hollow Marsh", 40: "Pier", 41: "Roads"}


@pytest.mark.parametrize(
    ("mend", "problem"),
    [
        ({"region-1": "77"}, 'There is no territory "77"'),
        ({"region-1": "12"}, "#12 is chosen for two regions"),
        ({"name-1": "#9 Pier"}, "#9 is M&SU Ridley Office"),
        ({"name-1": "x" * 101}, "A name can have at most 100"),
    ],
)
def test_a_bad_row_is_named_and_keeps_what_was_typed(club, organiser, mend, problem):
    review = reviewed(organiser, club, named("Hollow Marsh", "Pier"))
    answer = press(review, "Use this map", mend).send(organiser)
    assert f"Pier: {problem}" in text(answer)
    assert {tag["name"]: tag["value"] for tag in Tags(answer).found if "aria-invalid" in tag} == mend
    assert len(shaped()) == 3


def test_a_territorys_name_is_matched_above_a_caption(db, file):
    command("create_campaign", "war")
    command("import_territories", "war", file("number,name\n7,Old Mill"))
    label = '<text x="50" y="50">Old Mill</text><text x="50" y="70">Ramos</text>'
    command("import_map", "war", file(svg(f'<rect width="200" height="200"/>{label}')))
    assert shaped() == {7: "Old Mill"}
