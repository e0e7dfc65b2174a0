"""Knowing a column by its header."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from campaign import limits, names

# A header is looked for in this many of a row's cells.
MOST_HEADERS = 200
# The sign in "Territory #" means "number". The one in "Player #1" means nothing.
NUMBER_SIGN = re.compile(r"[#№](?! ?[0-9])")
# Words around a header that leave its meaning as it is. "Previous" and "next" would not.
QUALIFIERS_BEFORE = re.compile(
    r"^(?:(?:current|currently|present|starting|initial|opening|the|your|full|final|total|main|game|match"
    r"|territory|territorys|name of|number of) )+"
)
QUALIFIERS_AFTER = re.compile(
    r"(?: (?:name|now|today|at start|used|played|scored|text|description|if any))+$"
)


class Column(NamedTuple):
    """A column that an importer reads. `synonyms` are other headers for it, separated by commas."""

    name: str
    synonyms: str = ""
    required: bool = False
    # What it holds, as an organiser would say it, where its name does not tell.
    label: str = ""
    # Synonyms that are surer than its own name, as "Master" is surer than "Name" in a list of Masters.
    surer: str = ""

    @property
    def in_words(self) -> str:
        return self.label or self.name

    def is_surely(self, header: str) -> bool:
        return bool(self.surer) and Column("", self.surer).fit(header) is not None

    def fit(self, header: str) -> int | None:
        """How well a header names this column: 0 for its own name, more for each later synonym, or None."""
        return _ranks(self).get(_closest_spelling(header, [self]))

    def is_qualified_in(self, header: str) -> bool:
        """Whether the header fits only once a qualifier is taken off, as in "Current owner"."""
        spellings, closest = _spellings(header[: limits.NAME]), _closest_spelling(header, [self])
        return bool(closest) and closest not in (spellings.whole, spellings.plain)


class Spellings(NamedTuple):
    """The keys by which a header may be known, from the closest to the loosest."""

    whole: str
    # Without what it has in brackets. The rest also lack qualifiers.
    plain: str
    without_before: str
    without_after: str
    without_either: str


class Match(NamedTuple):
    """A header that could be a column's. The best match sorts first."""

    fit: int
    looseness: int
    position: int
    column_index: int


def matched(headers: Sequence[str], columns: Sequence[Column]) -> dict[int, str]:
    """The column name that each position holds. The best matches are taken first, and no column twice."""
    matches = []
    for position, header in enumerate(headers[:MOST_HEADERS]):
        # "Score (winner)" is not also "Score", if some column knows it whole.
        if spelling := _closest_spelling(header, columns):
            looseness = _spellings(header[: limits.NAME]).index(spelling)
            matches += [
                Match(_ranks(column)[spelling], looseness, position, column_index)
                for column_index, column in enumerate(columns)
                if spelling in _ranks(column)
            ]
    found: dict[int, str] = {}
    for match in sorted(matches):
        name = columns[match.column_index].name
        if match.position not in found and name not in found.values():
            found[match.position] = name
    return found


def _closest_spelling(header: str, columns: Sequence[Column]) -> str:
    """The first of the header's spellings that any of the columns knows, or empty."""
    spellings = filter(None, _spellings(header[: limits.NAME]))
    return next((each for each in spellings if any(each in _ranks(column) for column in columns)), "")


@lru_cache(maxsize=256)
def _ranks(column: Column) -> dict[str, int]:
    """The key of each of the column's headers, and its place among them."""
    ranks: dict[str, int] = {}
    for rank, header in enumerate((column.name, *column.synonyms.split(","))):
        if header.strip():
            ranks.setdefault(names.key(_with_sign_spelled(header)), rank)
    return ranks


@lru_cache(maxsize=1024)
def _spellings(header: str) -> Spellings:
    header = _with_sign_spelled(header)
    plain = re.sub(r"\(.*\)", "", header)
    words = " ".join(names.words(plain))
    without_before = QUALIFIERS_BEFORE.sub("", words)
    loose = (without_before, QUALIFIERS_AFTER.sub("", words), QUALIFIERS_AFTER.sub("", without_before))
    return Spellings(*map(names.key, (header, plain, *loose)))


def _with_sign_spelled(header: str) -> str:
    return header if header.strip() == "#" else NUMBER_SIGN.sub(" number ", header)
