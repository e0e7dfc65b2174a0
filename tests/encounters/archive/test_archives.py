import io

import openpyxl
import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import connection

from campaign.models import Campaign
from encounters.archive import contents
from encounters.ledger import decrees, waiting
from encounters.models import Revision
from encounters.rules.values import Act, Decree, HouseRules
from tests.support.archives import RELEASED, altered, as_released, expected_of
from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_8, REVERSED_1, command, text
from tests.support.pictures import photo, upload
from tests.support.process import Site
from tests.support.samples import shown


def everything(slug):
    return {what: shown(what, slug=slug) for what in ("standings", "territories", "encounters")}


@pytest.fixture
def lived_in(club, organiser):
    club.both_games()
    club.play("Pandora (Åsa) 1-1 Lilith (Sam, #12), 25ss", MARCH_8)
    command("amend", "war", 1, REVERSED_1, "--reason", "Swapped")
    command("void", "war", 3, "--reason", "Never played")
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.SALT, 35)], "Blight")
        decrees.issue(book, MARCH_8, [HouseRules(draws_salt=False)], "Kinder")
        waiting.keep(book, club.dated(GAME_2))
    upload(organiser, club, photo())
    organiser.post(club.url("map-editor"), {"placed": '[{"number": 9, "pin": [500, 500], "ring": []}]'})
    return club


def test_every_model_is_archived_or_left_out_on_purpose():
    listed = [
        *(table.label for table in contents.IN_ARCHIVE + contents.ONLY_IN_BACKUP),
        *contents.ACCOUNTS,
        *contents.LEFT_OUT,
    ]
    assert sorted(listed) == sorted(
        model._meta.label_lower for model in apps.get_models() if not model._meta.proxy
    )


def test_an_archive_restores_the_whole_campaign(lived_in, admin_client):
    archive = b"".join(admin_client.get(lived_in.url("archive")).streaming_content)
    assert "already a campaign at war" in text(
        admin_client.post("/import/", {"file": SimpleUploadedFile("a.zip", archive)})
    )
    admin_client.post("/import/", {"file": SimpleUploadedFile("a.zip", archive), "slug": "copy"})
    copy = Campaign.objects.get(slug="copy")
    assert everything("copy") == everything("war")
    for page in (("encounter", 1), ("decree", 1), ("todo",), ("log",), ("rules",), ("map",)):
        assert text(admin_client.get(copy.url(*page))).endswith(
            text(admin_client.get(lived_in.url(*page)))[200:]
        )
    assert bytes(copy.picture.data) == bytes(lived_in.campaign.picture.data)
    assert Revision.objects.filter(entry__campaign=copy).count() == 2
    assert "agree" in command("verify", "copy")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "damaged or cut short"),
        (lambda data: b"number,name", "not a campaign archive"),
        (
            lambda data: altered(data, "manifest.json", lambda m: m.replace(b'"version": ', b'"version": 9')),
            "newer release",
        ),
        (
            lambda data: altered(data, "encounters.entry.jsonl", lambda m: m[: m.rindex(b"[")]),
            "damaged or cut short",
        ),
        (
            lambda data: altered(
                data, "campaign.master.jsonl", lambda m: m.replace(b'"#cf6a5a"', b'"\\"><b>"')
            ),
            "row 1, column colour",
        ),
        (
            lambda data: altered(data, "territories.shape.jsonl", lambda m: m.replace(b"500,", b'"<",')),
            "neither a pin",
        ),
        (
            lambda data: altered(
                data, "encounters.entry.jsonl", lambda m: m.replace(b"2021-03-01", b"2021-03-02")
            ),
            "do not agree",
        ),
    ],
)
def test_a_bad_archive_leaves_nothing(lived_in, tmp_path, file, damage, cause):
    command("export_campaign", "war", tmp_path / "a.zip")
    with pytest.raises(CommandError, match=cause):
        command("import_campaign", file(damage((tmp_path / "a.zip").read_bytes())), "--slug", "copy")
    assert Campaign.objects.count() == 1


def test_the_other_kind_of_file_is_refused_with_the_command_that_opens_it(db):
    with pytest.raises(CommandError, match=r"It is a campaign archive, not a backup\. .* import_campaign"):
        command("restore", RELEASED / "archive-1.zip")
    with pytest.raises(CommandError, match=r"It is a backup, not a campaign archive\. .* restore"):
        command("import_campaign", RELEASED / "backup-1.zip")


@pytest.mark.parametrize("path", sorted(RELEASED.glob("archive-*.zip")), ids=lambda path: path.name)
def test_each_released_archive_opens_whole(db, path):
    command("import_campaign", path)
    for what, expected in expected_of(path).items():
        assert as_released(shown(what), expected) == expected
    assert all(row["neighbours"] for row in shown("territories"))


def test_there_is_a_sample_of_each_archive_version():
    assert all((RELEASED / f"archive-{version}.zip").exists() for version in range(1, contents.VERSION + 1))


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_exported_tables_import_as_the_same_campaign(club, organiser, file, form):
    club.campaign.masters.create(name="=1+1", aliases="'@x; Smith, J")
    club.campaign.territories.filter(number=9).update(buff='+1 to flips,\n"twice"', name="<b>x</b>")
    for line in (DRAW, "Ramos (Åsa O'Neil, #35) 1-0 =1+1 (-Ed), 25ss", DRAW, GAME_1):
        club.play(line)
    command("void", "war", 4, "--reason", "x")
    assert "gives the same map again" in text(organiser.get(club.url("export")))
    command("create_campaign", "copy")
    for kind in ("masters", "territories", "results"):
        data = organiser.get(club.url("export"), {"table": kind, "export": form}).content
        if form == "xlsx":
            assert not [
                c
                for row in openpyxl.load_workbook(io.BytesIO(data)).active
                for c in row
                if c.data_type == "f"
            ]
        else:
            assert not any(live in data for live in (b"\n=", b",=", b',"+', b",-"))
        command(f"import_{kind}", "copy", file(data))
    assert everything("copy") == everything("war") | {"encounters": shown("encounters")[:3]}


def test_the_export_page_points_to_the_archive_where_tables_will_not_do(lived_in, organiser):
    assert "use the archive" in text(organiser.get(lived_in.url("export")))


def test_a_table_exports_with_its_filters(club, client):
    club.both_games()
    for name, query, first in (
        ("history", {"master": 3}, "2,2021-03-08,Ramos"),
        ("territories", {"holder": 1}, "35,"),
        ("standings", {"q": "pand"}, "3,Pandora"),
    ):
        _, row = client.get(club.url(name), query | {"export": "csv"}).content.decode().splitlines()
        assert row.startswith(first)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it starts both databases itself")
def test_a_backup_of_a_running_site_goes_to_postgresql_and_back(tmp_path, postgresql):
    sites = [Site(tmp_path / "a"), Site(tmp_path / "b", postgresql.new_database()), Site(tmp_path / "c")]
    passwords = [
        "shell",
        "-v0",
        "-c",
        "print(list(__import__('django.contrib.auth.models', fromlist='x').User.objects.values_list('password')))",
    ]
    with sites[0].serving("--demo"):
        sites[0].run("createsuperuser", "--noinput", "--username", "olive", "--email", "o@example.org")
        sites[0].run("void", "demo", 3, "--reason", "x")
        for old, new in ((0, 1), (1, 2)):
            sites[old].run("backup", tmp_path / "site.zip")
            sites[new].run("restore", tmp_path / "site.zip")
    for asked in (["show", "demo", "encounters", "--format", "json"], passwords):
        assert len({site.run(*asked).stdout for site in sites}) == 1
    assert "already holds data" in sites[2].run("restore", tmp_path / "site.zip", check=False).stderr
