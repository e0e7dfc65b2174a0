"""A Masters file's usual players and separate crews."""

import pytest
from django.core.management import CommandError

from encounters.models import ImportTrace
from tests.support.challenges import send
from tests.support.club import GAME_1, command, confirmed, text
from tests.support.crews import add_crew, links, with_two_liliths
from tests.support.nights import plan

FILE = "Master,Player,crew_of\nSeamus II,Jon,Seamus\nSeamus,Tom,\nRamos,jonny,\nPandora,TBC,\nMolly,tom,"


def players(club):
    return {player.name for player in club.campaign.players.all()}


def undo(club, organiser):
    address = club.url("undo-import", ImportTrace.objects.latest("pk").line_id)
    return text(organiser.get(confirmed(organiser, address, {"reason": "Wrong file"}).url))


def test_players_are_found_or_added_with_a_warning_and_it_can_be_undone(club, organiser, file):
    club.campaign.players.create(name="Jon M", aliases="Jonny")
    told = command("import_masters", "war", file(FILE))
    assert "New players: Jon and Tom." in told
    assert "Jon is a new player, but looks like Jon M." in told
    assert links(club.campaign) == {
        "Seamus II": ("Jon", "Seamus"),
        "Seamus": ("Tom", None),
        "Ramos": ("Jon M", None),
        "Molly": ("Tom", None),
    }
    assert "Added 0 Masters, and updated 0." in command("import_masters", "war", file(FILE))
    undo(club, organiser)
    assert (links(club.campaign), players(club), club.campaign.masters.count()) == ({}, {"Jon M"}, 4)


def test_the_preview_shows_them_and_stores_nothing(club, organiser):
    page = text(organiser.post(club.url("import-masters"), {"pasted": FILE}))
    assert "Played by" in page
    assert "New players: Jon, Tom and jonny." in page
    assert players(club) == set()


def test_a_blank_keeps_a_dash_erases_and_undoing_turns_a_link_back(club, organiser, file):
    before = links(with_two_liliths(club).campaign)
    command("import_masters", "war", file("name,played_by,crew_of\nLilith,,Lilith II\nLilith II,-,-"))
    assert links(club.campaign)["Lilith"] == ("Sam", "Lilith II")
    assert "Lilith II" not in links(club.campaign)
    undo(club, organiser)
    assert links(club.campaign) == before


def test_undoing_keeps_who_has_been_built_on(club, organiser, file):
    command("import_masters", "war", file("name,player\nRamos,Jon M\nSeamus,Tom\nPandora,Alex"))
    club.play(GAME_1)
    add_crew(club, "Seamus II", None, "Seamus")
    undo(club, organiser)
    assert links(club.campaign) == {"Seamus": ("Tom", None), "Seamus II": (None, "Seamus")}
    assert players(club) == {"Jon M", "Emrys", "Tom"}


def test_undoing_says_which_nights_and_challenges_lose_a_master(club, organiser, file):
    command("import_masters", "war", file("name,player\nRamos,Jon M\nSeamus,Tom"))
    send(club, "Jon M", 35, "Tom")
    plan(club, "Jon M", "Tom")
    address = club.url("undo-import", ImportTrace.objects.get().line_id)
    preview = text(organiser.post(address, {"reason": "Wrong file", "preview": ""}))
    assert "That takes them off 1 club night. That ends 1 open challenge." in preview


def test_an_import_traced_before_masters_had_links_can_be_undone(club, organiser, file):
    command("import_masters", "war", file("name\nSeamus"))
    trace = ImportTrace.objects.get()
    for column in ("played_by__number", "crew_of__number"):
        del trace.changes["masters"][0]["after"][column]
    trace.save()
    undo(club, organiser)
    assert club.campaign.masters.count() == 4


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ("Seamus,Shamus", 'No Master is called "Shamus"'),
        ("Seamus,Seamus", "of themself"),
        ("Seamus,Lilith II", "Lilith II is a separate crew"),
        ("Lilith,Ramos", "Lilith cannot be one too"),
        ("Seamus,Molly\nMolly,Seamus", "Molly is a separate crew"),
    ],
)
def test_a_bad_link_is_refused(club, file, rows, why):
    before = links(with_two_liliths(club).campaign)
    with pytest.raises(CommandError, match=why):
        command("import_masters", "war", file(f"name,crew_of\n{rows}"))
    assert links(club.campaign) == before
