"""Closing a season, winning it, starting the next, and what reaches across them."""

import pytest
from django.core.management import CommandError

from campaign.models import Campaign
from encounters.ledger import waiting
from tests.support.club import GAME_1, GAME_2, MARCH_1, MARCH_8, command, confirmed, text
from tests.support.database import everything_stored
from tests.support.pressing import press

WINS = "Ramos (Jon M, #35) 3-1 Lilith (Sam, #12), 25ss"


def keep_waiting(club):
    with club.writing() as book:
        waiting.keep(book, club.dated(GAME_2))


def next_season(organiser, campaign, name, land="carry"):
    return press(organiser.get(campaign.url("next-season")), "Start it", {"name": name, "land": land}).send(
        organiser
    )


def test_closing_warns_of_waiting_games_and_the_overview_stops_counting_them(club, organiser):
    opened_before = organiser.get(club.url("close"))
    keep_waiting(club)
    asked = press(opened_before, "Close the campaign").send(organiser)
    assert "The final standings leave out 1 waiting game." in text(asked)
    assert "1 thing to settle" in text(organiser.get(club.url("overview")))
    assert "to settle" not in text(press(asked, "Close the campaign").send(organiser, follow=True))
    assert "closed, so 1 waiting game cannot count" in text(organiser.get(club.url("todo")))


def test_no_door_adds_or_deletes_a_master_in_a_closed_season(club, organiser, admin_client, file):
    organiser.post(club.url("close"))
    for answer in (
        organiser.post(club.url("masters"), {"name": "Seamus"}),
        organiser.post(club.url("roster"), {"master": "Seamus"}, follow=True),
        admin_client.post("/admin/campaign/master/add/", {"campaign": club.campaign.pk, "name": "Seamus"}),
        organiser.post(club.url("delete-master", 4)),
        admin_client.post(f"/admin/campaign/master/{club.masters['Pandora'].pk}/delete/", {"post": "yes"}),
    ):
        assert "is closed" in text(answer)
    with pytest.raises(CommandError, match="is closed"):
        command("import_masters", "war", file("name\nSeamus"))
    assert club.campaign.masters.count() == 4


def test_the_winning_games_receipt_says_so_and_no_other_does(club, organiser):
    club.play(GAME_1)
    game, won = {"line": WINS, "date": MARCH_8}, "Ramos wins the campaign."
    assert won in text(organiser.post(club.url("record"), game | {"preview": ""}))
    confirmed(organiser, club.url("record"), game)
    assert [won in text(organiser.get(club.url("encounter", number))) for number in (1, 2)] == [False, True]
    assert won in organiser.get(club.url("feed")).content.decode()
    confirmed(
        organiser, club.url("new-decree"), {"act": "salt", "territory": 9, "date": MARCH_8, "notes": "Blight"}
    )
    assert won not in text(organiser.get(club.url("encounter", 2)))


def test_a_game_does_not_claim_a_victory_that_a_later_change_of_rules_gave(club, organiser):
    club.play(GAME_1, MARCH_1)
    confirmed(organiser, club.url("house-rules"), {"winning_share": 60, "date": MARCH_8, "notes": "Shorter"})
    page = text(organiser.get(club.url("overview")))
    assert ("Ramos has won the campaign" in page, "wins the campaign" in page) == (True, False)


def test_the_season_after_a_victory_does_not_start_won(club, organiser):
    club.play(GAME_1)
    club.play(WINS)
    assert organiser.get(club.url("next-season")).context["form"]["land"].value() == "deal"
    assert "would start already won" in text(next_season(organiser, club.campaign, "War II"))
    assert Campaign.objects.count() == 1
    assert "has won" not in text(organiser.get(next_season(organiser, club.campaign, "War II", "deal").url))


def test_deleting_held_land_in_mid_season_is_previewed(club, organiser, admin_client):
    club.play(GAME_1)
    in_the_admin = f"/admin/territories/territory/{club.campaign.territories.get(number=12).pk}/delete/"
    asked = organiser.post(club.url("delete-territory", 12))
    for page in (text(asked), text(admin_client.get(in_the_admin))):
        assert "#12 Hollow Marsh, held by Lilith, leaves the map." in page
        assert "Ramos's control goes from 66.67% to 100%." in page
        assert "Ramos wins the campaign." in page
    club.holds("Ramos 9 35; Lilith 12")
    press(asked, "Delete").send(organiser)
    club.holds("Ramos 9 35")


@pytest.fixture
def seasons(club, organiser):
    """Three seasons, in each of which Emrys is a player."""
    club.play(GAME_1)
    found = [club.campaign]
    for name in ("Second", "Third"):
        next_season(organiser, found[-1], name)
        found.append(Campaign.objects.get(name=name))
    return found


def anonymise_page(organiser, season):
    return organiser.get(season.url("anonymise", season.players.get(name="Emrys").number))


def test_anonymising_reaches_earlier_and_later_seasons(seasons, organiser):
    seasons[2].players.filter(name="Emrys").update(name="Emrys Jones", aliases="Emrys")
    page = anonymise_page(organiser, seasons[1])
    assert "Emrys Jones in Third is anonymised too" in text(page)
    press(page, "Anonymise").send(organiser)
    assert "Emrys" not in str(everything_stored())


@pytest.mark.parametrize(
    ("visibility", "called"), [("public", "Third"), ("members", "a season for members only")]
)
def test_it_names_the_seasons_that_the_organiser_may_not_change(seasons, organiser, visibility, called):
    seasons[2].memberships.all().delete()
    Campaign.objects.filter(pk=seasons[2].pk).update(visibility=visibility)
    told = text(press(anonymise_page(organiser, seasons[0]), "Anonymise").send(organiser, follow=True))
    assert f"The name is still in {called}." in told
    assert [season.players.filter(name="Emrys").exists() for season in seasons] == [False, False, True]


def test_a_namesake_who_is_someone_else_can_be_spared(seasons, organiser):
    other = seasons[1].players.get(name="Emrys")
    press(anonymise_page(organiser, seasons[0]), "Anonymise", {"spare": other.pk}).send(organiser)
    assert [season.players.filter(name="Emrys").exists() for season in seasons] == [False, True, False]


def test_names_go_from_seasons_that_have_no_such_player_or_alias(seasons, organiser):
    seasons[1].players.filter(name="Emrys").update(aliases="The Welshman")
    seasons[2].players.filter(name="Emrys").delete()
    for season in seasons:
        season.rulings.create(question="Emrys asked this of The Welshman.")
    press(anonymise_page(organiser, seasons[0]), "Anonymise").send(organiser)
    assert not any(name in str(everything_stored()) for name in ("Emrys", "Welshman"))
