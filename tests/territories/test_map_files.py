import pytest
import shapely
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from campaign.source import Source
from territories.geometry import outline
from territories.geometry.regions import fitted
from territories.maps.matching import Matcher, read_layers
from territories.models import Shape
from tests.support.club import command, hidden, painted, text
from tests.support.map_files import LAYERED, geojson, square, svg


def regions(content, layer=""):
    return read_layers(Source("map", content.encode()), Matcher({}), layer)[0].regions


@pytest.mark.parametrize(
    ("name", "count", "one"),
    [
        ("tokyo_wards.svg", 23, "Shibuya"),
        ("world_simple.svg", 180, "bg"),
        ("brooklyn.geojson", 54, "Red Hook"),
    ],
)
def test_other_peoples_maps(db, outside, name, count, one):
    command("create_campaign", "war")
    command("import_map", "war", outside / name, "--create")
    names = list(Shape.objects.exclude(outline=[]).values_list("territory__name", flat=True))
    assert len(set(names)) == count
    assert one in names
    assert not [name for name in names if name.startswith("Region ")]


def test_names_wherever_they_are_kept():
    body = [
        square(0, 'id="Old_Mill"'),
        square(1, 'id="path12" name="Named"'),
        square(2, 'class="land"', "<title>Titled</title>"),
        square(3, 'class="land classy"'),
        square(4, 'id="path4-1" inkscape:label="Labelled"'),
        f'<g id="Isles">{square(5)}{square(7)}</g>',
        square(6) + '<text x="65" y="5">Lettered</text>',
    ]
    assert [r.name for r in regions(svg("".join(body)))] == [
        "Old Mill",
        "Named",
        "Titled",
        "classy",
        "Labelled",
        "Isles",
        "Lettered",
    ]


def test_transforms_and_use():
    body = """<defs><rect id="tile" width="10" height="10"/></defs><g transform="translate(100,0) scale(2)">
        <use id="A" xlink:href="#tile"/><use id="B" href="#tile" x="10" transform="translate(0 5)"/>
        <circle id="C" cx="40" cy="5" r="5"/></g>"""
    assert {r.name: tuple(map(round, r.shape.bounds)) for r in regions(svg(body))} == {
        "A": (100, 0, 120, 20), "B": (120, 10, 140, 30), "C": (170, 0, 190, 20),
    }  # fmt: skip


def test_the_likely_layer_is_chosen_and_another_can_be():
    assert [r.name for r in regions(LAYERED)] == [f"t{n}" for n in range(6)]
    assert [r.name for r in regions(LAYERED, "Halves")] == ["West", "East"]
    assert len(regions(LAYERED, "layer2")) == 6


def test_groups_of_named_regions_become_districts():
    a, b, c, d = (square(n, f'id="{name}"') for n, name in enumerate(["UpA", "UpB", "DownA", "DownB"]))
    body = f'<g id="Up">{a}{b}</g><g id="Down">{c}{d}</g>'
    assert [(r.name, r.district) for r in regions(svg(body))] == [
        ("UpA", "Up"),
        ("UpB", "Up"),
        ("DownA", "Down"),
        ("DownB", "Down"),
    ]


def test_geojson_is_simplified_without_gaps_and_keeps_holes():
    border = [[1 + 0.02 * ((n * 37) % 11) / 11, 50 + n / 6000] for n in range(6001)]
    hole = [[0.2, 50.2], [0.4, 50.2], [0.4, 50.4], [0.2, 50.2]]
    found = regions(
        geojson(
            ({"code": 1, "NOM": "West"}, [[[0, 50], *border, [0, 51]], hole]),
            ({"code": 2, "NOM": "East"}, [[[2, 50], *border, [2, 51]]]),
        )
    )
    assert [region.name for region in found] == ["West", "East"]
    west, east = map(outline.loaded, fitted(found))
    assert shapely.get_num_coordinates(west) < 3000
    assert len(outline.largest(shapely.union(west, east)).interiors) == 1
    assert west.intersection(east).area < 1
    assert west.bounds[3] / east.bounds[2] == pytest.approx(0.79, abs=0.01), (
        "a degree east is shorter than a degree north"
    )


def test_regions_match_by_name_or_number_and_the_rest_are_listed(club, client, file):
    command(
        "import_map",
        "war",
        file(
            svg(
                square(0, 'name="BROKEN crypt"') + square(1, 'id="territory-9"') + square(2, 'id="Elsewhere"')
            )
        ),
    )
    assert set(Shape.objects.values_list("territory__number", flat=True)) == {9, 35}
    assert "Not on the map #12 Hollow Marsh: Lilith" in text(client.get(club.url("map")))
    assert painted(client.get(club.url("map"))) == painted(client.get(club.url("map-svg"))) == club.holdings()


def test_matches_are_shown_for_correction_in_the_browser(club, organiser):
    drawing = svg(square(0, 'id="t9"') + square(1, 'id="Marsh"') + square(2, 'id="Pier"'))
    review = organiser.post(club.url("import-map"), {"file": SimpleUploadedFile("map.svg", drawing.encode())})
    assert [row.territory for row in review.context["rows"]] == ["#9 M&SU Ridley Office", "", ""]
    assert club.campaign.atlas.source == "generated"
    organiser.post(
        club.url("import-map"),
        hidden(review) | {"region-0": "9", "region-1": "Hollow Marsh", "create": "on", "save": ""},
    )
    assert set(Shape.objects.values_list("territory__name", flat=True)) == {
        "M&SU Ridley Office",
        "Hollow Marsh",
        "Pier",
    }


def test_only_geometry_is_kept(club, client, file):
    body = (
        '<script>alert(1)</script><image href="picture.png"/><a href="javascript:alert(1)">'
        + square(0, 'id="t9" onclick="alert(1)"')
        + "</a>"
    )
    illustrator = '<!DOCTYPE svg [<!ENTITY ns_flows "http://ns.adobe.com/Flows/1.0/">]>'
    command("import_map", "war", file(svg(f'<g xmlns:f="&ns_flows;">{body}</g>', illustrator)))
    for name in ("map", "map-svg"):
        assert not any(
            word in client.get(club.url(name)).content.decode() for word in ("alert(", "picture.png", "adobe")
        )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("just words", "not a whole SVG or GeoJSON"),
        ("", "not a whole SVG or GeoJSON"),
        ("<html></html>", "not an SVG or GeoJSON map"),
        (svg(square(0))[:-9], "not a whole SVG"),
        (svg('<path d="M0 0L10 10L20 0"/><line x2="4"/>'), "no closed regions"),
        (svg(square(0, 'id="&e;"'), '<!DOCTYPE svg [<!ENTITY e "x">]>'), "declares entities"),
        (svg('<g id="a"><use href="#a"/></g>'), "refers to itself"),
        (svg("<g>" * 101 + "</g>" * 101), "100 levels of nesting"),
        (
            svg(
                '<g id="g0"/>'
                + "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 9 + "</g>" for n in range(9))
            ),
            "50,000 elements",
        ),
        (svg(f'<polygon points="{"1 2 " * 1_000_001}"/>'), "1,000,000 points"),
        ('{"type": "Point", "coordinates": [1, 2]}', "no closed regions"),
        ('{"type": "Polygon", "coordinates": [[[1, "x"], [2, 3], [NaN, 1]]]}', "not GeoJSON"),
        ("[" * 5000, "levels of nesting"),
        (svg(square(0, 'id="Nowhere"')), "No region matches"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_names_its_cause_and_the_old_map_stays(club, file, content, cause):
    before = list(Shape.objects.values())
    with pytest.raises(CommandError, match=cause):
        command("import_map", "war", file(content))
    assert list(Shape.objects.values()) == before


@pytest.mark.parametrize(
    "shape",
    [
        '<polygon id="A" points="0,0 10,0 10,10 0,10"/>',
        '<polyline id="A" points="0,0 10,0 10,10 0,10 0,0"/>',
        '<rect id="A" width="10" height="10" rx="1"/>',
        '<ellipse id="A" cx="5" cy="5" rx="5" ry="5"/>',
        '<path id="A" fill="#ccc" d="M0 0h10v10h-10"/>',
        '<path id="A" d="M0 0C3 0 7 0 10 0V10Q5 10 0 10z"/>',
    ],
)
def test_every_kind_of_shape(shape):
    assert [(r.name, tuple(map(round, r.shape.bounds))) for r in regions(svg(shape))] == [
        ("A", (0, 0, 10, 10))
    ]


def test_illustrators_names_and_hidden_layers():
    ids = ["Docks_1_", "Duer_x2019_s_Library", "The_Mire_00000012345678_", "Key", "path1234"]
    shown = "".join(square(n, f'id="{name}"') for n, name in enumerate(ids))
    draft = "".join(square(n, f'id="Draft{n}"') for n in range(8))
    body = (
        f'<style>.st0{{fill:red}} .st1{{display:none;}}</style><g id="Draft" class="st1">'
        f'{draft}</g><g inkscape:label="Layer 1">{shown}</g>'
    )
    for layer in ("", "Layer 1"):
        assert [r.name for r in regions(svg(body), layer)] == [
            "Docks",
            "Duer’s Library",
            "The Mire",
            "Key",
            "",
        ]
