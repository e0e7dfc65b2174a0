"""Writing tables in which no text can become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

# The reader takes the apostrophe off again. One that was there already gets a second, so it survives.
LIVE = re.compile(r"'*[=+\-@]")
Rows = Iterable[Sequence[Any]]


def as_csv(rows: Rows) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def _guarded(cell: Any) -> Any:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"'{cell}" if isinstance(cell, str) and LIVE.match(cell) else cell


def as_xlsx(rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook, out = Workbook(write_only=True), io.BytesIO()
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        made = WriteOnlyCell(sheet, value)
        made.data_type = "s"
        return made

    for row in rows:
        sheet.append([cell(value) for value in row])
    workbook.save(out)
    return out.getvalue()
