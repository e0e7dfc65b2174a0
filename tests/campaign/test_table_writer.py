"""What is written as a table is read back the same, by two readers that this project did not write."""

import datetime as dt
import io
from decimal import Decimal

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from campaign.tabular import write


def by_openpyxl(data):
    return [list(row) for row in openpyxl.load_workbook(io.BytesIO(data)).active.values]


def by_calamine(data):
    return CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()


@pytest.mark.parametrize("read", [by_openpyxl, by_calamine])
def test_every_kind_of_value_comes_back(read):
    texts = ["=1+1", "<b>&amp;</b>]]>", " two\r\nlines\t", "Åsa 🎲", "007", "#N/A"]
    times = [dt.datetime(2021, 3, 1, 21, 14), dt.time(21, 14), dt.timedelta(hours=30)]
    row = [*texts, *times, 0, -3, 12.5, Decimal("0.25"), True, False]
    assert read(write.as_xlsx([row])) == [row]


def test_cells_keep_their_places_past_gaps_and_beyond_column_z():
    wide = list(range(800))
    data = write.as_xlsx([[None, "", dt.date(2021, 3, 1)], [], wide])
    first, second, third = by_calamine(data)
    assert (first[:3], set(second), third) == (["", "", dt.date(2021, 3, 1)], {""}, wide)
    assert openpyxl.load_workbook(io.BytesIO(data)).active.freeze_panes == "A2"


def test_text_that_a_workbook_cannot_hold_as_it_is():
    rows = by_calamine(write.as_xlsx([["a\x07b", "_x0041_", "x" * 40_000, float("inf")]]))
    assert rows == [["a\x07b", "_x0041_", "x" * 32_767, "inf"]]


def test_a_csv_file_is_the_same_however_many_pieces_it_is_written_in():
    rows, file = [[number, "=Åsa", True] for number in range(2 * write.ROWS_AT_ONCE + 1)], io.BytesIO()
    write.write_csv(rows, file)
    assert file.getvalue() == write.as_csv(rows).encode("utf-8-sig")
