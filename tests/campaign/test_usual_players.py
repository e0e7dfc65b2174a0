"""Saying who plays whom: in set-up, on a Master's page, in the admin and on joining."""

import pytest
from django.test import Client

from tests.support.club import text
from tests.support.crews import links, with_two_liliths
from tests.support.forms import ACCOUNT
from tests.support.pressing import press


@pytest.fixture
def jon(club):
    return club.campaign.players.create(name="Jon M")


def players(club):
    return {player.name for player in club.campaign.players.all()}


@pytest.mark.parametrize("answer", ["Jon", "Jon M"])
@pytest.mark.parametrize(
    ("page", "button", "field", "typed", "master"),
    [
        (["masters"], "Add", "player_name", {"name": "Seamus"}, "Seamus"),
        (["edit-master", 4], "Save", "player_name", {}, "Pandora"),
        (["usual-player", 4], "Save", "player_name", {}, "Pandora"),
        (["roster"], "Add the ticked Masters", "player-seamus", {"master": "Seamus"}, "Seamus"),
        (["players"], "Add", "name", {}, None),
    ],
)
def test_a_near_name_is_asked_about(club, organiser, jon, page, button, field, typed, master, answer):
    asked = press(organiser.get(club.url(*page)), button, typed | {field: "Jon"}).send(organiser)
    assert "Who is Jon?" in text(asked)
    assert (players(club), links(club.campaign)) == ({"Jon M"}, {})
    assert press(asked, button, {f"{field}-meant-jon": answer}).send(organiser).status_code == 302
    assert players(club) == {"Jon M", answer}
    assert links(club.campaign) == ({master: (answer, None)} if master else {})


def test_an_answer_does_not_outlive_its_question(club, organiser, jon):
    organiser.post(club.url("usual-player", 4), {"player_name": "Priya", "player_name-meant-jon": "Jon M"})
    assert "Pandora · Priya" in text(Client().get(club.url("master", 4)))
    organiser.post(club.url("usual-player", 4), {"player_name": ""})
    assert links(club.campaign) == {}


def test_a_second_tab_does_not_replace_a_usual_player_unseen(club, organiser):
    page = organiser.get(club.url("usual-player", 4))
    press(page, "Save", {"player_name": "Priya"}).send(organiser)
    assert "has been changed since" in text(press(page, "Save", {"player_name": "Noor"}).send(organiser))
    assert players(club) == {"Priya"}


def test_a_form_sent_without_the_links_keeps_them(club, organiser):
    before = links(with_two_liliths(club).campaign)
    assert organiser.post(club.url("edit-master", 5), {"name": "Lilith II"}).status_code == 302
    assert links(club.campaign) == before


def test_a_name_that_is_taken_offers_a_separate_crew(club, organiser):
    page = organiser.get(club.url("masters"))
    assert "separate crew" not in text(page)
    refused = press(page, "Add", {"name": "lilith", "player_name": "Mo"}).send(organiser)
    assert "call this one Lilith II and choose Lilith below" in text(refused)
    press(refused, "Add", {"name": "Lilith II", "crew_of": club.masters["Lilith"].pk}).send(organiser)
    assert links(club.campaign) == {"Lilith II": ("Mo", "Lilith")}
    assert "“Lilith I” means this one" in text(organiser.get(club.url("master", 3)))
    assert "A separate crew of Lilith" in text(organiser.get(club.url("master", 5)))


def test_a_new_crew_has_its_first_masters_faction_unless_given_another(club, organiser):
    lilith = club.masters["Lilith"]
    club.campaign.masters.filter(pk=lilith.pk).update(faction=club.campaign.factions.create(name="Nephilim"))
    for name, typed, faction in (("Lilith II", "", "Nephilim"), ("Lilith III", "Exiles", "Exiles")):
        refused = press(organiser.get(club.url("masters")), "Add", {"name": "Lilith"}).send(organiser)
        press(refused, "Add", {"name": name, "crew_of": lilith.pk, "faction_name": typed}).send(organiser)
        assert club.campaign.masters.get(name=name).faction.name == faction


def test_in_the_admin(club, admin_client, jon):
    pandora = club.masters["Pandora"]
    page = admin_client.get(f"/admin/campaign/master/{pandora.pk}/change/")
    assert "of themself" in text(press(page, "Save", {"crew_of": pandora.pk}).send(admin_client))
    press(page, "Save", {"played_by": jon.pk, "crew_of": club.masters["Ramos"].pk}).send(admin_client)
    assert links(club.campaign) == {"Pandora": ("Jon M", "Ramos")}


def invitation(club, organiser, **choices):
    return organiser.post(club.url("people"), {"role": "player", "days": 7, **choices}).context["secret"]


def test_a_new_player_chooses_a_free_master_on_joining(club, organiser):
    link, client = invitation(club, organiser), Client()
    assert "give your name too" in text(client.post(link, ACCOUNT | {"username": "mo", "master": 4}))
    client.post(link, ACCOUNT | {"username": "mo", "plays_as": "Mo", "master": 4})
    assert "You already play Pandora" in text(client.post(link, {"master": 3}))
    late = Client().post(link, ACCOUNT | {"username": "noor", "plays_as": "Noor", "master": 4})
    assert "no longer free" in text(late)
    assert (links(club.campaign), players(club)) == ({"Pandora": ("Mo", None)}, {"Mo"})


def test_a_player_whom_the_invitation_names_chooses_too(club, organiser, jon):
    Client().post(invitation(club, organiser, player=1), ACCOUNT | {"username": "jon", "master": 1})
    assert links(club.campaign) == {"Ramos": ("Jon M", None)}


def test_someone_who_joins_as_a_known_player_claims_nothing(club, organiser, jon):
    link, typed = invitation(club, organiser), ACCOUNT | {"username": "jon", "plays_as": "Jon", "master": 4}
    assert "I am Jon M" in text(Client().post(link, typed))
    joined = Client().post(link, typed | {"plays_as-meant-jon": "Jon M"}, follow=True)
    assert "tie your account to Jon M" in text(joined)
    assert club.campaign.memberships.get(user__username="jon").player is None
    assert (links(club.campaign), players(club)) == ({}, {"Jon M"})
