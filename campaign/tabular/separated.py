"""Splitting text into cells: CSV, TSV, pasted cells and Markdown tables."""

import csv
import io
import re
from collections.abc import Iterator

from campaign import limits
from campaign.refusal import Refusal
from campaign.source import Source
from campaign.tabular.cells import Line, filled

# Text that `write` has put an apostrophe before, so that no spreadsheet takes it for a formula.
GUARDED = re.compile(r"'+[=+\-@]")
# A whole cell in Markdown's bold, or as its code.
EMPHASISED = re.compile(r"(\*\*|__|`)([^*_`]++)\1")
# Markdown writes a bar within a cell as `\|`. While a line is split it is a NUL, which a text cannot hold.
ESCAPED_BAR, BAR_STAND_IN = r"\|", "\x00"
csv.field_size_limit(limits.FILE_BYTES)


def split(source: Source, text: str, separator: str, strict: bool = True) -> Iterator[Line]:
    """The filled lines of separated text. If `strict`, a quote that never closes is refused."""
    if text.count(separator) > limits.CELLS:
        raise source.refusal(f"a table can have at most {limits.CELLS:,} cells.", "limit")
    is_markdown = separator == "|"
    if is_markdown:
        text = text.replace(ESCAPED_BAR, BAR_STAND_IN)
    file = io.StringIO(_with_tidy_quotes(text, separator), newline="")
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)

    def lines() -> Iterator[Line]:
        number = 1
        try:
            for cells in reader:
                texts = map(_without_markdown, cells) if is_markdown else cells
                yield Line(number, [cell[1:] if GUARDED.match(cell) else cell for cell in texts])
                number = reader.line_num + 1
        except csv.Error as error:
            cause = "a cell opens with a double quote and does not end with one. Is the file cut short?"
            raise Refusal("unreadable", f"{source.name}, row {number}: {cause}") from error

    return filled(lines())


def _without_markdown(cell: str) -> str:
    found = EMPHASISED.fullmatch(cell.strip())
    return (found[2] if found else cell).replace(BAR_STAND_IN, "|")


def _with_tidy_quotes(text: str, separator: str) -> str:
    """The text, with each cell that starts with a quote written as the csv module's strict mode wants it.

    A quoted cell loses the spaces around it. A cell that only starts with a quote, as a spreadsheet copies
    `"Close" game`, is put in quotes whole.
    """
    if '"' not in text:
        return text
    ends = rf"{separator}\r\n"
    spaces = r"[ \xa0]*+"
    if separator in "\t|":
        # Quotes around both a separator and a line break are two stray ones, with whole rows between them.
        quoted = rf'"(?:[^"{separator}]++|"")*+"|"(?:[^"\r\n]++|"")*+"'
        unquoted = rf'"[^"{ends}]*+(?:"[^{ends}]*+|(?!\Z))'
    else:
        quoted = r'"(?:[^"]++|"")*+"'
        unquoted = rf'"[^"{ends}]*+"(?!")[^{ends}]++'
    cell = rf"(?:^|(?<=[{ends}])){spaces}(?:({quoted}){spaces}(?=[{ends}]|\Z)|({unquoted}))"
    return re.sub(cell, lambda found: found[1] or '"' + found[2].replace('"', '""') + '"', text)
