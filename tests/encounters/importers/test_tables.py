"""The league sample, saved as people really save it."""

import csv
import datetime as dt
import io
import json
import random

import openpyxl
import pytest
from django.core.management import CommandError

from campaign import dates
from campaign.refusal import Refusal
from campaign.source import Source
from campaign.tabular import layout
from encounters.importers import result_rows
from tests.support.club import OPENING, command
from tests.support.samples import SAMPLES, assert_as_expected
from tests.support.spreadsheets import HEADER, delimited, game, ods, xlsx

WORDING = {
    "number": "#",
    "holder": "Controlled by",
    "soulstones": "SS",
    "master_a": "Master 1",
    "master_b": "Master 2",
    "date": "Date played",
}


def in_column(names, change):
    return lambda rows: [
        rows[0],
        *(
            [change(c) if h in names and c else c for h, c in zip(rows[0], row, strict=True)]
            for row in rows[1:]
        ),
    ]


def as_dates(change):
    return in_column(["date"], lambda cell: change(dt.date.fromisoformat(cell)))


def one_score(rows):
    if "vp_a" not in rows[0]:
        return rows
    a, b = rows[0].index("vp_a"), rows[0].index("vp_b")
    return [
        [
            *(c for n, c in enumerate(row) if n not in (a, b)),
            "score" if row is rows[0] else f"{row[a]}–{row[b]}",
        ]
        for row in rows
    ]


NUMBERS = ["number", "stake_a", "stake_b"]
# One from each group can be mixed, in this order.
CHANGES = [
    {"hash": in_column(NUMBERS, "#{}".format), "float": in_column([*NUMBERS, "soulstones"], "{}.0".format)},
    {
        "false": in_column(["salted"], {"no": "FALSE", "yes": "TRUE"}.get),
        "x": in_column(["salted"], {"no": "", "yes": "x"}.get),
    },
    {
        "day first": as_dates(lambda date: f"{date:%d/%m/%Y}"),
        "month first": as_dates(lambda date: f"{date.month}/{date.day}/{date:%y} 9:30 PM"),
        "named": as_dates(lambda date: f"{date:%a %b %d, %Y}"),
        "short": as_dates(lambda date: f"{date:%d-%b-%y}"),
        "timed": as_dates(lambda date: f"{date}T19:00:00"),
        "serial": as_dates(lambda date: str((date - dt.date(1899, 12, 30)).days)),
    },
    {"one score": one_score},
    {"wording": lambda rows: [[WORDING.get(h, h.replace("_", " ").upper()) for h in rows[0]], *rows[1:]]},
    {"reversed": lambda rows: [row[::-1] for row in rows]},
    {"spaces": lambda rows: [[" " + cell.replace(" ", "\xa0") + "\xa0" for cell in row] for row in rows]},
    {"gaps": lambda rows: [line for row in rows for line in (["", row[0], "", *row[1:], ""], [])]},
    {"title": lambda rows: [["Masters"], ["Café league, 2021"], [], *rows]},
]


FORMS = {
    "csv": delimited(),
    "semicolons, Windows": delimited(";", "cp1252", "\r\n"),
    "tabs, UTF-16": delimited("\t", "utf-16", "\r\n"),
    "marked, old Mac": delimited(",", "utf-8-sig", "\r"),
    "xlsx": xlsx,
    "ods": ods,
}
EVERY = {name: change for group in CHANGES for name, change in group.items()}
chance = random.Random(5)
MIXTURES = [
    (form, [chance.choice(list(group)) for group in CHANGES if chance.random() < 0.7])
    for form in [*FORMS] * 2
]


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize(
    ("form", "changes"),
    [*((form, []) for form in FORMS), *(("csv", [name]) for name in EVERY), *MIXTURES],
    ids=str,
)
def test_the_league_however_it_is_saved(db, file, form, changes):
    command("create_campaign", "war")
    for kind in ("masters", "territories", "results"):
        rows = list(csv.reader((SAMPLES / "league" / f"{kind}.csv").read_text(encoding="utf-8").splitlines()))
        for name in changes:
            rows = EVERY[name](rows)
        command(f"import_{kind}", "war", file(FORMS[form](rows)))
    assert_as_expected("league")
    assert "2021-03-12" in command("show", "war", "encounters").splitlines()[1]


def test_csv_spectrum(outside):
    paths = sorted((outside / "csv-spectrum").glob("*.csv"))
    assert len(paths) == 11
    for path in paths:
        expected = json.loads(path.with_suffix(".json").read_bytes())
        table = layout.find(Source.at(str(path)), [layout.Column(name) for name in expected[0]])
        assert [row.cells for row in table.rows()] == expected


def test_a_real_results_table(outside):
    rows = list(
        layout.find(Source.at(str(outside / "football_eng1_2019-20.csv")), result_rows.COLUMNS).rows()
    )
    scores, days = (
        [result_rows.score(row) for row in rows],
        [row.date("date", dt.UTC).settle(None) for row in rows],
    )
    assert (len(scores), sum(a == b for a, b in scores)) == (380, 92)
    assert (min(days), max(days)) == (dt.date(2019, 8, 9), dt.date(2020, 7, 26))


def far_cell():
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"] = workbook.active["XFD90000"] = "x"
    workbook.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            delimited()([HEADER, game("01/03/2021")]),
            'row 2: "01/03/2021" could be 3 January 2021 or 1 March 2021',
        ),
        (delimited()([HEADER, game("31/02/2021")]), 'row 2, column "date": "31/02/2021" is not a day'),
        (
            delimited()([HEADER, game(score="03-Jan")]),
            'column "score": The spreadsheet has turned this score into a date',
        ),
        (
            xlsx([HEADER, game(score=dt.date(2021, 1, 3))]),
            'sheet "Data", row 2, column "score": The spreadsheet has turned',
        ),
        (delimited()([HEADER, game(score="03/01")]), "turned this score into a date"),
        (delimited()([[*HEADER, "Winner"], [*game(), "von Schill"]]), "the score says otherwise"),
        (delimited()([HEADER, game(score="")]), "The score needs two numbers"),
        (delimited()([HEADER, [*game(), "extra"]]), "it has 10 cells, but the header has 9"),
        (delimited()([HEADER[:5], game()[:5]]), "no column is headed master_b or player_b"),
        (delimited()([HEADER, game()]) + b'2021-03-02,"Ram', "row 3: a cell opens with a double quote"),
        (delimited()([[*HEADER, "date"], [*game(), "2021-03-02"]]), "two columns could be date"),
        (xlsx([HEADER, game()])[:900], "damaged or cut short"),
        (far_cell(), "at most 5,000,000 cells"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a text file"),
        (b"", "it is empty"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_table_names_the_place_and_the_cause(club, file, content, cause):
    with pytest.raises(CommandError, match=r"file\.csv") as refused:
        command("import_results", "war", file(content))
    assert cause in str(refused.value)
    club.holds(OPENING)


def test_a_flag_settles_the_order_of_day_and_month(club, file):
    command("import_results", "war", file(delimited()([HEADER, game("01/03/2021")])), "--month-first")
    assert club.game(1).date == dt.date(2021, 1, 3)
    with pytest.raises(Refusal, match="no date with the month first"):
        dates.read("17/03/2021").settle("month")
