"""Refusals of a table that a page can word in its own way, and offer to settle."""

from collections.abc import Sequence

from campaign.refusal import Refusal, listed, quoted
from campaign.source import Source


class WrongHeader(Refusal):
    """A column is missing or doubled. The message names headers, and `in_plain_words` says what they hold."""

    def __init__(self, source: Source, cause: str, in_plain_words: str) -> None:
        super().__init__("unreadable", f"{source.name}: {cause}")
        self.in_plain_words = in_plain_words


class RivalSheets(Refusal):
    """Several sheets of a workbook are equally like the table."""

    def __init__(self, source: Source, sheets: Sequence[str]) -> None:
        which = listed([quoted(sheet) for sheet in sheets])
        cause = f"the sheets {which} could each be the table. Keep one, or paste its cells."
        super().__init__("unreadable", f"{source.name}: {cause}")
        self.sheets = list(sheets)
