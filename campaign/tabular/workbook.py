"""Reading the worksheets of an xlsx or ods file."""

import datetime as dt
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from campaign import limits
from campaign.source import Source

Cell = str | dt.date | dt.time | dt.timedelta
XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br=["\']([A-Z]{1,7})([0-9]{1,10})["\'][^<>]*(?<!/)>')
ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)[ >/][^<>]*")
ODS_REPEATS = re.compile(rb'-repeated=["\']([0-9]{1,12})')
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
    OSError,
)


class Worksheet(NamedTuple):
    name: str
    rows: list[list[Cell]]


class Position(NamedTuple):
    """Where a cell is. Both count from 1."""

    row: int
    column: int


def is_workbook(source: Source) -> bool:
    if source.data.startswith(b"\xd0\xcf\x11\xe0"):
        raise source.refusal("this is an old .xls file, or one with a password. Save it as xlsx or CSV.")
    return source.data.startswith(b"PK\x03\x04")


def worksheets(source: Source) -> Iterator[Worksheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(source)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield Worksheet(name, [[_cell(value) for value in row] for row in rows])
    except (CalamineError, *ZIP_ERRORS) as error:
        raise source.refusal("it is damaged or cut short, or is not an xlsx or ods workbook.") from error


def _cell(value: Cell | float) -> Cell:
    """A number as the text that someone typed, so 9.0 is "9". Anything else is left as it is."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else str(value)
    return str(value) if isinstance(value, int) else value


def _check_size(source: Source) -> None:
    """Refuses a workbook that is too large, before calamine opens it.

    Calamine fills in every cell up to the last one used, so one far-off cell could take all memory.
    """
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
            raise source.refusal(
                f"a file can be at most {limits.UNZIPPED_BYTES // 1024**2} MB once unzipped.", "limit"
            )
        for member in archive.infolist():
            xml = archive.read(member)
            rows, columns = 0, 0
            positions = _ods_cells(xml) if member.filename == "content.xml" else _xlsx_cells(xml)
            for row, column in positions:
                rows, columns = max(rows, row), max(columns, column)
                if rows > limits.ROWS + 1:
                    raise source.too_long()
                if rows * columns > limits.CELLS:
                    raise source.refusal(f"a sheet can span at most {limits.CELLS:,} cells.", "limit")


def _xlsx_cells(xml: bytes) -> Iterator[Position]:
    """Where each filled cell of an xlsx worksheet is."""
    for found in XLSX_CELL.finditer(xml):
        letters, row = found.groups()
        yield Position(int(row), _column_number(letters))


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _ods_cells(xml: bytes) -> Iterator[Position]:
    """Where each filled cell of an ods file is. One tag may stand for many repeated rows or cells."""
    row = column = 0
    for found in ODS_TAG.finditer(xml):
        tag, kind = found[0], found[1]
        repeated = ODS_REPEATS.search(tag)
        count = int(repeated[1]) if repeated else 1
        if kind == b"-cell":
            column += count
            if b"value" in tag:
                yield Position(row, column)
        elif kind == b"-row":
            row, column = row + count, 0
        else:
            row = column = 0  # A new worksheet starts.
