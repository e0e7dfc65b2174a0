"""Tables saved in each of the ways that people save them."""

import csv
import datetime as dt
import io
import zipfile
from html import escape
from typing import NamedTuple

import openpyxl
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange


def delimited(separator=",", encoding="utf-8", ending="\n"):
    def save(rows):
        out = io.StringIO()
        csv.writer(out, delimiter=separator, lineterminator=ending).writerows(rows)
        return out.getvalue().encode(encoding)

    return save


def xlsx(rows):
    def typed(cell):
        if isinstance(cell, str) and len(cell) == 10 and cell.startswith("2021-"):
            return dt.date.fromisoformat(cell)
        return int(cell) if isinstance(cell, str) and cell.isdigit() else cell

    workbook, out = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Data")
    for row in rows:
        sheet.append([typed(cell) for cell in row])
    workbook.save(out)
    return out.getvalue()


class Tab(NamedTuple):
    """One sheet of a workbook. A text such as "#N/A" is saved as an error, and "=A1" as a formula with no value."""

    name: str
    rows: list
    # Ranges such as "A2:A3".
    merges: tuple = ()
    hidden: bool = False


def xlsx_of(*tabs):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    for tab in tabs:
        sheet = workbook.create_sheet(tab.name)
        sheet.sheet_state = "hidden" if tab.hidden else "visible"
        for row in tab.rows:
            sheet.append([None if cell == "" else cell for cell in row])
        # `merge_cells` would make an object for each cell of the range.
        sheet.merged_cells = MultiCellRange(" ".join(tab.merges))
    workbook.save(out)
    return out.getvalue()


def ods_of(*tabs):
    return ods_holding("".join(map(_ods_table, tabs)))


def ods(rows):
    return ods_of(Tab("One", rows))


def _ods_table(tab):
    spans = {
        (
            span.min_row,
            span.min_col,
        ): 'table:number-rows-spanned="{rows}" table:number-columns-spanned="{columns}"'.format(**span.size)
        for span in map(CellRange, tab.merges)
    }
    rows = (
        "".join(_ods_cell(cell, spans.get((y, x), "")) for x, cell in enumerate(row or [""], 1))
        for y, row in enumerate(tab.rows, 1)
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    style = "hidden" if tab.hidden else "shown"
    return f'<table:table table:name="{tab.name}" table:style-name="{style}">{body}</table:table>'


def _ods_cell(cell, span):
    if isinstance(cell, bool):
        value = f'office:value-type="boolean" office:boolean-value="{str(cell).lower()}"'
    elif isinstance(cell, int):
        value = f'office:value-type="float" office:value="{cell}"'
    elif isinstance(cell, dt.date):
        value = f'office:value-type="date" office:date-value="{cell.isoformat()}"'
    elif cell in ERROR_CODES:
        value = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
    elif cell.startswith("="):
        return f'<table:table-cell table:formula="of:{escape(cell)}"/>'
    elif not cell:
        return f"<table:table-cell {span}/>"
    else:
        value = 'office:value-type="string"'
    return f"<table:table-cell {value} {span}><text:p>{escape(str(cell), False)}</text:p></table:table-cell>"


def ods_holding(tables):
    """An ods file with this XML for its sheets."""
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text", "style", "calcext")
    )
    styles = "".join(
        f'<style:style style:name="{name}" style:family="table">'
        f'<style:table-properties table:display="{display}"/></style:style>'
        for name, display in (("shown", "true"), ("hidden", "false"))
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def markdown(rows):
    width = max(map(len, rows))
    lines = [
        "| " + " | ".join(str(cell).replace("|", r"\|") for cell in [*row, *[""] * width][:width]) + " |"
        for row in rows
    ]
    return "\n".join(lines).encode()


def pasted(rows):
    """Cells as a spreadsheet copies them: only one with a line break is put in quotes."""

    def copied(cell):
        return '"' + cell.replace('"', '""') + '"' if "\n" in cell else cell

    return "\r\n".join("\t".join(copied(str(cell)) for cell in row) for row in rows).encode()


HEADER = ["date", "master_a", "player_a", "stake_a", "score", "master_b", "player_b", "stake_b", "ss"]


def game(date="2021-03-01", score="3-1"):
    return [date, "Ramos", "Jon M", "35", score, "von Schill", "Emrys", "9", "25"]
