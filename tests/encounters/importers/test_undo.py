"""Every import can be undone from the log. What has been built on it stays, and is named."""

import json

import pytest
from django.core.management import CommandError

from campaign.models import Campaign
from campaign.source import Source
from encounters.ledger import land
from encounters.models import ImportTrace
from encounters.rules.values import Holding
from territories.maps import store
from territories.maps.picture import read_picture
from territories.models import Picture, Shape
from tests.support.archives import altered
from tests.support.club import DRAW, GAME_1, MARCH_8, OPENING, command, confirmed, text
from tests.support.database import everything_stored
from tests.support.map_files import square, svg
from tests.support.pictures import photo
from tests.support.pressing import press

SET_UP = [
    "campaign.Master",
    "campaign.Faction",
    "territories.Territory",
    "territories.District",
    "territories.Shape",
    "territories.Atlas",
    "territories.Picture",
    "encounters.Opening",
    "encounters.Holding",
    "encounters.Entry",
    "encounters.Ruling",
]
MAP = svg(square(0, 'id="t9"') + square(1, 'id="t35"') + square(2, 'id="Old Mill"'))
IMPORTS = {
    "masters": ("import_masters", "name,faction,aliases\nSeamus,Resurrectionists,Hat\nRamos,Arcanists,Doc"),
    "territories": (
        "import_territories",
        "number,name,district,buff,holder,salted\n9,Renamed,Fenside,New buff,Lilith,yes\n4,Old Mill,Fenside,,Pandora,",
    ),
    "map": ("import_map", MAP, "--create"),
    "rulings": ("import_rulings", "Q. Why?\nA. So."),
}


def set_up():
    stored = everything_stored()
    # A picture's bytes are a memoryview on PostgreSQL, which compares by its contents.
    return {table: stored[table] for table in SET_UP}


def imported(file, kind):
    name, content, *options = IMPORTS[kind]
    return command(name, "war", file(content), *options)


def undo_address(campaign):
    return campaign.url("undo-import", ImportTrace.objects.filter(line__campaign=campaign).latest("pk").pk)


@pytest.mark.parametrize("in_mid_season", [False, True])
@pytest.mark.parametrize("kind", IMPORTS)
def test_undoing_leaves_the_campaign_as_it_was_and_the_file_can_be_imported_again(
    club, organiser, file, kind, in_mid_season
):
    if in_mid_season:
        club.play(DRAW)
    before = set_up()
    said = imported(file, kind)
    address = undo_address(club.campaign)
    assert set_up() != before
    assert address in organiser.get(club.url("log")).content.decode()
    assert confirmed(organiser, address).status_code == 302
    assert set_up() == before
    club.holdings()
    assert "undone" in text(organiser.get(club.url("log")))
    assert "already been undone" in text(confirmed(organiser, address))
    assert imported(file, kind) == said


def test_an_import_that_changes_nothing_leaves_nothing_to_undo(club, file):
    for _ in range(2):
        imported(file, "masters")
    assert ImportTrace.objects.count() == 1


def test_the_clubs_picture_and_its_pins_come_back_even_through_an_archive(club, admin_client, file, tmp_path):
    with club.writing():
        store.use_picture(club.campaign, read_picture(Source("map.jpg", photo(size=(300, 200)))))
        store.replace(
            club.campaign, "picture", [Shape(territory=club.campaign.territories.first(), pin=[5, 6])]
        )
    picture = bytes(Picture.objects.get().data)
    imported(file, "map")
    command("export_campaign", "war", tmp_path / "war.zip")
    command("import_campaign", tmp_path / "war.zip", "--slug", "copy")
    copy = Campaign.objects.get(slug="copy")
    confirmed(admin_client, undo_address(copy))
    assert (copy.atlas.source, bytes(copy.picture.data)) == ("picture", picture)
    assert list(Shape.objects.filter(territory__campaign=copy).values_list("territory__number", "pin")) == [
        (9, [5, 6])
    ]


def test_what_later_games_depend_on_stays_and_they_are_named(club, organiser, file):
    command("import_masters", "war", file("name\nSeamus\nKirai"))
    masters = undo_address(club.campaign)
    command("import_territories", "war", file("number,name,holder\n4,Old Mill,Seamus\n5,Pier,Seamus"))
    for _ in range(2):
        club.play("Seamus (Tom, #4) 1-1 Ramos (Jon M, #35), 25ss")
    for address, stays, goes in (
        (
            undo_address(club.campaign),
            "#4 Old Mill stays: game 1 and game 2 depend on it.",
            "The map loses #5, held by Seamus.",
        ),
        (masters, "Seamus stays: game 1 and game 2 depend on them.", "Deleted Kirai."),
    ):
        asked = organiser.post(address)
        assert (stays in text(asked), goes in text(asked)) == (True, True)
        press(asked, "Undo it").send(organiser)
    club.holds("Ramos 35*; von Schill 9; Lilith 12; Seamus 4*")
    assert not club.campaign.masters.filter(name="Kirai").exists()


def test_an_import_of_which_nothing_can_go_is_left_to_try_again(club, organiser, file):
    command("import_masters", "war", file("name\nSeamus"))
    club.play("Seamus (Tom) 0-1 Ramos (Jon M, #35), 25ss")
    assert "Nothing of this import can be undone. Seamus stays: game 1" in text(
        organiser.post(undo_address(club.campaign))
    )
    assert ImportTrace.objects.exists()


def test_putting_back_the_opening_position_names_the_stakes_that_lapse(club, organiser, file):
    command("import_territories", "war", file("number,name,holder\n12,Hollow Marsh,Ramos"))
    club.play("Ramos (Jon M, #12) 1-1 von Schill (Emrys, #9), 25ss", MARCH_8)
    assert "In game 1, Ramos's stake #12 Hollow Marsh lapses" in text(
        organiser.post(undo_address(club.campaign))
    )


def test_later_edits_stay(club, organiser, file):
    imported(file, "territories")
    club.campaign.territories.filter(number=9).update(buff="By hand")
    club.campaign.territories.filter(number=4).update(name="New Mill")
    asked = organiser.post(undo_address(club.campaign))
    assert "Later edits stay in #9 M&SU Ridley Office. Edited since, and so kept: #4 New Mill." in text(asked)
    press(asked, "Undo it").send(organiser)
    nine = club.campaign.territories.get(number=9)
    assert (nine.name, nine.buff, nine.district) == ("M&SU Ridley Office", "By hand", None)
    club.holds(f"{OPENING}; Pandora 4")


def test_a_map_that_was_replaced_since_stays(club, organiser, file):
    imported(file, "map")
    address = undo_address(club.campaign)
    with club.writing():
        store.lay_out(club.campaign, seed=5)
    assert "The map has been changed since, and stays as it is." in text(organiser.post(address))


def test_anonymising_reaches_what_an_import_of_rulings_remembers(club, organiser, file):
    club.play(GAME_1)
    command("import_rulings", "war", file("Q. May Emrys do that?\nA. No."))
    organiser.post(club.url("anonymise", club.campaign.players.get(name="Emrys").number))
    assert "Emrys" not in str(everything_stored())
    confirmed(organiser, undo_address(club.campaign))
    assert not club.campaign.rulings.exists()


def use_a_picture(campaign, **pins):
    store.use_picture(campaign, read_picture(Source("map.jpg", photo(size=(300, 200)))))
    shapes = [Shape(territory=campaign.territories.get(name=name), pin=pin) for name, pin in pins.items()]
    store.replace(campaign, "picture", shapes)


def test_undoing_a_first_map_leaves_a_later_picture_and_its_pins(db, admin_client, file):
    command("create_campaign", "new")
    command("import_map", "new", file(svg(square(0, 'id="Gaol"') + square(1, 'id="Mill"'))), "--create")
    campaign = Campaign.objects.get()
    use_a_picture(campaign, Gaol=[5, 6])
    assert "The map has been changed since" in text(admin_client.post(undo_address(campaign)))
    confirmed(admin_client, undo_address(campaign))
    assert (Picture.objects.count(), Shape.objects.get().pin) == (1, [5, 6])


def test_what_was_added_and_then_edited_in_any_way_stays(club, organiser, file):
    use_a_picture(club.campaign)
    command("import_masters", "war", file("name\nSeamus\nKirai"))
    masters = undo_address(club.campaign)
    command("import_territories", "war", file("number,name\n1,Buffed\n2,Held\n3,Pinned\n4,Untouched"))
    club.campaign.masters.filter(name="Seamus").update(aliases="Hat")
    club.campaign.territories.filter(number=1).update(buff="By hand")
    with club.writing() as book:
        land.set_opening(book, {2: Holding(club.masters["Ramos"].pk)})
    use_a_picture(club.campaign, Pinned=[5, 6])
    for address in (undo_address(club.campaign), masters):
        confirmed(organiser, address)
    assert [territory.number for territory in club.campaign.territories.all()] == [1, 2, 3, 9, 12, 35]
    assert [master.name for master in club.campaign.masters.filter(number__gt=4)] == ["Seamus"]


def test_a_void_game_that_keeps_a_row_is_called_void(club, organiser, file):
    command("import_masters", "war", file("name\nSeamus"))
    club.play("Seamus (Tom) 0-1 Ramos (Jon M, #35), 25ss")
    command("void", "war", 1, "--reason", "Never played")
    assert "game 1 (void, but kept in the history)" in text(organiser.post(undo_address(club.campaign)))


@pytest.mark.parametrize(
    "damage",
    [
        {"masters": [{"number": 1, "before": {"name": 5}, "after": {"name": "Ramos"}}]},
        {"masters": [{"number": 1, "before": {"aliases": None}, "after": {"aliases": ""}}]},
        {"decrees": [10**30]},
        {"map": {"source": "picture", "size": None, "before": {}}},
        [],
    ],
)
def test_an_archive_with_a_damaged_trace_is_refused(club, file, tmp_path, damage):
    def damaged(table):
        header, row = table.splitlines()
        line, _, picture = json.loads(row)
        return header + b"\n" + json.dumps([line, damage, picture]).encode()

    imported(file, "masters")
    command("export_campaign", "war", tmp_path / "war.zip")
    archive = altered((tmp_path / "war.zip").read_bytes(), "encounters.importtrace.jsonl", damaged)
    with pytest.raises(CommandError, match="importtrace row 1"):
        command("import_campaign", file(archive), "--slug", "copy")
