"""Deciding whether a file of results is a table, and which of its columns is which."""

from campaign.source import Source
from campaign.tabular import layout as tables
from campaign.tabular.layout import Layout
from campaign.tabular.workbook import is_workbook
from encounters.importers.result_rows import COLUMNS

# A first line that matches this many headers is a table's, and no chatter.
HEADERS_OF_A_TABLE = 3


def find_table(source: Source) -> Layout | None:
    """The layout of a file that is a table of results. None means that it should be read as text."""
    layout = tables.find(source, COLUMNS)
    return layout if is_workbook(source) or len(layout.found) >= HEADERS_OF_A_TABLE else None
