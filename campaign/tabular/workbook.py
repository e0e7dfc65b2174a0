"""Reading the worksheets of an xlsx or ods file, as a person who opened it would see them."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign import limits
from campaign.source import Source
from campaign.tabular.cells import Cell
from campaign.tabular.survey import Allowance, Damaged, Survey
from campaign.tabular.survey_ods import CONTENT, OdsSurveyor
from campaign.tabular.survey_xlsx import WORKBOOK, XlsxSurveyor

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
    has_hidden_rows: bool = False


class Workbook(NamedTuple):
    visible: list[Worksheet]
    # The names of the hidden sheets, which are not read.
    hidden: list[str]


def is_workbook(source: Source) -> bool:
    if source.data.startswith(b"\xd0\xcf\x11\xe0"):
        raise source.refusal("this is an old .xls file, or one with a password. Save it as xlsx or CSV.")
    return source.data.startswith(b"PK\x03\x04")


def read_workbook(source: Source) -> Workbook:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = Workbook([], [])
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            surveyor = _surveyor(source, archive)
            opened = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
            for sheet in opened.sheets_metadata:
                if sheet.visible != SheetVisibleEnum.Visible:
                    workbook.hidden.append(sheet.name)
                elif sheet.typ == SheetTypeEnum.WorkSheet:
                    # The survey comes first, since it refuses a sheet that is too large to load.
                    survey = surveyor.survey(sheet.name)
                    values = opened.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                    workbook.visible.append(
                        Worksheet(sheet.name, _rows(values, survey), survey.has_hidden_rows)
                    )
    except (CalamineError, *ZIP_ERRORS) as error:
        raise source.refusal("it is damaged or cut short, or is not an xlsx or ods workbook.") from error
    return workbook


def _surveyor(source: Source, archive: zipfile.ZipFile) -> OdsSurveyor | XlsxSurveyor:
    if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
        raise source.refusal(
            f"a file can be at most {limits.UNZIPPED_BYTES // 1024**2} MB once unzipped.", "limit"
        )
    members = archive.namelist()
    if CONTENT not in members:
        return XlsxSurveyor(archive, Allowance(source))
    if WORKBOOK in members:
        raise Damaged("It is both an xlsx and an ods file.")
    return OdsSurveyor(archive, Allowance(source))


def _rows(values: Iterable[Sequence[Cell | float]], survey: Survey) -> list[list[Cell]]:
    """Calamine's rows, with the faults that it leaves out and with merged ranges filled."""
    rows = [[_cell(value) for value in row] for row in values]
    rows += [[] for _ in range(survey.height - len(rows))]
    for row in rows:
        row += [""] * (survey.width - len(row))
    for span, fault in survey.faults:
        for number in span.rows():
            rows[number][span.left : span.right + 1] = [fault] * len(span.columns())
    if survey.merges:
        _fill_merges(rows, survey)
    return rows


def _fill_merges(rows: list[list[Cell]], survey: Survey) -> None:
    """Gives every cell of a merged range the value that the range shows.

    A merge adds no row or column to the table: one with nothing of its own only makes its neighbour larger. And a
    row's only value stays in one cell, because it is a title or a heading.
    """
    merges = list(survey.merges_in_use())
    shown = [rows[span.top][span.left] for span in merges]
    # A spreadsheet may keep what a cell held before a merge covered it.
    for span, value in zip(merges, shown, strict=True):
        for number in span.rows():
            rows[number][span.left : span.right + 1] = [""] * len(span.columns())
        rows[span.top][span.left] = value
    own_cells = [sum(map(bool, row)) for row in rows]
    used_columns = {column for row in rows for column, cell in enumerate(row) if cell}
    for span, value in zip(merges, shown, strict=True):
        is_heading = own_cells[span.top] == 1 and span.right > span.left
        if not value or is_heading:
            continue
        numbers = [number for number in span.rows() if own_cells[number]]
        columns = [column for column in span.columns() if column in used_columns]
        survey.allowance.add_text(len(str(value)) * len(numbers) * len(columns))
        for number in numbers:
            for column in columns:
                rows[number][column] = value


def _cell(value: Cell | float) -> Cell:
    """A number as the text that someone typed, so 9.0 is "9". Anything else is left as it is."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else str(value)
    return str(value) if isinstance(value, int) else value
