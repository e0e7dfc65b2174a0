import io
import xml.etree.ElementTree as ET

import pytest
import shapely
from PIL import Image

from encounters.demo import load_demo
from encounters.presenters.moment import Moment
from encounters.presenters.paints import initials, tints_of
from territories.geometry import generate, grow, lettering, outline
from territories.geometry.plan import Plot, plan
from territories.maps import draw
from territories.models import Shape
from tests.support.club import GAME_1, command, painted, text


def districts(count, of=5):
    return {n: f"District {n * of // count}" for n in range(count)}


@pytest.mark.parametrize("count", [1, 2, 5, 60, 300])
def test_territories_fit_together_and_districts_are_whole(count):
    shapes = generate.generate(districts(count), seed=count)
    assert shapes == generate.generate(districts(count), seed=count)
    assert sum(shape.area for shape in shapes.values()) == pytest.approx(
        shapely.union_all(list(shapes.values())).area, rel=0.002
    )
    for name in [*set(districts(count).values()), None]:
        land = outline.merged(
            [shape for n, shape in shapes.items() if name in (None, districts(count)[n])], 4
        )
        assert land.geom_type == "Polygon"
        assert name or not land.interiors


@pytest.mark.parametrize("count", [5, 60, 300])
@pytest.mark.parametrize("kind", ["names", "numbers"])
def test_labels_stay_inside_their_shapes_and_off_the_plaques(count, kind):
    shapes = generate.generate(districts(count), seed=1)
    made = plan({n: Plot(districts(count)[n], outline.stored(shape)) for n, shape in shapes.items()})
    plaques = [
        shapely.box(x - w / 2, y - s * 0.7, x + w / 2, y + s * 0.7)
        for x, y, w, s in (d["plaque"] for d in made["districts"])
    ]
    for n, shape in shapes.items():
        paint = draw.Paint(
            n, n, "The Old Mill" if n % 2 else "W" * 100, "", tint=draw.Tint("", "", "WM", "", 0)
        )
        x, y, size, lines = draw._label(paint, made["lands"][str(n)], kind, made["unit"], made["box"][2])
        across, down = size * max(map(lettering.width, lines)) / 2, size * len(lines) / 2
        box = shapely.box(x - across, y - down, x + across, y + down)
        assert shape.buffer(2).contains(box)
        assert not shapely.intersects(box, plaques).any()
        assert size > 15
        assert "W" * 100 not in lines


def test_new_land_takes_free_ground_or_splits_one_neighbour():
    known = districts(60, of=20)
    shapes = generate.generate(known, seed=2)
    moved = []
    for district in [*sorted(set(known.values())), "A new district"]:
        grown = grow.grow(shapes, known | {99: district})
        moved.append(len(grown) - 1)
        assert all(known[n] == district for n in grown if n != 99)
        assert all(
            grown[99].intersection(shape).area < 200
            for shape in (shapes | grown).values()
            if shape is not grown[99]
        )
        assert grown[99].area > 0.2 * generate.CELL**2
    assert set(moved) == {0, 1}


def test_stored_shapes_stay_put_until_another_layout_is_chosen(club, organiser, file):
    def stored():
        return dict(Shape.objects.values_list("territory__number", "outline"))

    before = stored()
    command("import_territories", "war", file("number,name\n9,Renamed\n40,New"))
    assert {number: rings for number, rings in stored().items() if number != 40} == before
    assert "This is a preview" in text(organiser.get(club.url("map-choose"), {"layout": 5}))
    assert stored()[9] == before[9]
    organiser.post(f"{club.url('map-choose')}?layout=5")
    assert stored()[9] != before[9]


def test_twenty_masters_differ_by_more_than_hue(club):
    for n in range(16):
        club.campaign.masters.create(name=f"Lady {n}")
    tints = tints_of(Moment.today(club.campaign), "master").values()
    assert len({tint.initials.lower() for tint in tints}) == len({tint.colour for tint in tints}) == 20
    assert len({tint.texture for tint in tints}) == 7
    assert initials(["Lady Justice", "Lord Jones", "The Dreamer", "?", "?!"]) == ["LJ", "Lo", "Dr", "?", "?1"]


def test_colouring_by_player_is_by_whoever_last_played_the_holder(club, client):
    club.play(GAME_1)
    club.play("Lilith (Alex, #12) 1-1 Ramos (Sam, #9), 25ss")
    for query, names in (({}, ["Sam", "Alex"]), ({"after": 1}, ["Jon M", "Not yet played"])):
        assert [
            line.tint.name
            for line in client.get(club.url("map"), {"by": "player", **query}).context["painted_map"].legend
        ] == names


def test_the_last_day_of_play_is_marked(club, client):
    club.both_games()
    club.play("Pandora (Alex) 1-1 Ramos (Jon M, #35), 25ss", club.campaign.today())
    assert [
        paint.number for paint in client.get(club.url("map")).context["painted_map"].paints if paint.changed
    ] == [35]


def test_the_files_stand_alone(db, client):
    demo = load_demo()
    drawing = client.get(demo.url("map-svg"))
    assert len(painted(drawing)) == 60
    assert len(drawing.content) < 60_000
    assert "The Breach War" in "".join(ET.fromstring(drawing.content).itertext())
    image = Image.open(io.BytesIO(client.get(demo.url("map-png")).content))
    assert image.convert("L").crop((400, 40, 1200, 110)).getextrema()[0] < 60, "the title is drawn"


def test_the_chart_and_its_table(club, client):
    club.both_games()
    series = client.get(club.url("control")).context["series"]
    assert [shares[series.masters.index(club.masters["Ramos"])] for _, shares in series.rows] == [
        33.33,
        66.67,
        33.33,
    ]
    for address in (club.url("control-svg"), club.url("holders-svg", 9)):
        assert "Lilith" in "".join(ET.fromstring(client.get(address).content).itertext())
