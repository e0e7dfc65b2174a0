"""Each parser, fed damaged copies of a good input, either reads it or refuses it. FUZZ_RUNS asks for a longer run."""

import io
import os
import random
import zipfile
from contextlib import suppress

import pytest
from django.db import transaction

from campaign.refusal import Refusal
from campaign.source import Source
from campaign.tabular import layout
from encounters.archive.read import read_archive
from encounters.archive.write import write_archive
from encounters.importers import faq, masters, results, territories
from encounters.importers.reading import Choices
from territories.geometry.plan import Plot, plan
from territories.geometry.regions import fitted
from territories.maps.matching import Matcher, read_layers
from tests.support.archives import altered
from tests.support.furnished import furnish
from tests.support.map_files import LAYERED, geojson, svg
from tests.support.spreadsheets import HEADER, delimited, game, ods, xlsx
from tests.support.texts import DISCORD, DOCUMENT, FAQ, WHATSAPP

pytestmark = pytest.mark.slow

RUNS = int(os.environ.get("FUZZ_RUNS", 60))
PIECES = [
    b"",
    b"0",
    b"-1",
    b"9" * 25,
    b"1e999",
    b"null",
    b"[]",
    b"{}",
    b'""',
    b"\xff",
    b"\x00",
    b"\\ud800",
    "٣İ…".encode(),
    *(bytes([c]) for c in b"\"'()[]<>#,;:/.-\n\r\t "),
]


def damaged(data, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        data = (
            data[:at]
            + chance.choice([*PIECES, data[other : other + 12]])
            + data[at + chance.choice([0, 1, 1, 2, 9]) :]
        )
    return data


def damaged_inside(data, chance):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return altered(data, chance.choice(file.namelist()), lambda member: damaged(member, chance))


def read_results(book, source):
    made = results.plan(book, source, results.table_in(source), Choices())
    results.carry_out(book, made)


def read_map(book, source):
    regions = read_layers(source, Matcher({}))[0].regions
    plan({n: Plot("A district", rings) for n, rings in enumerate(fitted(regions))})


CURVED = svg(
    '<defs><path id="p" d="M0 0q5 -3 10 0a5 5 0 0 1 0 10H0z"/></defs><use id="A" href="#p" '
    'transform="rotate(9) scale(2)"/><polygon id="B" points="30,0 40,0 40,9"/><text x="3" y="4">T</text>'
)
CASES = {
    "chat": (read_results, [text.encode() for text in (WHATSAPP, DISCORD, DOCUMENT)]),
    "results": (
        read_results,
        [save([HEADER, game()]) for save in (delimited(), delimited(";", "utf-16"), xlsx, ods)],
    ),
    "masters": (
        lambda book, source: masters.import_masters(book, layout.find(source, masters.COLUMNS)),
        [b'name,faction,colour,aliases\nSeamus,Guild,#abc,"a;b"'],
    ),
    "territories": (
        lambda book, source: territories.import_territories(book, layout.find(source, territories.COLUMNS)),
        [b"number,name,holder,salted\n9,Mill,Ramos,x"],
    ),
    "faq": (
        lambda book, source: faq.add_rulings(book, faq.read_faq(source)),
        [FAQ.encode(), b"question,answer\nWhy?,So."],
    ),
    "maps": (
        read_map,
        [
            LAYERED.encode(),
            CURVED.encode(),
            geojson(({"name": "A"}, [[[0, 0], [1, 0], [1, 1.5], [0, 0]]])).encode(),
        ],
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_a_damaged_file_is_read_or_refused(club, kind):
    (read, samples), chance, outcomes = CASES[kind], random.Random(kind), set()
    for run in range(RUNS):
        sample = samples[run % len(samples)]
        data = damaged_inside(sample, chance) if sample[:2] == b"PK" and run % 3 else damaged(sample, chance)
        try:
            with club.writing() as book, book.trial():
                read(book, Source("file", data))
            outcomes.add("read")
        except Refusal:
            outcomes.add("refused")
        except BaseException as error:
            error.add_note(repr(data))
            raise
    assert outcomes == {"read", "refused"}


def test_a_damaged_archive_is_refused_or_gives_working_pages(club, client):
    furnish(club, picture=False)
    client.post(f"{club.url('new-sheet')}?a_master=2&b_master=3")
    file, chance, refused = io.BytesIO(), random.Random(1), RUNS
    write_archive(club.campaign, file)
    for _ in range(RUNS):
        with suppress(Refusal), transaction.atomic():
            copy = read_archive("a.zip", io.BytesIO(damaged_inside(file.getvalue(), chance)), "copy")
            refused -= 1
            for address in (
                *map(copy.url, ("overview", "history", "feed")),
                *(sheet.get_absolute_url() for sheet in copy.sheets.all()),
            ):
                assert client.get(address).status_code == 200
            transaction.set_rollback(True)
    assert 0 < refused < RUNS
