"""Writing one worksheet as an xlsx file, a row at a time.

openpyxl makes several objects for each cell, and is about ten times slower. Here a cell is a piece of text, and
there is no way to write a formula.
"""

import datetime as dt
import math
import re
import zipfile
from collections.abc import Iterable, Sequence
from decimal import Decimal
from string import ascii_uppercase
from typing import IO

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

# Every part of the file but the worksheet.
FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{PACKAGE}/content-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Default Extension="xml" ContentType="application/xml"/>
        <Override PartName="/xl/workbook.xml" ContentType="{CONTENT}.sheet.main+xml"/>
        <Override PartName="/xl/styles.xml" ContentType="{CONTENT}.styles+xml"/>
        <Override PartName="/xl/worksheets/sheet1.xml" ContentType="{CONTENT}.worksheet+xml"/>
    </Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{PACKAGE}/relationships">
        <Relationship Id="rId1" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>
    </Relationships>""",
    "xl/workbook.xml": f"""<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}">
        <bookViews><workbookView/></bookViews>
        <sheets><sheet name="Sheet" sheetId="1" r:id="rId1"/></sheets>
    </workbook>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{PACKAGE}/relationships">
        <Relationship Id="rId1" Type="{RELATIONS}/worksheet" Target="worksheets/sheet1.xml"/>
        <Relationship Id="rId2" Type="{RELATIONS}/styles" Target="styles.xml"/>
    </Relationships>""",
    "xl/styles.xml": f"""<styleSheet xmlns="{MAIN}">
        <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
        <fills count="2">
            <fill><patternFill patternType="none"/></fill>
            <fill><patternFill patternType="gray125"/></fill>
        </fills>
        <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
        <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
        <cellXfs count="5">
            <xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
            <xf numFmtId="22" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
            <xf numFmtId="14" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
            <xf numFmtId="21" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
            <xf numFmtId="46" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
        </cellXfs>
        <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
    </styleSheet>""",
}
# Each one's place in `cellXfs` above. A datetime is also a date, so it comes first.
TIME_STYLES = {dt.datetime: 1, dt.date: 2, dt.time: 3, dt.timedelta: 4}
# The header stays in view.
SHEET_START = f"""<worksheet xmlns="{MAIN}">
    <sheetViews><sheetView workbookViewId="0">
        <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
    </sheetView></sheetViews>
    <sheetData>"""
SHEET_END = "</sheetData></worksheet>"

# Excel calls a file damaged if a cell is longer.
MOST_CHARACTERS = 32_767
ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
# Those, what XML cannot hold, and the start of text that Excel would take for a character's code.
TO_ESCAPE = re.compile("[&<>\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(rows: Iterable[Sequence[object]], file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as package:
        # A part that is opened by name has no date, so the same rows always make the same file.
        for name, xml in FIXED_PARTS.items():
            with package.open(name, "w") as part:
                part.write((DECLARATION + xml).encode())
        with package.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.write((DECLARATION + SHEET_START).encode())
            columns: list[str] = []
            for number, row in enumerate(rows, 1):
                columns += map(_column_letters, range(len(columns), len(row)))
                sheet.write(_row(str(number), columns, row).encode())
            sheet.write(SHEET_END.encode())


def _column_letters(index: int) -> str:
    """0 is A, 25 is Z and 26 is AA."""
    earlier, last = divmod(index, 26)
    return (_column_letters(earlier - 1) if earlier else "") + ascii_uppercase[last]


def _row(number: str, columns: list[str], values: Sequence[object]) -> str:
    cells = [
        _cell(column + number, value)
        for column, value in zip(columns, values, strict=False)
        if value is not None and value != ""
    ]
    return f'<row r="{number}">{"".join(cells)}</row>'


def _cell(place: str, value: object) -> str:
    if isinstance(value, str):
        text = TO_ESCAPE.sub(_escaped, value[:MOST_CHARACTERS])
        return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
    if isinstance(value, bool):
        return f'<c r="{place}" t="b"><v>{value:d}</v></c>'
    if isinstance(value, int) or (isinstance(value, float | Decimal) and math.isfinite(value)):
        return f'<c r="{place}"><v>{value}</v></c>'
    for kind, style in TIME_STYLES.items():
        if isinstance(value, kind):
            from openpyxl.utils.datetime import to_excel

            return f'<c r="{place}" s="{style}"><v>{to_excel(value)}</v></c>'
    return _cell(place, str(value))


def _escaped(found: re.Match[str]) -> str:
    return ENTITIES.get(found[0]) or f"_x{ord(found[0]):04X}_"
