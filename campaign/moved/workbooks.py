"""Released names of `campaign.tabular.workbook`, which the project itself no longer uses."""

import re
from collections.abc import Iterator

from campaign.source import Source
from campaign.tabular.cells import Cell
from campaign.tabular.workbook import read_workbook

XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br=["\']([A-Z]{1,7})([0-9]{1,10})["\'][^<>]*(?<!/)>')
ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)[ >/][^<>]*")
ODS_REPEATS = re.compile(rb'-repeated=["\']([0-9]{1,12})')


def sheets(source: Source) -> Iterator[tuple[str, list[list[Cell]]]]:
    """Each visible worksheet's name and rows."""
    return ((sheet.name, sheet.rows) for sheet in read_workbook(source).visible)
