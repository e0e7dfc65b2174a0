"""What the admin shows of a change that it has tried and not stored. `admin/_confirmation.html` draws it."""

from typing import NamedTuple

from encounters.services.ledger_change import LedgerOutcome

MOST_IN_A_PART = 60


class Part(NamedTuple):
    heading: str
    lines: list[str]
    more: int


def what_changes(outcome: LedgerOutcome) -> list[str]:
    """Its effect on today's map. A game at the very end of the ledger has only its receipt to tell that."""
    if outcome.consequences is not None:
        return [line for line in outcome.consequences.lines() if line not in outcome.new_lapses]
    return [outcome.receipt.text()] if outcome.receipt else []


def confirmation_of(*outcomes: LedgerOutcome) -> list[Part]:
    """Lapses come first, since they are what the admin may not expect."""
    receipts = [
        outcome.receipt.text() for outcome in outcomes if outcome.receipt and outcome.consequences is not None
    ]
    lapses = [line for outcome in outcomes for line in outcome.new_lapses]
    parts = {
        "Later stakes that lapse": lapses,
        "Check this": [line for outcome in outcomes for line in outcome.cautions if line not in lapses],
        "It would read": receipts,
        "What changes": [
            line for outcome in outcomes for line in (*what_changes(outcome), *outcome.follow_ups)
        ],
    }
    return [
        Part(heading, lines[:MOST_IN_A_PART], len(lines[MOST_IN_A_PART:]))
        for heading, lines in parts.items()
        if lines
    ]
