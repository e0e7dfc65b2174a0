import pytest

from encounters import demo
from tests.support.club import GAME_1, text
from tests.support.crews import links
from tests.support.database import everything_stored
from tests.support.nights import give_players
from tests.support.pressing import press

LILITH, PANDORA = 3, 4


@pytest.fixture
def add(club, organiser):
    give_players(club)
    club.campaign.masters.filter(name="Pandora").update(played_by=None)

    def pressed(page=None, **typed):
        page = page or organiser.get(club.url("add-player"))
        return press(page, "Add them", typed).send(organiser)

    return pressed


@pytest.mark.parametrize(
    ("typed", "master", "link"),
    [
        ({"master": PANDORA, "if_taken": "separate"}, "Pandora", ("Mo", None)),
        ({"master": "built-in:Seamus"}, "Seamus", ("Mo", None)),
        ({"master": "typed", "master_name": "mad hatter"}, "Seamus", ("Mo", None)),
        ({"master": "typed", "master_name": "Old Tom"}, "Old Tom", ("Mo", None)),
        ({"master": LILITH, "if_taken": "share"}, "Lilith", ("Sam", None)),
        ({"master": LILITH, "if_taken": "take-over"}, "Lilith", ("Mo", None)),
        ({"master": LILITH, "if_taken": "separate"}, "Lilith II", ("Mo", "Lilith")),
        ({"master": LILITH, "if_taken": "separate", "crew_name": "Red Lil"}, "Red Lil", ("Mo", "Lilith")),
    ],
)
def test_each_way_to_get_a_master_takes_one_press(club, add, typed, master, link):
    before = links(club.campaign)
    assert add(name="Mo", **typed).status_code == 302
    assert links(club.campaign) == before | {master: link}
    assert club.campaign.players.filter(name="Mo").exists()


def test_a_built_in_master_has_their_faction(club, add):
    add(name="Mo", master="built-in:Seamus")
    assert club.campaign.masters.get(name="Seamus").faction.name == "Resurrectionists"


def test_a_third_crew_is_the_firsts(club, add):
    add(name="Mo", master=LILITH, if_taken="separate")
    assert "Mo already plays Lilith II." in text(add(name="Mo", master=LILITH, if_taken="separate"))
    add(name="Noor", master=5, if_taken="separate")
    assert links(club.campaign)["Lilith III"] == ("Noor", "Lilith")


def test_a_foothold_is_previewed_and_stored_with_the_rest(club, add):
    club.play(GAME_1)
    before = everything_stored()
    preview = add(name="Mo", master=LILITH, if_taken="separate", territory=9)
    assert "Mo plays Lilith II, a separate crew of Lilith." in text(preview)
    assert everything_stored() == before
    assert add(preview).status_code == 302
    assert club.holdings()[9] == ("Lilith II", False)
    assert club.campaign.entries.get(kind="decree").notes == "A foothold for a late arrival"


@pytest.mark.parametrize(
    ("typed", "field", "why"),
    [
        ({"master": LILITH}, "if_taken", "Sam plays Lilith. Say what Mo is to do."),
        ({"master": "typed"}, "master_name", "Type the Master's name."),
        ({"master": "typed", "master_name": "lilith"}, "master_name", "already has Lilith"),
        ({"master": LILITH, "if_taken": "separate", "crew_name": "Ramos"}, "crew_name", "already has Ramos"),
        ({"master": PANDORA, "territory": 9, "date": "2999-01-01"}, "date", "today"),
        ({"master": PANDORA, "territory": 77}, "territory", "Choose one"),
        ({"master": 77}, "master", "Choose again"),
    ],
)
def test_a_refusal_is_beside_its_field_and_stores_nothing(add, typed, field, why):
    before = everything_stored()
    assert why in add(name="Mo", **typed).context["form"].errors[field][0]
    assert everything_stored() == before


@pytest.mark.parametrize("answer", ["Jon", "Jon M"])
def test_a_near_name_is_asked_about(club, add, answer):
    asked = add(add(name="Jon", master=PANDORA))
    assert "Who is Jon?" in text(asked)
    assert "Pandora" not in links(club.campaign)
    answered = add(asked, **{"meant-jon": answer})
    if answer == "Jon M":
        assert "Jon M is already a player here" in text(answered)
        add(answered)
    assert links(club.campaign)["Pandora"] == (answer, None)


def test_the_demo_has_usual_players_and_a_separate_crew(db):
    campaign = demo.load_demo()
    expected = {master: (player, None) for master, player in demo.CREWS.items()}
    assert links(campaign) == expected | {"Seamus II": ("Mo", "Seamus")}
