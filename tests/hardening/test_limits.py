"""The limits on single values. Those on whole files are tried by `python -m benchmarks limits`."""

import pytest
from django.core.management import CommandError

from campaign import limits
from campaign.refusal import Refusal
from campaign.source import Source
from encounters.ledger import record
from territories.maps.picture import read_picture
from tests.support.club import DRAW, command
from tests.support.pictures import photo


@pytest.mark.parametrize(
    ("kind", "content", "limit"),
    [
        ("masters", lambda n: f"name\n{'x' * n}", limits.NAME),
        ("masters", lambda n: "name\n" + "".join(f"M{k}\n" for k in range(n - 4)), limits.MASTERS),
        ("territories", lambda n: f"number,name,buff\n9,Mill,{'x' * n}", limits.TEXT),
        ("rulings", lambda n: f"Q. Why?\nA. {'x' * n}", limits.TEXT),
        ("results", lambda n: DRAW.ljust(n, "!"), limits.LINE),
        ("results", lambda n: DRAW.replace("2-2", f"{n}-2"), limits.VP),
        ("results", lambda n: DRAW.replace("25ss", f"{n}ss"), limits.SOULSTONES),
    ],
)
def test_at_the_limit_and_one_past_it(club, file, kind, content, limit):
    with pytest.raises(CommandError, match=rf"{limit:,}.*\[limit\]"):
        command(f"import_{kind}", "war", file(content(limit + 1)))
    assert (
        command(f"import_{kind}", "war", file(content(limit)))
        .splitlines()[-1]
        .startswith(("Added", "Recorded 1", "Renamed"))
    )


def test_a_picture_of_fifty_megapixels():
    assert read_picture(Source("map", photo("JPEG", (10_000, 5_000), "L"))).height == 2000
    with pytest.raises(Refusal, match="50 megapixels"):
        read_picture(Source("map", photo("PNG", (10_000, 5_001), "1")))


@pytest.mark.parametrize("name", ["import_campaign", "restore"])
def test_an_archive_past_two_gigabytes(db, tmp_path, name):
    with (tmp_path / "huge.zip").open("wb") as sparse:
        sparse.truncate(limits.ARCHIVE_BYTES + 1)
    with pytest.raises(CommandError, match="at most 2 GB"):
        command(name, tmp_path / "huge.zip")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name" + "\n" * 1_000_001 + "A", "100,000 rows"),
        ("name,faction\nA" + "," * 5_000_001, "5,000,000 cells"),
        ("name\n" + "A\n" * 100_001, "100,000 rows"),
    ],
    ids=["blank lines", "cells", "rows"],
)
def test_an_oversized_table_is_refused_before_its_rows_are_read(club, file, content, cause):
    with pytest.raises(CommandError, match=cause):
        command("import_masters", "war", file(content))


def test_explaining_refusals_stops_at_a_thousand(club):
    with club.writing() as book:
        verdicts = record.judge(book, [club.dated(DRAW.replace("#35", "#12"))] * 1001).verdicts
    assert [verdict.code for verdict in verdicts[-2:]] == ["stake-not-held", "not-checked"]
