"""The sheets of an xlsx or ods file."""

import datetime as dt
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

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


def is_workbook(source: Source) -> bool:
    if source.data.startswith(b"\xd0\xcf\x11\xe0"):
        raise source.refusal("this is an old .xls file, or one with a password. Save it as xlsx or CSV.")
    return source.data.startswith(b"PK\x03\x04")


def worksheets(source: Source) -> Iterator[tuple[str, list[list[Cell]]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(source)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield name, [[_cell(value) for value in row] for row in rows]
    except (CalamineError, *ZIP_ERRORS) as error:
        raise source.refusal("it is damaged or cut short, or is not an xlsx or ods workbook.") from error


def _cell(value: Any) -> Cell:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else str(value)
    return str(value) if isinstance(value, int) else value


def _check_size(source: Source) -> None:
    """The reader fills in every cell up to the last one used, so one far-off cell could take all memory."""
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
            raise source.refusal(
                f"a file can be at most {limits.UNZIPPED_BYTES // 1024**2} MB once unzipped.", "limit"
            )
        for member in archive.infolist():
            xml = archive.read(member)
            rows, columns = 0, 0
            for row, column in _ods_cells(xml) if member.filename == "content.xml" else _xlsx_cells(xml):
                rows, columns = max(rows, row), max(columns, column)
                if rows > limits.ROWS + 1:
                    raise source.too_long()
                if rows * columns > limits.CELLS:
                    raise source.refusal(f"a sheet can span at most {limits.CELLS:,} cells.", "limit")


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    for found in XLSX_CELL.finditer(xml):
        yield int(found[2]), sum((letter - 64) * 26**place for place, letter in enumerate(found[1][::-1]))


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag in ODS_TAG.finditer(xml):
        repeats = int(found[1]) if (found := ODS_REPEATS.search(tag[0])) else 1
        if tag[1] == b"-cell":
            column += repeats
            if b"value" in tag[0]:
                yield row, column
        else:
            row, column = (row + repeats if tag[1] else 0), 0
