"""Many lines of the campaign's log, and many corrections of entries, stored together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.models import Campaign
from campaign.text import clean_text
from encounters.ledger import derive
from encounters.ledger.book import Book, commit
from encounters.ledger.proclaimed import called
from encounters.models import Entry, FinalFigures, LogLine, Revision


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


class Aside(NamedTuple):
    """A log line about something beside the ledger, such as a notice. It is no news for the feed or Discord."""

    summary: str
    # The number of the game that it is about, if any.
    game: int | None = None


def log_asides(campaign: Campaign, author: object, asides: Iterable[Aside]) -> None:
    """The log is public and lasting, so a summary must quote nothing that could later be deleted."""
    lines = (
        LogLine(
            action=LogLine.Action.SET_UP,
            summary=summary,
            kind=Entry.Kind.ENCOUNTER if game else "",
            number=game,
        )
        for summary, game in asides
    )
    with commit(campaign, author) as book:
        if log_all(book, lines) and campaign.closed_on:
            # These lines raise the ledger's version but change no entry, so the stored honours are still right.
            FinalFigures.objects.filter(campaign=campaign, ledger=book.version).update(
                ledger=book.version + 1
            )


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


def log_each_act(book: Book, entries: Sequence[Entry], verb: str, reason: str) -> None:
    """As `log_corrections`, but the decrees of one proclamation share a line, such as "Voided decrees 4 to 11"."""
    acts: dict[tuple[str, int], list[Entry]] = defaultdict(list)
    for entry in entries:
        acts[("act", entry.proclamation_id) if entry.proclamation_id else ("entry", entry.pk)].append(entry)
    lines = (
        LogLine(
            action=LogLine.Action.CORRECTED,
            summary=f"{verb} {called(act)}",
            kind=act[0].kind,
            number=min(act, key=lambda entry: entry.position).number,
        )
        for act in acts.values()
    )
    logged = zip(acts.values(), log_all(book, lines, reason), strict=True)
    revisions = [Revision.of(entry, log=line) for act, line in logged for entry in act]
    Revision.objects.bulk_create(revisions, batch_size=derive.BATCH)
