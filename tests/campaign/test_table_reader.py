"""The table reader: what it sees in a file, what it passes over, and what it refuses."""

import re

import pytest

from campaign.refusal import Refusal
from campaign.source import Source
from campaign.tabular.layout import Column, find
from tests.support.archives import altered
from tests.support.spreadsheets import Tab, delimited, markdown, ods_holding, ods_of, pasted, xlsx_of

COLUMNS = (
    Column("number", "no,#,territory number"),
    Column("name", "territory,territory name,title"),
    Column("district"),
    Column("holder", "owner"),
    Column("salted"),
)
ORDER = [column.name for column in COLUMNS]
HEADER = ["No.", "Name", "District", "Holder"]
MILL, GATE = ["1", "Old Mill", "Fenside", "Ramos"], ["2", "Fen Gate", "Fenside", "Seamus"]
workbooks = pytest.mark.parametrize("save", [xlsx_of, ods_of])


def table(data):
    return find(Source("file", data if isinstance(data, bytes) else data.encode()), COLUMNS)


def cells(data):
    return [[row.cells[name] for name in sorted(row.cells, key=ORDER.index)] for row in table(data).rows()]


def xlsx_holding(sheet):
    """An xlsx file with this XML inside its worksheet."""
    xml = f"<worksheet>{sheet}</worksheet>".encode()
    return altered(xlsx_of(), "xl/worksheets/sheet1.xml", lambda _: xml)


@workbooks
def test_a_hidden_sheet_is_passed_over_though_it_looks_more_like_the_table(save):
    old = Tab("2020", [[*HEADER, "Salted"], [*GATE, "yes"]], hidden=True)
    data = save(old, Tab("Now", [HEADER, MILL]), Tab("Rules", [["Be kind"]]))
    assert cells(data) == [MILL]
    assert table(data).notes() == [
        'Passed over the hidden sheet "2020".',
        'Read the sheet "Now", and passed over the sheet "Rules".',
    ]


@workbooks
def test_a_workbook_with_only_a_hidden_table_says_so(save):
    with pytest.raises(Refusal, match='apart from the hidden sheet "Old"'):
        table(save(Tab("Empty", []), Tab("Old", [HEADER, MILL], hidden=True)))


def test_hidden_rows_are_read_and_said():
    data = altered(
        xlsx_of(Tab("Land", [HEADER, MILL])),
        "xl/worksheets/sheet2.xml",
        lambda xml: xml.replace(b'<row r="2"', b'<row hidden="1" r="2"'),
    )
    assert cells(data) == [MILL]
    assert "Some rows are hidden" in table(data).notes()[0]


@workbooks
@pytest.mark.parametrize(
    ("rows", "merges"),
    [
        ([HEADER, MILL, ["2", "Fen Gate", "", "Seamus"]], ["C2:C3"]),
        ([HEADER, MILL, ["2", "Fen Gate", "Left under the merge", "Seamus"]], ["C2:C3"]),
        ([HEADER, MILL, ["2", "Fen Gate", "", "Seamus"]], ["C2:C1048576"]),
        ([["Name"], HEADER, MILL, GATE], ["A1:XFD1"]),
        ([HEADER, MILL, [], GATE], ["A2:A3", "B2:B3", "C2:C3", "D2:D3"]),
        ([[*row[:2], "", *row[2:]] for row in (HEADER, MILL, GATE)], ["B1:C1", "B2:C2", "B3:C3"]),
    ],
    ids=["down", "covered", "to the last row", "title", "tall row", "wide column"],
)
def test_merged_cells_fill_their_range_and_add_no_row_or_column(save, rows, merges):
    data = save(Tab("Land", rows, merges))
    table(data).require()
    assert cells(data) == [MILL, GATE]


@workbooks
def test_a_row_with_one_filled_cell_is_a_heading_merged_or_not(save):
    rows = [[*HEADER, "Salted"], ["Fenside"], MILL, ["", "The Slums", "", "", False], GATE]
    found = table(save(Tab("Land", rows, ["A2:E2"]))).rows()
    assert [row.heading for row in found] == ["Fenside", "", "The Slums", ""]


@pytest.mark.parametrize(
    ("save", "cell", "cause"),
    [
        *((save, "#N/A", "the error #N/A") for save in (xlsx_of, ods_of)),
        *((save, "=VLOOKUP(A2)", '"=VLOOKUP(A2)" was saved with no value') for save in (xlsx_of, ods_of)),
        *(
            (lambda tab: delimited()(tab.rows), error, f"the error {error}")
            for error in ("#N/A", "#REF!", "#DIV/0!", "#NAME?", "#NV", "#¡VALOR!", "Err:502", "########")
        ),
    ],
)
def test_a_cell_with_no_value_is_refused_by_name(save, cell, cause):
    first, second = table(save(Tab("Land", [HEADER, MILL, [*GATE[:3], cell]]))).rows()
    assert (first.name("holder"), second.name("name")) == ("Ramos", "Fen Gate")
    with pytest.raises(Refusal, match=re.escape(cause)) as refused:
        second.name("holder")
    assert second.problem(refused.value).place.endswith('row 3, column "Holder"')


def test_a_formula_gives_its_saved_value_even_an_empty_one():
    header = '<row><c t="inlineStr"><is><t>Name</t></is></c><c t="inlineStr"><is><t>Holder</t></is></c></row>'
    row = '<row><c t="str"><f>X1</f><v>Old Mill</v></c><c t="str"><f>X2</f><v></v></c></row>'
    assert cells(xlsx_holding(f"<sheetData>{header}{row}</sheetData>")) == [["Old Mill", ""]]
    data = altered(
        ods_of(Tab("Land", [["Name", "Holder"], ["Old Mill", "=X2"]])),
        "content.xml",
        lambda xml: xml.replace(b'=X2"/>', b'=X2"><text:p/></table:table-cell>'),
    )
    assert cells(data) == [["Old Mill", ""]]


def test_every_row_that_is_no_data_is_listed():
    text = """Our map
No.,Name,Salted,Remark
---,:---:,---,---
1,Total Eclipse,FALSE,
Fenside Total,1,,
No.,Name,Salted,Remark
,,,ask Jon
,,FALSE,
,,☐,
Total:,1 territory,#REF!,
5,Total,,"""
    assert [row[1] for row in cells(text)] == ["Total Eclipse", "Total"]
    assert table(text).notes() == [
        'Ignored the column "Remark".',
        'Passed over row 1: "Our map", above the header.',
        "Passed over row 3: a ruled line.",
        "Passed over rows 5 and 10: a total.",
        "Passed over row 6: the header again.",
        'Passed over row 7: "ask Jon", in no column that is read.',
        "Passed over rows 8 to 9: only empty tick boxes.",
    ]


def test_a_markdown_table_loses_its_markup():
    assert cells(markdown([["**No.**", "Name"], ["--:", ":--"], ["1", "**Old Mill**"], ["2", "In|Out"]])) == [
        ["1", "Old Mill"],
        ["2", "In|Out"],
    ]


@pytest.mark.parametrize(
    "names",
    [['"Old" Mill', "Gate"], ['"Old Mill', 'Gate 6"'], ['The "Old"\nMill', '"A" or "B"'], ['"', "Gate"]],
)
def test_pasted_cells_keep_their_quotes(names):
    rows = [[str(number), name, "Fenside", "Ramos"] for number, name in enumerate(names)]
    assert cells(pasted([HEADER, *rows])) == rows


@pytest.mark.parametrize(
    ("header", "found"),
    [
        ("Territory #,Territory Name", ["number", "name"]),
        ("Territory,Territory №", ["name", "number"]),
        ("#,Name,Current owner,District name", ["number", "name", "holder", "district"]),
        ("Name,Previous owner,Owner (old),Owner", ["name", None, None, "holder"]),
        ("District #,Name", [None, "name"]),
    ],
)
def test_headers_with_a_sign_or_a_qualifier(header, found):
    layout = table(header)
    layout.require()
    assert [layout.found.get(position) for position in range(len(found))] == found


def test_a_qualified_header_is_said():
    assert table("Name,Current owner").notes() == ['Read the column "Current owner" as holder.']


def test_ticks_in_any_style():
    rows = table("Name,Salted\na,✔️\nb,WAHR\nc,☐\nd,[x]").rows()
    assert [row.yes("salted") for row in rows] == [True, True, False, True]


def ods_row(cell, rows=1):
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    return ods_holding(f'<table:table table:name="A">{row}</table:table>')


TEXT_CELL = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'
CORNERS = '<sheetData><row><c r="A1"><v>1</v></c><c r="CV100"><v>1</v></c></row></sheetData>'


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx_holding(CORNERS + '<mergeCell ref="A1:XFD1048576"/>' * 500), "damaged"),
        (
            lambda: xlsx_holding(f'<sheetData><row r="99999">{"<c><v>1</v></c>" * 99}</row></sheetData>'),
            "5,000,000",
        ),
        (
            lambda: xlsx_holding('<sheetData><row><c r="XFD99999" t="e"><v>#N/A</v></c></row></sheetData>'),
            "5,000,000",
        ),
        (lambda: xlsx_holding("<c " + 'r="A1" ' * 50_000), "damaged"),
        (lambda: xlsx_holding("<a>" * 500 + "</a>" * 500), "damaged"),
        (lambda: ods_row(TEXT_CELL.format("", "x" * 50_000), rows=90_000), "characters"),
        (lambda: ods_row(TEXT_CELL.format("", '<text:s text:c="99999999999"/>')), "characters"),
        (lambda: ods_row(TEXT_CELL.format('table:number-columns-repeated="9999"', "x"), 9999), "5,000,000"),
        (lambda: ods_row(TEXT_CELL.format('table:number-rows-spanned="-1"', "x")), "damaged"),
    ],
)
def test_a_small_workbook_that_would_take_all_memory_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        table(make())
