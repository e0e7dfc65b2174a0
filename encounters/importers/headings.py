"""Rows that head a group in a list, such as a district's name above its territories."""

import re

from campaign import limits
from campaign.tabular.cells import fault_in
from campaign.tabular.row import UNTICKED, Row
from campaign.text import squeeze

# "## Fenside", "**Fenside**", "== Fenside ==", "District: Fenside" and "Fenside:".
MARKED = re.compile(
    r"#{1,6} (?P<hashed>\D.*?):?|[*_=–-]{2,4} ?(?P<wrapped>\w.*?):? ?[*_=–-]{2,4}:?"
    r"|(?:district|region|faction) ?: ?(?P<labelled>.+)|(?P<introducing>\D.*?) ?:",
    re.IGNORECASE,
)


def filled_cells(row: Row) -> dict[str, str]:
    """The cells that say something, by column. A spreadsheet writes an empty tick-box as FALSE."""
    texts = {column: squeeze(str(cell)) for column, cell in row.cells.items()}
    return {column: text for column, text in texts.items() if text and text.lower() not in UNTICKED}


def only_text(row: Row) -> str:
    """The row's one text, if it has no other. A heading that is merged across the table has it in every cell."""
    texts = set(filled_cells(row).values())
    is_sound = all(isinstance(cell, str) and not fault_in(cell) for cell in row.cells.values())
    return texts.pop() if len(texts) == 1 and is_sound else ""


def marked_heading(text: str) -> str:
    """The words of a line that is written as a heading, or nothing if it is not."""
    found = MARKED.fullmatch(text) if len(text) <= limits.NAME else None
    return found[found.lastgroup] if found and found.lastgroup else ""
