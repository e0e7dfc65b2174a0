"""Undoing any import, from its line in the log."""

from campaign.refusal import Refusal
from campaign.services.perform import Writer
from encounters.importers.undo.taking_back import take_back
from encounters.models import ImportTrace, LogLine
from encounters.presenters.consequences import Snapshot
from encounters.services import correct
from encounters.services.ledger_change import LedgerOutcome, Terms, conclude, open_book

MOST_TOLD = 40


def undo_import(writer: Writer, log_line_id: int, terms: Terms) -> LedgerOutcome:
    """For an import that is not of results, `warnings` says what goes and what stays."""
    lines = writer.campaign.log.filter(pk=log_line_id)
    if lines.filter(action=LogLine.Action.IMPORTED).exists():
        return correct.undo_import(writer, log_line_id, terms)
    with open_book(writer) as book:
        if not (stored := ImportTrace.objects.filter(line__in=lines).first()):
            raise Refusal("not-found", "That import has already been undone.")
        before = Snapshot.of(book.cast)
        taken_back = take_back(book, stored)
        told = [*taken_back.undone, *taken_back.stays]
        book.log(
            LogLine.Action.SET_UP,
            "Undid an import",
            terms.reason,
            details="\n".join([stored.line.summary, *told]),
        )
        lines.update(undone=True)
        stored.delete()
        outcome = conclude(book, before, terms)
    outcome.done = [
        "The import is undone." if not taken_back.stays else "The import is undone, but for what had to stay."
    ]
    outcome.warnings = told[:MOST_TOLD] + (
        [f"…and {len(told) - MOST_TOLD} more."] if told[MOST_TOLD:] else []
    )
    return outcome
