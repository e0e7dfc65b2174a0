"""The map readers follow SVG and GeoJSON, and tell of all that they pass over."""

import json
import random

import pytest

from campaign.refusal import Refusal
from campaign.source import Source
from territories.geometry.regions import Scenery, fitted
from territories.maps.matching import Matcher, read_layers
from tests.support.map_files import geojson, square, svg

OPEN = 'd="M0 0h10v10h-10"'
NEIGHBOURS = square(1, 'id="Mill"') + square(2, 'id="Gate"')
RING = [[[0, 50], [1, 50], [1, 51], [0, 51]]]


def read(content, layer=""):
    return read_layers(Source("map", content.encode()), Matcher({}), layer)[0]


def names(body):
    return [region.name for region in read(svg(body), "The whole drawing").regions]


@pytest.mark.parametrize(
    ("style", "around", "own", "is_filled"),
    [
        ("", "", 'fill="tan"', True),
        ("", "", 'style="fill: RGB(1, 2, 0)"', True),
        ("", "", 'fill="url(#paper)"', True),
        ("", "", "", True),
        ("", 'fill="tan"', 'fill="inherit"', True),
        (".land{fill:tan}", "", 'class="land" fill="none"', True),
        ("g > path.land{fill:tan} .land{fill:none}", "", 'class="land"', True),
        (".land{fill:tan!important}", "", 'class="land" style="fill:none"', True),
        ("@media print{path{fill:none}} /* path{fill:none} */", "", "", True),
        ("svg > .land{fill:none}", "", 'class="land"', True),
        ("", 'fill="none"', "", False),
        ("", 'style="fill:none"', 'fill="inherit"', False),
        ("", "", 'fill="#ccc" style="fill:none"', False),
        ("", "", 'fill="rgba(1, 2, 3, 0)"', False),
        ("", "", 'fill="red" fill-opacity="0"', False),
        (".a{fill:tan} .b{fill:none}", "", 'class="b a"', False),
        ("#Fen{fill:none} .land{fill:tan}", "", 'class="land"', False),
        ("@import 'x'; @media screen{svg .land, .x{fill:transparent}}", "", 'class="land"', False),
    ],
)
def test_an_open_path_is_a_region_if_it_is_filled(style, around, own, is_filled):
    layer = read(svg(f'<style>{style}</style><g {around}><path id="Fen" {own} {OPEN}/></g>{NEIGHBOURS}'))
    assert ("Fen" in [region.name for region in layer.regions]) == is_filled
    assert ('Passed over lines that enclose nothing (1): "Fen".' in layer.notes) != is_filled


@pytest.mark.parametrize(
    ("style", "around", "own", "is_hidden"),
    [
        ("", 'visibility="hidden"', "", True),
        ("", 'style="DISPLAY : None"', 'display="inline"', True),
        ("", 'opacity="0"', "", True),
        ("#Fen{display:none}", "", "", True),
        ("/* drafts */ g.x path{visibility:collapse}", 'class="x x"', "", True),
        ("", 'visibility="hidden"', 'visibility="visible"', False),
        ("", "", 'display="none" style="display:inline"', False),
        (".x{display:none} .y{display:inline}", "", 'class="x y"', False),
        ("", 'opacity="0.5"', "", False),
    ],
)
def test_a_hidden_shape_is_scenery(style, around, own, is_hidden):
    fen = square(0, f'id="Fen" {own}')
    layer = read(svg(f"<style>{style}</style><g {around}>{fen}</g>{NEIGHBOURS}"))
    assert {each.name: each.scenery for each in layer.shapes}["Fen"] == (
        Scenery.HIDDEN if is_hidden else None
    )


def test_a_hidden_part_is_no_part_of_its_region():
    draft = square(5, 'display="none"')
    layer = read(svg(f'<g id="Fen">{square(0)}{draft}</g>{NEIGHBOURS}'))
    assert layer.regions[0].shape.area == 100
    assert [each.name for each in layer.scenery] == ["Part of Fen"]


@pytest.mark.parametrize(
    "inside",
    [
        '<tspan x="1">O</tspan><tspan x="2">ld M</tspan>ill',
        '<tspan x="1" y="4">Old</tspan><tspan x="1" y="6">Mill</tspan>',
        'Old<tspan x="1" dy="1.2em">Mill</tspan>',
        '<tspan x="1">Old</tspan><tspan x="7">Mill</tspan>',
        'Ol<tspan dy="0.1">d</tspan> <tspan>Mill</tspan>',
        '<title>A note</title>Old <tspan display="none">Draft </tspan>Mill',
        '<textPath href="#curve">Old Mill</textPath>',
    ],
)
def test_text_in_spans_reads_as_it_looks(inside):
    curve = '<defs><path id="curve" d="M1 5h8"/></defs>'
    assert names(f'{curve}{square(0)}<text x="1" y="5" font-size="2">{inside}</text>') == ["Old Mill"]


def test_one_text_can_label_regions_that_are_far_apart():
    text = '<text y="5" font-size="1"><tspan x="1">Fen</tspan><tspan x="21">Mill</tspan></text>'
    assert names(square(0) + square(2) + text) == ["Fen", "Mill"]


def test_two_halves_of_a_square_are_not_copies():
    assert names('<path id="Up" d="M0 0h9v9z"/><path id="Down" d="M0 0v9h9z"/>') == ["Up", "Down"]


def test_all_else_in_a_drawing_is_told():
    layer = read(
        svg(
            '<style>[id=x]{display:none}</style><rect x="-9" y="-9" width="70" height="30"/><image/>'
            + NEIGHBOURS
            + square(3, 'id="The_Ocean"')
            + square(1, 'id="Twin"')
            + '<circle cx="12" cy="2" r="1"/><path id="Torn" d="M0 0L5"/>'
            + '<text x="90">Title</text><text opacity="0">Draft</text>'
        )
    )
    assert [(each.name, each.scenery) for each in layer.scenery] == [
        ("The Ocean", Scenery.NAMED),
        ("Twin", Scenery.COPY),
        ("", Scenery.BACKGROUND),
        ("", Scenery.ORNAMENT),
    ]
    assert layer.notes == [
        'Passed over hidden text (1): "Draft".',
        'Passed over text that names no region (1): "Title".',
        "Passed over pictures (1).",
        'Passed over damaged shapes (1): "Torn".',
        'Passed over style rules that may hide something (1): "[id=x]".',
    ]


def test_a_forest_is_not_listed_tree_by_tree():
    trees = "".join(f'<rect x="{10 + n / 10}" y="1" width=".05" height=".05"/>' for n in range(150))
    layer = read(svg(NEIGHBOURS + square(3, 'id="Fen"') + trees))
    assert (len(layer.scenery), layer.scenery[-1].name) == (101, "50 more shapes")


def test_geojson_properties_match_in_any_case_from_feature_to_feature():
    content = json.loads(
        geojson(
            ({"NAME": "Mill", "Number": 10.0, "DISTRICT": "Fen"}, RING),
            ({"name": "Gate", "number": "20.0", "District": "Fen"}, RING),
            ({"Name": "Row", "NUMBER": 2.5}, RING),
        )
    )
    well = {"type": "Point", "coordinates": [0, 50]}
    content["features"].append({"type": "Feature", "properties": {"name": "Well"}, "geometry": well})
    for wanted in ("", "nAmE"):
        layer = read(json.dumps(content), wanted)
        assert [(each.name, each.number, each.district) for each in layer.regions] == [
            ("Mill", 10, "Fen"),
            ("Gate", 20, "Fen"),
            ("Row", None, ""),
        ]
        assert layer.notes == [
            'Passed over points, lines and features with no area (1): "Well".',
            'Passed over numbers that a territory cannot have (1): "2.5".',
        ]


def test_a_geojson_type_matches_in_any_case_or_is_refused():
    content = geojson(({"name": "Mill"}, RING))
    assert read(content.replace('"Polygon"', '"POLYGON"')).regions[0].name == "Mill"
    with pytest.raises(Refusal, match='"Polgon" is not a GeoJSON type'):
        read(content.replace("Polygon", "Polgon"))


def test_a_scribble_is_not_untangled():
    chance = random.Random(1)
    points = [[chance.random(), chance.random()] for _ in range(400)]
    corners = " ".join(f"{x},{y}" for x, y in points)
    layer = read(svg(f'<polygon id="Scrawl" points="{corners}"/>{NEIGHBOURS}'))
    assert layer.notes == ['Passed over damaged shapes (1): "Scrawl".']
    with pytest.raises(Refusal, match='feature 1, "Scrawl", crosses itself'):
        read(geojson(({"name": "Scrawl"}, [points])))


def test_a_heap_of_regions_is_refused():
    heap = "".join(f'<rect x="{n}" y="{n}" width="500" height="500"/>' for n in range(100))
    with pytest.raises(Refusal, match="lie across each other"):
        fitted(read(svg(heap)).regions)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (f'<g id="a" style="{" " * 100_000}"/>' + '<use href="#a"/>' * 500, "characters, with every <use>"),
        (
            "<style>" + "".join(f".a{n} g{{fill:red}}" for n in range(600)) + "</style>" + "<g/>" * 600,
            "stylesheet is too intricate",
        ),
    ],
    ids=["copies", "rules"],
)
def test_work_that_multiplies_is_refused(body, cause):
    with pytest.raises(Refusal, match=cause):
        read(svg(body))


@pytest.mark.parametrize(
    ("lines", "around", "name", "also"),
    [
        ({"Old": 270, "Mill": 290}, "", "Old Mill", ()),
        ({"Mill": 290, "Old": 270}, "", "Old Mill", ()),
        ({"Old": 270, "Mill": 290}, 'transform="rotate(90 400 280)"', "Old Mill", ()),
        ({"9": 250, "Old": 270, "Mill": 290}, "", "Old Mill", ("9",)),
        ({"Half-": 270, "Moon": 290, "Bay": 310}, "", "Half-Moon Bay", ()),
        ({"Mill": 220, "Ramos": 350}, "", "Mill", ("Ramos",)),
    ],
)
def test_lines_stacked_close_together_are_one_name(lines, around, name, also):
    texts = "".join(f'<text x="400" y="{y}">{words}</text>' for words, y in lines.items())
    layer = read(svg(f'<rect x="300" y="200" width="200" height="200"/><g {around}>{texts}</g>'))
    assert [(region.name, region.also) for region in layer.regions] == [(name, also)]
    assert list(layer.notes) == []
