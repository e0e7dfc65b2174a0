"""Pictures and battle reports in archives and backups."""

import base64
import io
import json
import random
import tracemalloc

import pytest

from campaign import limits
from campaign.models import Campaign
from campaign.photos.process import Jpeg
from campaign.refusal import Refusal
from campaign.services.campaigns import delete_campaign
from campaign.services.perform import perform
from encounters.archive import read
from encounters.archive.write import write_archive, write_backup
from encounters.models import BattleReport, Photo, PhotoFile
from encounters.services.photos import NewPhoto, PhotoChanges
from tests.support.archives import altered, whole_site
from tests.support.battle_reports import new_photo, signed_in, write_report
from tests.support.club import GAME_1
from tests.support.notices import post_notice
from tests.support.pictures import photo


@pytest.fixture
def account(club):
    club.play(GAME_1)
    account = signed_in(club, "Jon M").account
    write_report(club, "Jon M", "Close.", new_photo(40, "The well"), account=account)
    post_notice(club, photos=PhotoChanges([new_photo(41)], account_id=account.pk))
    return account


@pytest.fixture
def archive(club, account):
    write_archive(club.campaign, file := io.BytesIO())
    return file.getvalue()


def with_value(archive, table, column, value):
    """In the table's first row."""

    def change(lines):
        header, row, *others = map(json.loads, lines.splitlines())
        row[header.index(column)] = value
        return "\n".join(map(json.dumps, (header, row, *others)))

    return io.BytesIO(altered(archive, f"encounters.{table}.jsonl", change))


def test_an_archive_carries_them_but_not_the_uploaders_account(club, archive, client):
    copy = read.read_archive("war.zip", io.BytesIO(archive), "copy")
    assert list(copy.photos.values_list("caption", "player__name", "account", "notice__title")) == [
        ("The well", "Jon M", None, None),
        ("", "Jon M", None, "Plague"),
    ]
    assert copy.battlereports.get().entry == copy.entries.get()
    assert client.get(copy.url("photo", 1)).content == new_photo(40).jpeg.data


def test_they_go_with_their_campaign_and_come_back_from_a_backup(club, account):
    before = whole_site()
    write_backup(file := io.BytesIO())
    perform(lambda writer: delete_campaign(writer, club.campaign.pk), None, "a test")
    assert (BattleReport.objects.count(), Photo.objects.count(), PhotoFile.objects.count()) == (0, 0, 0)
    account.delete()
    read.restore("backup.zip", file)
    assert whole_site() == before


@pytest.mark.parametrize(
    ("table", "column", "value", "told"),
    [
        ("photofile", "data", b"<script>alert(1)</script>", "its picture 1: it is not a whole JPEG"),
        ("photofile", "data", photo(size=(40, 30), comment=b"At home"), "holds metadata"),
        ("photofile", "data", photo(size=(40, 30), quality=20), "damaged or changed"),
        ("photofile", "data", None, "damaged"),
        ("photo", "width", 9999, "damaged or changed"),
        ("photo", "size", 1, "damaged or changed"),
        ("photo", "battle_report", None, "damaged"),
        ("photo", "caption", "x" * 201, "at most 200"),
        ("photo", "number", 7, "picture 7, whose number was never given out"),
        ("battlereport", "number", 7, "battle report 7, whose number was never given out"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_changed_archive_is_refused_whole(archive, table, column, value, told):
    value = base64.b64encode(value).decode() if isinstance(value, bytes) else value
    with pytest.raises(Refusal, match=told):
        read.read_archive("war.zip", with_value(archive, table, column, value), "copy")
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(
    ("limit", "told"), [("PHOTOS", "at most 0 pictures"), ("PHOTO_BYTES", "at most 0 MB")]
)
def test_an_archive_is_held_to_the_limits(archive, monkeypatch, limit, told):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(Refusal, match=told):
        read.read_archive("war.zip", io.BytesIO(archive), "copy")


def test_a_picture_without_its_file_is_refused(club, account):
    PhotoFile.objects.filter(photo__number=2).delete()
    write_archive(club.campaign, file := io.BytesIO())
    with pytest.raises(Refusal, match="picture 2 has no file"):
        read.read_archive("war.zip", file, "copy")


@pytest.mark.slow
def test_only_a_few_are_in_memory_at_once(club, tmp_path, monkeypatch):
    monkeypatch.setattr(read, "SPOOL_BYTES", 1)
    padding, count = random.Random(1).randbytes(100_000), 120
    for title in range(count // 4):
        padded = [Jpeg(photo(size=(40, 30)) + padding[start:] + b"\xff\xd9", 40, 30) for start in range(4)]
        post_notice(club, str(title), photos=PhotoChanges([NewPhoto(jpeg) for jpeg in padded]))
    tracemalloc.start()
    try:
        with (tmp_path / "war.zip").open("w+b") as file:
            write_archive(club.campaign, file)
            copy = read.read_archive("war.zip", file, "copy")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert copy.photos.count() == count
    assert peak < count * len(padding) / 2
