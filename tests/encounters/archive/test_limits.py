"""Nothing is stored that an archive would refuse, and what a release stored past its limits opens."""

import io
import json
import zipfile

import pytest
from django.core.management import CommandError
from django.db import connection

from campaign import limits
from campaign.models import Campaign, Player
from campaign.refusal import Refusal
from encounters.archive import unpack
from encounters.archive.read import read_archive
from encounters.archive.write import write_checked
from encounters.ledger import people
from encounters.ledger.scrubbing import with_short_stand_ins
from encounters.models import Entry, LogLine, Ruling
from tests.support.archives import RELEASED, altered, past_their_limits
from tests.support.club import command, confirmed

SUBJECT = (
    "Whether Jo may stake salted land twice in one night, and what Jo owes the table if that stake lapses"
)
FITTED = SUBJECT.replace("Jo", "…")


def anonymise(club, name):
    with club.writing() as book:
        people.anonymise(book, club.campaign.players.get_or_create(name=name)[0])


def copy_of(club):
    file = io.BytesIO()
    write_checked(file, club.campaign)
    return read_archive("a.zip", file, "copy")


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        (37, "Former player 12 beat a former player"),
        (36, "Former player 12 beat …"),
        (22, "… beat …"),
    ],
)
def test_only_as_many_stand_ins_are_shortened_as_must_be(limit, expected):
    assert with_short_stand_ins("Former player 12 beat a former player", limit) == expected


def test_anonymising_keeps_a_full_text_within_its_limit_and_loses_no_other_word(club):
    answer = "Jo " + "x" * (limits.TEXT - 3)
    club.campaign.rulings.create(subject=SUBJECT, question="May Jo?", answer=answer)
    anonymise(club, "Jo")
    texts = copy_of(club).rulings.values_list("subject", "question", "answer").get()
    assert texts == (FITTED, "May Former player 1?", answer.replace("Jo", "…"))
    assert past_their_limits() == set()


def test_an_imported_ruling_that_was_fitted_is_still_undone_with_its_import(club, organiser, file):
    command("import_rulings", "war", file(f'subject,question,answer\n"{SUBJECT}",May Jo?,No'))
    line = club.campaign.log.first()
    anonymise(club, "Jo")
    confirmed(organiser, club.url("undo-import", line.pk), {"reason": "The wrong file"})
    assert not Ruling.objects.exists()


def test_a_stand_in_fits_however_many_are_taken(club):
    player = club.campaign.players.create(name="Jo")
    for length in range(limits.NAME - len("Former player 1") + 1):
        club.campaign.players.create(name="Former player 1" + "a" * length)
    anonymise(club, "Jo")
    player.refresh_from_db()
    assert player.name == "Former player 1b"


def test_a_merge_that_would_make_too_many_aliases_is_refused_and_shared_ones_count_once(club):
    jo, sam, kit = (
        club.campaign.players.create(name=name, aliases="; ".join(f"{word} {n}" for n in range(900)))
        for name, word in (("Jo", "Joey"), ("Sam", "Sammy"), ("Kit", "Joey"))
    )
    with club.writing() as book:
        with pytest.raises(Refusal, match=r"at most 10,000\. Remove some"):
            people.merge(book, sam, jo)
        people.merge(book, kit, jo)
    assert list(copy_of(club).players.values_list("name", flat=True)) == ["Jo", "Sam"]
    assert jo.aliases.endswith("Joey 899; Kit")


def test_the_trace_of_an_import_may_be_longer_than_any_other_row(club, file, monkeypatch):
    monkeypatch.setattr(unpack, "LONGEST_ROW", 5000)
    rows = "".join(f"Why {n}?,{'x' * 1000}\n" for n in range(6))
    command("import_rulings", "war", file(f"question,answer\n{rows}"))
    assert copy_of(club).rulings.count() == 6


def test_a_control_character_in_a_files_name_stays_out_of_the_log(club, file):
    command("import_masters", "war", file("name\nSeamus II", "week\x1b1.csv"))
    assert club.campaign.log.first().summary == "Imported Masters from week\ufffd1.csv"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL cannot store one")
def test_half_a_surrogate_pair_in_a_json_column_is_written(club):
    club.campaign.submissions.create(key="k", answer={"body": "\ud800"})
    assert copy_of(club).submissions.get().answer == {"body": "\ud800"}


def in_sample(path, table, column):
    with zipfile.ZipFile(path) as sample:
        header, *rows = map(json.loads, sample.read(f"{table}.jsonl").splitlines())
    return [row[header.index(column)] for row in rows]


@pytest.mark.parametrize(("name", "kind"), [("import_campaign", "archive"), ("restore", "backup")])
def test_what_a_release_wrote_past_its_limits_opens_whole(db, tmp_path, name, kind):
    path = RELEASED / f"{kind}-2-overlong.zip"
    assert "Shortened 3 subjects and authors' names" in command(name, path)
    for model, column in ((Entry, "notes"), (Ruling, "question"), (Ruling, "answer"), (Player, "aliases")):
        written = in_sample(path, model._meta.label_lower, column)
        assert max(map(len, written)) > limits.TEXT
        assert list(model.objects.order_by("pk").values_list(column, flat=True)) == written
    assert Ruling.objects.get().subject == FITTED
    assert LogLine.objects.get(action="recorded").author.endswith("… … at the club")
    assert LogLine.objects.first().summary == "Imported Masters from week\ufffd1.csv"
    command("backup", tmp_path / "again.zip")


def test_a_text_that_no_release_could_overrun_is_still_held_to_its_limit(db, file):
    sample = (RELEASED / "archive-2-overlong.zip").read_bytes()
    longer = altered(sample, "territories.territory.jsonl", lambda m: m.replace(b"Buff 9", b"x" * 10_001))
    with pytest.raises(CommandError, match="column buff: A text can have at most 10,000"):
        command("import_campaign", file(longer))
    assert not Campaign.objects.exists()
