"""Writing tables in which no text can become a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import IO

from campaign.tabular.write_xlsx import write_xlsx

# Text that a spreadsheet would run as a formula. In a CSV it gets an apostrophe first, which `separated`
# takes off again. Such text that already starts with apostrophes gets one more, so that they survive.
LIVE = re.compile(r"'*[=+\-@]")
Rows = Iterable[Sequence[object]]
ROWS_AT_ONCE = 100


def as_csv(rows: Rows) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def write_csv(rows: Rows, file: IO[bytes]) -> None:
    # Without a byte-order mark, Excel would read it as Windows-1252.
    file.write(codecs.BOM_UTF8)
    remaining = iter(rows)
    while text := as_csv(islice(remaining, ROWS_AT_ONCE)):
        file.write(text.encode())


def _guarded(cell: object) -> object:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"'{cell}" if isinstance(cell, str) and LIVE.match(cell) else cell


def as_xlsx(rows: Rows) -> bytes:
    out = io.BytesIO()
    write_xlsx(rows, out)
    return out.getvalue()
