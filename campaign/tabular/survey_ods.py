"""Surveying the worksheets of an ods file."""

import zipfile
from dataclasses import dataclass

from campaign.tabular.survey import FAULT_LENGTH, Allowance, Damaged, Span, Survey, XmlReader

CONTENT = "content.xml"
CELL_TAGS = ("table-cell", "covered-table-cell")


@dataclass
class _OpenCell:
    attributes: dict[str, str]
    # Where it is. One tag may stand for many repeated rows or cells.
    span: Span
    length: int = 0
    # The start of its text. None until it has a paragraph, which even an empty result of a formula has.
    shown: str | None = None


class OdsSurveyor(XmlReader):
    """Surveys every worksheet at once, since calamine loads them all as it opens the file."""

    def __init__(self, archive: zipfile.ZipFile, allowance: Allowance) -> None:
        self.allowance = allowance
        self.surveys: dict[str, Survey] = {}
        self.sheet = Survey(allowance)
        self.rows, self.next_column = range(0), 0
        self.is_row_hidden = False
        self.cell: _OpenCell | None = None
        self.read(archive.read(CONTENT))

    def survey(self, name: str) -> Survey:
        if name not in self.surveys:
            raise Damaged("A sheet is missing.")
        return self.surveys[name]

    def opened(self, tag: str, attributes: dict[str, str]) -> None:
        if self.cell:
            if tag == "p":
                self.cell.shown = self.cell.shown or ""
            elif tag == "s":
                self.cell.length += _count(attributes, "text:c")
        elif tag in CELL_TAGS:
            if not self.rows:
                raise Damaged("A cell is in no row.")
            left = self.next_column
            self.next_column += _count(attributes, "table:number-columns-repeated")
            self.cell = _OpenCell(attributes, Span(self.rows[0], left, self.rows[-1], self.next_column - 1))
        elif tag == "table-row":
            top = self.rows.stop
            self.rows, self.next_column = (
                range(top, top + _count(attributes, "table:number-rows-repeated")),
                0,
            )
            self.is_row_hidden = attributes.get("table:visibility") in ("collapse", "filter")
        elif tag == "table":
            self.allowance.add_sheet()
            self.sheet = self.surveys[attributes.get("table:name", "")] = Survey(self.allowance)
            self.rows = range(0)

    def text(self, text: str) -> None:
        if self.cell:
            self.cell.length += len(text)
            if self.cell.shown is not None:
                self.cell.shown = (self.cell.shown + text)[:FAULT_LENGTH]

    def closed(self, tag: str) -> None:
        if self.cell and tag in CELL_TAGS:
            self._take_cell(self.cell)
            self.cell = None

    def _take_cell(self, cell: _OpenCell) -> None:
        attributes, span = cell.attributes, cell.span
        formula = attributes.get("table:formula", "")
        has_value = any("value" in name for name in attributes)
        if attributes.get("calcext:value-type") == "error":
            self.sheet.add_fault(span, (cell.shown or "").strip() or "#ERROR!")
        elif formula and not has_value and cell.shown is None:
            self.sheet.add_fault(span, f"={formula.partition('=')[2]}")
        elif has_value or formula:
            self.sheet.reach(span.bottom, span.right)
            self.sheet.has_hidden_rows |= self.is_row_hidden
        else:
            return
        length = cell.length + len(formula) + len(attributes.get("office:string-value", ""))
        self.allowance.add_text(length * len(span.rows()) * len(span.columns()))
        height = _count(attributes, "table:number-rows-spanned")
        width = _count(attributes, "table:number-columns-spanned")
        if height > 1 or width > 1:
            for row in span.rows():
                for column in span.columns():
                    self.sheet.add_merge(Span(row, column, row + height - 1, column + width - 1))


def _count(attributes: dict[str, str], name: str) -> int:
    digits = attributes.get(name, "1")
    if not (len(digits) <= 12 and digits.isascii() and digits.isdigit()):
        raise Damaged(f"{name} is not a count.")
    return max(int(digits), 1)
