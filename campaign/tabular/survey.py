"""What must be learnt from a workbook's own XML, because calamine does not tell it or tells it too late.

Calamine reads an error, or a formula with no value, as an empty cell, and knows no merges in an ods file. It also
fills in every cell up to the last one used, so one far-off cell could take all memory.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

from campaign import limits
from campaign.source import Source
from campaign.tabular.cells import Fault

MOST_DEPTH = 100
MOST_SHEETS = 1_000
# Merged ranges and faulty cells, together.
MOST_MARKS = 500_000
# Enough of a formula or an error to know it by.
FAULT_LENGTH = 60


class Damaged(ValueError):
    """The XML is not that of a workbook."""


class Span(NamedTuple):
    """A rectangle of cells. Rows and columns count from 0, and the last of each is included."""

    top: int
    left: int
    bottom: int
    right: int

    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    def columns(self) -> range:
        return range(self.left, self.right + 1)


class FaultyCells(NamedTuple):
    span: Span
    fault: Fault


@dataclass
class Allowance:
    """How much of the limits one workbook has used. Each method refuses a workbook that goes past them."""

    source: Source
    sheets: int = 0
    cells: int = 0
    characters: int = 0
    marks: int = 0

    def add_sheet(self) -> None:
        self.sheets += 1
        self._check(self.sheets, MOST_SHEETS, "have", "sheets")

    def add_cells(self, count: int) -> None:
        self.cells += count
        self._check(self.cells, limits.CELLS, "span", "cells")

    def add_text(self, length: int) -> None:
        """A text that the file holds once may stand in any number of cells, and counts for each."""
        self.characters += length
        self._check(self.characters, limits.UNZIPPED_BYTES // 2, "hold", "characters")

    def add_mark(self) -> None:
        self.marks += 1
        self._check(self.marks, MOST_MARKS, "have", "merged ranges and errors")

    def _check(self, used: int, most: int, verb: str, things: str) -> None:
        if used > most:
            raise self.source.refusal(f"a workbook can {verb} at most {most:,} {things}.", "limit")


@dataclass
class Survey:
    """What was learnt about one worksheet."""

    allowance: Allowance
    height: int = 0
    width: int = 0
    merges: list[Span] = field(default_factory=list)
    faults: list[FaultyCells] = field(default_factory=list)
    has_hidden_rows: bool = False

    def reach(self, row: int, column: int) -> None:
        """Takes in a filled cell."""
        if row < self.height and column < self.width:
            return
        if row > limits.ROWS:
            raise self.allowance.source.too_long()
        before = self.height * self.width
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        self.allowance.add_cells(self.height * self.width - before)

    def add_merge(self, span: Span) -> None:
        self.allowance.add_mark()
        self.merges.append(span)

    def add_fault(self, span: Span, text: str) -> None:
        self.allowance.add_mark()
        self.reach(span.bottom, span.right)
        self.faults.append(FaultyCells(span, Fault(text[:FAULT_LENGTH])))

    def merges_in_use(self) -> Iterator[Span]:
        """The merged ranges, cut down to the part of the sheet that is used."""
        area = 0
        for merge in self.merges:
            span = merge._replace(
                bottom=min(merge.bottom, self.height - 1), right=min(merge.right, self.width - 1)
            )
            if span.rows() and span.columns():
                area += len(span.rows()) * len(span.columns())
                if area > self.height * self.width:
                    raise Damaged("Merged ranges overlap.")
                yield span


class XmlReader:
    """Goes through XML once, without building its tree. A subclass takes what it needs."""

    def opened(self, tag: str, attributes: dict[str, str]) -> None:
        """Called with each tag's name, without its prefix. Attributes keep theirs."""

    def closed(self, tag: str) -> None:
        """Called at the end of each element."""

    def text(self, text: str) -> None:
        """Called with each piece of text."""

    def read(self, xml: bytes) -> None:
        depth = 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            depth += 1
            if depth > MOST_DEPTH:
                raise Damaged("Elements are nested too deeply.")
            self.opened(tag.rpartition(":")[2], attributes)

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            self.closed(tag.rpartition(":")[2])

        def refuse_entity(*declaration: object) -> None:
            raise Damaged("A workbook declares no entities.")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self.text, refuse_entity
        try:
            parser.Parse(xml, True)
        except (expat.ExpatError, LookupError) as error:
            raise Damaged(str(error)) from error
