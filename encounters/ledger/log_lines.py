"""Many lines of the campaign's log, and many corrections of entries, stored together."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.text import clean_text
from encounters.ledger import derive
from encounters.ledger.book import Book
from encounters.models import Entry, LogLine, Revision


class Correction(NamedTuple):
    """The log's summary of a change to an entry, and an unsaved revision of the entry as it stood before."""

    summary: str
    revision: Revision

    @classmethod
    def of(cls, entry: Entry, summary: str) -> "Correction":
        return cls(summary, Revision.of(entry))


def log_all(book: Book, lines: Iterable[LogLine], reason: str = "") -> list[LogLine]:
    """As `Book.log` for each of these unsaved lines."""
    reason, filled = clean_text(reason, "A reason"), list(lines)
    for line in filled:
        line.campaign, line.author, line.reason = book.campaign, book.author, reason
    book.lines += LogLine.objects.bulk_create(filled, batch_size=derive.BATCH)
    return filled


def log_corrections(book: Book, corrections: Sequence[Correction], reason: str) -> None:
    """Gives each a line of its own, and stores its revision."""
    lines = (
        LogLine(
            action=LogLine.Action.CORRECTED, summary=summary, kind=old.entry.kind, number=old.entry.number
        )
        for summary, old in corrections
    )
    revisions = [correction.revision for correction in corrections]
    for revision, line in zip(revisions, log_all(book, lines, reason), strict=True):
        revision.log = line
    Revision.objects.bulk_create(revisions, batch_size=derive.BATCH)
