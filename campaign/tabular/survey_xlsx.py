"""Surveying the worksheets of an xlsx file."""

import re
import zipfile
from array import array
from functools import lru_cache

from campaign import limits
from campaign.tabular.survey import FAULT_LENGTH, Allowance, Damaged, Span, Survey, XmlReader

WORKBOOK = "xl/workbook.xml"
REFERENCE = re.compile(r"\$?([A-Za-z]{1,7})\$?([1-9][0-9]{0,9})")


class XlsxSurveyor:
    """Surveys a worksheet when it is asked for, so that a hidden one costs nothing."""

    def __init__(self, archive: zipfile.ZipFile, allowance: Allowance) -> None:
        self.archive, self.allowance = archive, allowance
        self.unread = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self.contents, self.strings = _Contents(allowance), _SharedStrings()
        self.contents.read(self._take(WORKBOOK))
        self.contents.read(self._take("xl/_rels/workbook.xml.rels"))
        if "xl/sharedstrings.xml" in self.unread:
            self.strings.read(self._take("xl/sharedStrings.xml"))

    def survey(self, name: str) -> Survey:
        target = self.contents.target_of(name)
        reader = _Worksheet(Survey(self.allowance), self.strings.lengths)
        reader.read(self._take(target.lstrip("/") if target.startswith(("/", "xl/")) else f"xl/{target}"))
        return reader.survey

    def _take(self, path: str) -> bytes:
        """A member of the archive. No two sheets may share one."""
        if path.lower() not in self.unread:
            raise Damaged(f"{path} is missing.")
        return self.archive.read(self.unread.pop(path.lower()))


class _Contents(XmlReader):
    """Which member of the archive holds each sheet. One file gives a sheet's id, and another the id's target."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.ids: dict[str, str] = {}
        self.targets: dict[str, str] = {}

    def opened(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "sheet":
            self.allowance.add_sheet()
            ids = (value for name, value in attributes.items() if name.endswith(":id"))
            self.ids[attributes.get("name", "")] = sheet_id = next(ids, "")
            self.targets[sheet_id] = ""
        elif tag == "Relationship" and attributes.get("Id") in self.targets:
            self.targets[attributes["Id"]] = attributes.get("Target", "")

    def target_of(self, name: str) -> str:
        return self.targets.get(self.ids.get(name, ""), "")


class _SharedStrings(XmlReader):
    """The length of each text that cells refer to by its index."""

    def __init__(self) -> None:
        self.lengths = array("L")

    def opened(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "si":
            if len(self.lengths) >= limits.CELLS:
                raise Damaged("There are more texts than there can be cells.")
            self.lengths.append(0)

    def text(self, text: str) -> None:
        if self.lengths:
            self.lengths[-1] += len(text)


class _Worksheet(XmlReader):
    def __init__(self, survey: Survey, string_lengths: "array[int]") -> None:
        self.survey, self.string_lengths = survey, string_lengths
        self.row = self.column = -1
        self.is_row_hidden = False
        # The open cell's type, the start of the text in each of its children by tag, and the child that is open.
        self.kind = ""
        self.children: dict[str, str] = {}
        self.child = ""

    def opened(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            # A cell or a row that does not say where it is follows the one before.
            if "r" in attributes:
                self.row, self.column = _position(attributes["r"])
            else:
                self.column += 1
            self.kind, self.children = attributes.get("t", "n"), {}
        elif tag in ("v", "f", "is"):
            self.child, self.children[tag] = tag, ""
        elif tag == "row":
            self.row = _position(f"A{attributes['r']}")[0] if "r" in attributes else self.row + 1
            self.column = -1
            self.is_row_hidden = attributes.get("hidden") in ("1", "true")
        elif tag == "mergeCell":
            first, _, last = attributes.get("ref", "").partition(":")
            self.survey.add_merge(Span(*_position(first), *_position(last or first)))

    def text(self, text: str) -> None:
        if self.child in self.children:
            self.children[self.child] = (self.children[self.child] + text)[:FAULT_LENGTH]

    def closed(self, tag: str) -> None:
        if tag == self.child:
            self.child = ""
        elif tag == "c" and self.children:
            self._take_cell()

    def _take_cell(self) -> None:
        if self.row < 0:
            raise Damaged("A cell is in no row.")
        value = self.children.get("v", "").strip()
        # A formula that gives an empty text has the type "str", and a value that is there but empty.
        has_value = value or "is" in self.children or (self.kind == "str" and "v" in self.children)
        if self.kind == "e" and value:
            self._add_fault(value)
        elif has_value:
            self.survey.reach(self.row, self.column)
            self.survey.has_hidden_rows |= self.is_row_hidden
            if self.kind == "s" and value.isdigit() and int(value) < len(self.string_lengths):
                self.survey.allowance.add_text(self.string_lengths[int(value)])
        elif "f" in self.children:
            self._add_fault(f"={self.children['f']}")

    def _add_fault(self, text: str) -> None:
        self.survey.add_fault(Span(self.row, self.column, self.row, self.column), text)


def _position(reference: str) -> tuple[int, int]:
    """The row and the column of a reference such as B7, counting from 0."""
    found = REFERENCE.fullmatch(reference)
    if not found:
        raise Damaged("A cell's reference cannot be read.")
    return int(found[2]) - 1, _column_number(found[1]) - 1


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
