"""Tables saved in each of the ways that people save them."""

import csv
import datetime as dt
import io
import zipfile
from html import escape

import openpyxl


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


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(cell.format(escape(c, False)) for c in row or [''])}</table:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        sheet = f'<office:spreadsheet><table:table table:name="One">{body}</table:table></office:spreadsheet>'
        file.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>",
        )
    return out.getvalue()


HEADER = ["date", "master_a", "player_a", "stake_a", "score", "master_b", "player_b", "stake_b", "ss"]


def game(date="2021-03-01", score="3-1"):
    return [date, "Ramos", "Jon M", "35", score, "von Schill", "Emrys", "9", "25"]
