"""Pictures and battle reports on the published site."""

from campaign import reloads
from encounters.models import BattleReport, Photo
from encounters.services.photos import PhotoChanges, remove_photos
from tests.encounters.publishing.test_republishing import Publisher
from tests.support.battle_reports import new_photo, write_report
from tests.support.club import GAME_1
from tests.support.nights import do
from tests.support.notices import post_notice
from tests.support.published import Markup, site_of

GAME, NOTICE = "encounters/1/index.html", "news/1/index.html"


def test_the_site_holds_each_picture_and_its_styles(club):
    club.play(GAME_1)
    write_report(club, "Jon M", "Close.", new_photo())
    site = site_of(club)
    assert site["pictures/1.jpg"] == new_photo().jpeg.data
    assert [tag["src"] for tag in Markup(site[GAME]).all("img")] == ["../../pictures/1.jpg"]
    assert {"static/salted/photos.css", "static/salted/battle-reports.css"} <= site.keys()


def test_a_picture_is_written_once_and_its_page_follows_it(club, monkeypatch):
    club.play(GAME_1)
    post_notice(club, photos=PhotoChanges([new_photo()]))
    publisher = Publisher(club.campaign)
    publisher.publish()
    write_report(club, "Jon M", "Close.", new_photo())
    assert publisher.publish() == {GAME, "pictures/2.jpg"}
    BattleReport.objects.update(text="A rout.")
    assert publisher.publish() == {GAME}
    Photo.objects.update(caption="The well")
    assert {GAME, NOTICE} <= publisher.publish()
    monkeypatch.setattr(reloads, "PROGRAM", "the next release")
    assert not publisher.publish() & {"pictures/1.jpg", "pictures/2.jpg"}
    do(club, remove_photos, pks=[Photo.objects.get(number=1).pk])
    assert NOTICE in publisher.publish()
    assert "pictures/1.jpg" not in publisher.contents
