"""The ready-made places' buffs, and the words for how long a buff lasts."""

import pytest

from campaign.roster import built_in
from encounters.game_sheet.rules.table import Buff
from encounters.importers.services.tables import add_ready_places
from encounters.models import ImportTrace
from territories.kit import USUAL, stock
from tests.encounters.game_sheet.test_rules import Game
from tests.support.club import Club, command, text
from tests.support.nights import do

PLACES = built_in("places")
DISTRICTS = {place["district"] for place in PLACES}


@pytest.fixture
def bare(db):
    return Club(opening={})


def test_each_place_has_a_buff_of_its_own():
    titles, _, rules = zip(*(place["buff"].partition(": ") for place in PLACES), strict=True)
    assert len(PLACES) == len(set(titles)) == len(set(rules)) == 60


def test_a_buff_that_says_once_a_game_has_one_use():
    said_once = [place for place in PLACES if "once a game" in place["buff"]]
    assert {place["duration"] for place in said_once} == {"one use only"}
    assert {place["then"] for place in said_once if "for a turn" in place["buff"]} == {"turn"}


def test_every_buff_is_stored_whole_and_can_be_played_on_the_sheet(bare):
    bare.campaign.kit = True
    bare.campaign.save()
    stock(bare.campaign)
    do(bare, add_ready_places, districts=DISTRICTS)
    for territory, place in zip(bare.campaign.territories.all(), PLACES, strict=True):
        territory.full_clean()
        grants = territory.grants.name if territory.grants else ""
        assert (territory.then, territory.until, grants) == (place["then"], place["until"], place["grants"])
        game = Game(Buff(territory.buff, territory.duration, territory.then, territory.until, grants))
        if not game.table.camps["a"].in_play:
            assert game.do("use", side="a", figure=1).table.camps["a"].uses == 1
        if territory.until:
            assert not game.do("tick-off", side="a").table.camps["a"].in_play
    assert {place["grants"] for place in PLACES} - {""} <= {term.name for term in USUAL}


def test_without_the_kit_nothing_is_granted_and_an_undo_knows_the_details(bare):
    do(bare, add_ready_places, districts=["Downtown"])
    assert not bare.campaign.territories.exclude(grants=None).exists()
    assert bare.campaign.territories.get(name="Union Hall").then == "turn"
    assert "turn" in [row["after"]["then"] for row in ImportTrace.objects.get().changes["territories"]]


def test_a_place_that_the_campaign_has_keeps_its_buff(club):
    do(club, add_ready_places, districts=["Northern Hills"])
    assert club.campaign.territories.get(name="Hollow Marsh").buff == "Buff 12"


@pytest.mark.parametrize("word", ["permanent", "Permanent", "all game", "All Game"])
def test_pages_say_all_game_and_files_may_say_either(club, organiser, file, word):
    command("import_territories", "war", file(f"number,name,duration\n9,Office,{word}\n"))
    assert club.campaign.territories.get(number=9).duration == "permanent"
    for address in (club.url("territory", 9), club.url("rules"), club.url("edit-territory", 9)):
        page = text(organiser.get(address))
        assert "All game" in page
        assert "permanent" not in page.lower()
