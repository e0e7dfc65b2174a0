"""A retirement is one entry, which passes on what the Master holds at its place."""

import pytest

from campaign.models import Campaign
from tests.support.archives import RELEASED
from tests.support.club import MARCH_1, MARCH_8, Club, command, confirmed, text
from tests.support.pressing import press

START = "Ramos 35; von Schill 9; Pandora 10 11*"
TAKES_10 = "Ramos (Jon M, #35) 3-1 Pandora (Alex, #10), 25ss"
PANDORA, LILITH = 4, 3


@pytest.fixture
def club(db):
    return Club(START)


def retire(organiser, club, land="release", date=MARCH_8, **more):
    return confirmed(organiser, club.url("retire", PANDORA), {"date": date, "land": land, **more})


def retired_on(club):
    return club.campaign.masters.get(number=PANDORA).retired_on


def test_a_game_entered_later_for_an_earlier_day_keeps_its_capture(club, organiser):
    retire(organiser, club)
    confirmed(organiser, club.url("record"), {"line": TAKES_10, "date": MARCH_1})
    assert club.holdings() == {
        35: ("Ramos", False),
        10: ("Ramos", False),
        9: ("von Schill", False),
        11: (None, True),
    }
    assert club.campaign.entries.filter(kind="decree").count() == 1


def test_an_heir_never_takes_a_bystanders_land(club, organiser):
    club.play("Pandora (Alex, #10) 3-1 von Schill (Emrys, #9), 25ss")
    retire(organiser, club, "grant", heir=LILITH)
    club.holds("Ramos 35; Lilith 9 10 11*")
    command("amend", "war", 1, "Pandora (Alex, #10) 1-3 von Schill (Emrys, #9), 25ss", "--reason", "Swapped")
    club.holds("Ramos 35; von Schill 9 10; Lilith 11*")


def test_land_won_before_it_is_passed_on_and_the_preview_says_so(club, organiser):
    retire(organiser, club, "grant", heir=LILITH)
    game = {"line": "Pandora (Alex, #10) 3-1 von Schill (Emrys, #9), 25ss", "date": MARCH_1}
    preview = text(organiser.post(club.url("record"), game | {"preview": ""}))
    assert (
        "On 8 March 2021, Pandora's retirement (decree 1) overrides this game: #9 M&SU Ridley Office passes to Lilith."
        in preview
    )


def test_voiding_takes_it_back_whole_and_restoring_retires_them_again(club, organiser):
    retire(organiser, club)
    confirmed(organiser, club.url("void-decree", 1))
    club.holds(START)
    assert retired_on(club) is None
    confirmed(organiser, club.url("restore-decree", 1))
    assert (retired_on(club), club.holdings()[10]) == (MARCH_8, (None, False))


def test_bringing_back_leaves_the_land_where_it_went(club, organiser):
    retire(organiser, club, "grant", heir=LILITH)
    organiser.post(club.url("bring-back", PANDORA))
    club.play("Pandora (Alex) 3-1 Ramos (Jon M, #35), 25ss", MARCH_8)
    club.holds("Pandora 35; von Schill 9; Lilith 10 11*")
    confirmed(organiser, club.url("amend-decree", 1), {"date": MARCH_8, "land": "release", "notes": "Left"})
    assert (retired_on(club), club.holdings()[10]) == (None, (None, False))
    assert "has since come out of retirement" in text(organiser.get(club.url("decree", 1)))


def test_amending_moves_the_date_and_the_land(club, organiser):
    retire(organiser, club, "stay")
    club.holds(START)
    amended = {"date": MARCH_1, "land": "grant", "heir": LILITH, "notes": "Earlier"}
    confirmed(organiser, club.url("amend-decree", 1), amended)
    club.holds("Ramos 35; von Schill 9; Lilith 10 11*")
    assert retired_on(club) == MARCH_1
    confirmed(organiser, club.url("go-back-decree", 1, club.campaign.entries.get().revisions.get().pk))
    club.holds(START)
    assert retired_on(club) == MARCH_8


@pytest.mark.parametrize(
    ("meanwhile", "refusal"),
    [
        (lambda organiser, club: club.play(TAKES_10, MARCH_8), "played game 1 on 8 March 2021"),
        (lambda organiser, club: retire(organiser, club), "has retired again since, by decree 2"),
    ],
)
def test_a_void_retirement_is_not_restored_over_what_has_happened_since(club, organiser, meanwhile, refusal):
    retire(organiser, club, date=MARCH_1)
    confirmed(organiser, club.url("void-decree", 1))
    meanwhile(organiser, club)
    assert refusal in text(confirmed(organiser, club.url("restore-decree", 1)))


def test_an_heir_is_needed_for_a_grant_and_is_otherwise_hidden_and_ignored(club, organiser):
    assert "Choose another Master to receive" in text(retire(organiser, club, "grant"))
    retire(organiser, club, "release", heir=LILITH)
    assert club.holdings()[10] == (None, False)


def test_it_is_in_the_history_of_the_master_the_heir_and_the_land(club, organiser):
    retire(organiser, club, "grant", heir=LILITH)
    told = "Pandora retires, and their land passes to Lilith.Lilith gains #10 Place 10 and #11 Place 11."
    for page in (("master", PANDORA), ("master", LILITH), ("territory", 10)):
        assert told in text(organiser.get(club.url(*page)))
    assert "retires" not in text(organiser.get(club.url("territory", 9)))


def test_it_travels_in_an_archive(club, organiser, tmp_path):
    retire(organiser, club, "grant", heir=LILITH)
    command("export_campaign", "war", tmp_path / "war.zip")
    command("import_campaign", tmp_path / "war.zip", "--slug", "copy")
    for what in ("standings", "territories"):
        assert command("show", "copy", what) == command("show", "war", what)


def test_a_retirement_that_was_stored_as_grants_stays_so_and_can_be_ended(db, admin_client):
    command("import_campaign", RELEASED / "archive-1-retired.zip", "--slug", "old")
    campaign, before = Campaign.objects.get(slug="old"), command("show", "old", "territories")
    marcus = campaign.masters.get(name="Marcus")
    assert "is granted to Wong" in text(admin_client.get(marcus.get_absolute_url()))
    admin_client.post(campaign.url("bring-back", marcus.number))
    assert [master.name for master in campaign.masters.exclude(retired_on=None)] == ["Kaeris", "Tara"]
    assert command("show", "old", "territories") == before


def test_a_last_game_on_the_day_itself_goes_before_the_retirement(club, organiser):
    retire(organiser, club)
    page = organiser.post(club.url("record"), {"line": TAKES_10, "date": MARCH_8, "preview": ""})
    assert "only what goes before decree 1" in text(page)
    page = press(page, "Put it before decree 1").send(organiser)
    press(page, "Record it").send(organiser)
    assert (club.holdings()[10], retired_on(club)) == (("Ramos", False), MARCH_8)
    assert "only what goes before" in text(
        confirmed(organiser, club.url("move-encounter", 1), {"before": "end"})
    )


def test_a_later_gift_to_someone_who_retires_earlier_is_told(club, organiser):
    confirmed(organiser, club.url("retire", 1), {"date": MARCH_8, "land": "grant", "heir": PANDORA})
    page = organiser.post(club.url("retire", PANDORA), {"date": MARCH_1, "land": "release", "preview": ""})
    assert "decree 1 still gives land to Pandora, who has retired by then" in text(page)


def test_a_victory_by_inheritance_is_told_once(db, admin_client):
    club = Club("Ramos 1; Pandora 2", slug="two")
    page = admin_client.post(
        club.url("retire", PANDORA), {"date": MARCH_1, "land": "grant", "heir": 1, "preview": ""}
    )
    assert text(page).count("Ramos wins the campaign.") == 1
