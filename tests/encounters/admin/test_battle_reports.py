"""Battle reports and pictures in the admin."""

from encounters.models import BattleReport, Photo
from encounters.services.photos import PhotoChanges
from tests.support.battle_reports import new_photo, write_report
from tests.support.club import GAME_1, text
from tests.support.database import everything_stored
from tests.support.notices import post_notice


def test_a_picture_can_be_found_seen_and_deleted(club, admin_client):
    club.play(GAME_1)
    write_report(club, "Jon M", "", new_photo())
    post_notice(club, photos=PhotoChanges([new_photo()]))
    listed = text(admin_client.get("/admin/encounters/photo/"))
    assert "Battle report 1, on game 1" in listed
    assert "Plague" in listed
    address = f"/admin/encounters/photo/{Photo.objects.get(number=1).pk}/"
    assert b'<img src="/c/war/pictures/1.jpg"' in admin_client.get(f"{address}change/").content
    admin_client.post(f"{address}delete/", {"post": "yes"})
    assert (Photo.objects.get().number, BattleReport.objects.count()) == (2, 0)
    assert club.campaign.log.first().summary == "Removed a picture from game 1"


def test_a_deleted_report_leaves_no_words_behind(club, admin_client):
    club.play(GAME_1)
    address = f"/admin/encounters/battlereport/{write_report(club, 'Jon M', 'Rude words.').pk}/"
    assert "Rude words." in text(admin_client.get(f"{address}change/"))
    admin_client.post(f"{address}delete/", {"post": "yes"})
    assert "Rude" not in str(everything_stored())
