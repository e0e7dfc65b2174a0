"""Uploading pictures to a notice or a battle report, and fetching them."""

import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaign import limits
from campaign.photos import child, process
from campaign.refusal import Refusal
from campaign.site.cache import PageCache
from encounters.models import Notice, Photo, PhotoFile
from encounters.services.photos import PhotoChanges
from tests.support.battle_reports import new_photo, signed_in, write_report
from tests.support.club import GAME_1, Club, Tags, text
from tests.support.notices import post_notice
from tests.support.pictures import photo
from tests.support.pressing import press

HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"


@pytest.fixture(autouse=True)
def decodings(monkeypatch):
    """Runs the child's code in this process, and notes how deep in transactions each run was."""
    depths = []

    def run(source, options):
        depths.append(len(connection.atomic_blocks))
        answer, jpeg = child.reencode(source.data, **json.loads(options))
        return json.dumps(answer).encode() + b"\n" + jpeg

    monkeypatch.setattr(process, "_run_child", run)
    return depths


def files(*uploads):
    """Each is a file's bytes, or the width of a picture."""
    return [
        SimpleUploadedFile(f"shot-{place}.jpg", each if isinstance(each, bytes) else photo(size=(each, 30)))
        for place, each in enumerate(uploads, 1)
    ]


def post(club, client, *uploads, **typed):
    page = client.get(club.url("new-notice"))
    return press(page, "Post it", {"title": "Plague", "photos": files(*uploads), **typed}).send(
        client, follow=True
    )


def pictures_on(page):
    return [(tag["src"], tag["alt"], tag["width"], tag["height"]) for tag in Tags(page).found if "alt" in tag]


def test_a_notice_shows_its_pictures_with_their_words_and_sizes(club, organiser, decodings):
    page = post(club, organiser, 40, 50, **{"photos-new-1-caption": " The  well "})
    assert pictures_on(page) == [
        ("/c/war/pictures/1.jpg", "Plague, picture 1", "40", "30"),
        ("/c/war/pictures/2.jpg", "The well", "50", "30"),
    ]
    assert Image.open(io.BytesIO(organiser.get("/c/war/pictures/2.jpg").content)).size == (50, 30)
    assert decodings == [len(connection.atomic_blocks)] * 2, "decoded before the lock"
    assert "http://testserver/c/war/pictures/2.jpg" in organiser.get(club.url("feed")).content.decode()


def test_editing_captions_removes_and_adds(club, organiser):
    post(club, organiser, 40, 41, 42, 43)
    typed = {"photos-1-caption": "The well", "photos-2-remove": "on", "photos": files(44)}
    press(organiser.get(club.url("edit-notice", 1)), "Save", typed).send(organiser)
    assert list(Photo.objects.values_list("number", "caption")) == [
        (1, "The well"),
        (3, ""),
        (4, ""),
        (5, ""),
    ]
    assert organiser.get(club.url("photo", 2)).status_code == 404
    assert club.campaign.log.first().summary == "Edited notice 1"


def test_an_old_tab_leaves_the_pictures_that_it_did_not_touch(club, organiser):
    post(club, organiser, 40, 41)
    old_tab, new_tab = (organiser.get(club.url("edit-notice", 1)) for _ in range(2))
    press(new_tab, "Save", {"photos-1-caption": "New", "photos-2-remove": "on", "photos": files(42)}).send(
        organiser
    )
    assert press(old_tab, "Save", {"photos-2-caption": "Gone"}).send(organiser).status_code == 302
    assert list(Photo.objects.values_list("number", "caption")) == [(1, "New"), (3, "")]


def test_a_refused_form_keeps_the_pictures_that_could_be_read(club, organiser, decodings):
    refused = post(club, organiser, 40, HEIC, 41, **{"photos-new-2-caption": "The well"})
    assert "shot-2.jpg: it is a HEIC photo" in text(refused)
    assert not Notice.objects.exists()
    refused_again = press(refused, "Post it", {"date": "2999-01-01"}).send(organiser)
    assert "is in the future" in text(refused_again)
    press(refused_again, "Post it", {"date": "2021-03-01", "photos-carried-0-remove": "on"}).send(organiser)
    assert list(Photo.objects.values_list("width", "caption")) == [(41, "The well")]
    assert len(decodings) == 2


def test_a_carried_picture_cannot_be_swapped(club, organiser):
    refused = post(club, organiser, 40, title="")
    (token,) = press(refused, "Post it").data["photos-carried-0"]
    page = press(refused, "Post it", {"title": "Plague", "photos-carried-0": f"A{token}"}).send(organiser)
    assert "lost on the way" in text(page)
    assert not Photo.objects.exists()


def test_a_fifth_is_refused(club, organiser, decodings):
    refused = post(club, organiser, 40, 41, 42, 43, 44, 45)
    assert "at most 4 pictures, so the last 2 that you chose were left out" in text(refused)
    assert (len(decodings), Photo.objects.count()) == (4, 0)
    press(refused, "Post it").send(organiser)
    page = press(organiser.get(club.url("edit-notice", 1)), "Save", {"photos": files(44)}).send(organiser)
    assert "A notice can have at most 4 pictures, and this would make 5. Remove 1." in text(page)
    assert Photo.objects.count() == 4


def test_a_games_reports_share_its_four(club):
    club.play(GAME_1)
    write_report(club, "Jon M", "", *map(new_photo, (40, 41, 42)))
    emrys = signed_in(club, "Emrys")
    page = emrys.get(club.url("write-battle-report", 1))
    assert "Other reports on this game have 3 of them" in text(page)
    refused = press(page, "Save the report", {"photos": files(43, 44)}).send(emrys)
    assert "a game can have at most 4 pictures" in text(refused)
    press(refused, "Save the report", {"photos-carried-1-remove": "on"}).send(emrys)
    assert Photo.objects.get(width=43).account == emrys.account


def test_a_full_campaign_takes_words_and_no_more_pictures(club, organiser):
    post(club, organiser, 40)
    Photo.objects.update(size=limits.PHOTO_BYTES - len(new_photo(41).jpeg.data))
    post_notice(club, "Full", photos=PhotoChanges([new_photo(41)]))
    with pytest.raises(Refusal, match="at most 200 MB"):
        post_notice(club, "Over", photos=PhotoChanges([new_photo(42)]))
    post_notice(club, "Words")
    assert (Notice.objects.count(), PhotoFile.objects.count()) == (3, 2)


@pytest.mark.parametrize(
    ("upload", "caption", "told"),
    [
        (40, "x" * 201, "A caption can have at most 200 characters"),
        (40, "a\x00b", "control character"),
        (b"\xff\xd8\xff" * (limits.FILE_BYTES // 2), "", "shot-1.jpg: a file can be at most 20 MB"),
    ],
    ids=["long", "control", "large"],
)
def test_bad_input_stores_nothing(club, organiser, upload, caption, told):
    assert told in text(post(club, organiser, upload, **{"photos-new-0-caption": caption}))
    assert not Notice.objects.exists()


def test_the_uploader_is_told_of_a_repeat_and_of_an_animation(club, organiser):
    animation = photo("WEBP", save_all=True, append_images=[Image.new("RGB", (400, 300), "blue")])
    page = text(post(club, organiser, 40, 40, animation))
    assert "was there already" in page
    assert "only its first frame" in page
    assert Photo.objects.count() == 2


def test_a_picture_is_as_private_as_its_campaign(club, organiser, client):
    post(club, organiser, 40)
    address, campaign = club.url("photo", 1), club.campaign
    public = client.get(address)
    assert (public["Content-Type"], public["Cache-Control"]) == ("image/jpeg", "private, no-cache")
    assert (public["X-Content-Type-Options"], "X-Robots-Tag" in public) == ("nosniff", False)
    campaign.visibility = "unlisted"
    campaign.save()
    assert client.get(address)["X-Robots-Tag"] == "noindex"
    campaign.visibility = "members"
    campaign.save()
    assert client.get(address, headers={"If-None-Match": public["ETag"]}).status_code == 404
    assert organiser.get(address).content == public.content
    assert organiser.get(Club(slug="other").url("photo", 1)).status_code == 404


def test_pictures_take_no_room_from_kept_pages(club, organiser, monkeypatch):
    post(club, organiser, 40)
    kept = []
    monkeypatch.setattr(PageCache, "keep", lambda cache, key, page: kept.append(key.path))
    for name in ("photo", "notice"):
        Client().get(club.url(name, 1))
    assert kept == [club.url("notice", 1)]


def test_only_a_pictures_first_fetch_reads_its_bytes(club, organiser):
    club.play(GAME_1)
    write_report(club, None, "", new_photo())
    post(club, organiser, 40, pinned="on")
    tag = organiser.get(club.url("photo", 1))["ETag"]
    with CaptureQueriesContext(connection) as queries:
        assert organiser.get(club.url("photo", 1), headers={"If-None-Match": tag}).status_code == 304
        for route in (
            "overview",
            "news",
            "notice 1",
            "edit-notice 1",
            "encounter 1",
            "write-battle-report 1",
        ):
            assert re.search(rb"pictures/\d.jpg", organiser.get(club.url(*route.split())).content), route
        press(organiser.get(club.url("delete-notice", 1)), "Delete").send(organiser)
    assert not [query for query in queries if re.match("SELECT.*encounters_photofile", query["sql"])]
    assert PhotoFile.objects.count() == 1


def test_the_news_costs_no_query_for_each_notices_pictures(club, organiser):
    counts = []
    for title in "ABC":
        post_notice(club, title, photos=PhotoChanges([new_photo()]))
        with CaptureQueriesContext(connection) as queries:
            organiser.get(club.url("news"))
        counts.append(len(queries))
    assert counts[0] == counts[2]
