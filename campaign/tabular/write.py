"""Writing tables in which no text can become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Text that a spreadsheet would run as a formula. In a CSV it gets an apostrophe first, which `separated`
# takes off again. Such text that already starts with apostrophes gets one more, so that they survive.
LIVE = re.compile(r"'*[=+\-@]")
Rows = Iterable[Sequence[object]]


def as_csv(rows: Rows) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def _guarded(cell: object) -> object:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"'{cell}" if isinstance(cell, str) and LIVE.match(cell) else cell


def as_xlsx(rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook, out = Workbook(write_only=True), io.BytesIO()
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        # Left to itself, openpyxl stores text that starts with "=" as a formula.
        text_cell = WriteOnlyCell(sheet, value)
        text_cell.data_type = "s"
        return text_cell

    for row in rows:
        sheet.append([cell(value) for value in row])
    workbook.save(out)
    return out.getvalue()
