"""The rows of an import that were retyped or left out in its review."""

import re

from django.http import QueryDict

from encounters.importers.preview import Mends

CELL = re.compile(r"cell-(?P<row>[0-9]{1,7})-(?P<column>[a-z]{1,20})")
SKIP = re.compile(r"skip-([0-9]{1,7})")


def posted_mends(data: QueryDict) -> Mends:
    """Reads `skip-N` for row N, and `cell-N-column` for its cells.

    A row that was open for mending sends all its cells, each with `was-N-column`: what the file had there. Only
    those that differ are mends, so the others still follow the file if its columns are assigned anew.
    """
    cells: dict[int, dict[str, str]] = {}
    for name in data:
        if cell := CELL.fullmatch(name):
            text, was = _tidied(data.get(name, "")), data.get(f"was-{cell['row']}-{cell['column']}")
            if was is None or text != _tidied(was):
                cells.setdefault(int(cell["row"]), {})[cell["column"]] = text
    return Mends(cells, {int(skip[1]) for name in data if (skip := SKIP.fullmatch(name))})


def as_fields(mends: Mends) -> dict[str, str]:
    """Hidden fields that `posted_mends` reads back as these."""
    cells = {
        f"cell-{row}-{column}": text for row, typed in mends.cells.items() for column, text in typed.items()
    }
    return cells | {f"skip-{row}": "on" for row in mends.left_out}


def _tidied(text: str) -> str:
    """Browsers send every line break as CR LF."""
    return re.sub(r"\r\n?", "\n", text).strip()
