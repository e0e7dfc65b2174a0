"""The log as news, for the feed and for Discord."""

from collections.abc import Sequence
from typing import NamedTuple

from encounters.ledger.cast import Cast
from encounters.models import Entry, LogLine
from encounters.presenters.proclamations import grouped_receipts
from encounters.presenters.receipts import Receipt


class Story(NamedTuple):
    """One line of the log, told with what its entry did."""

    line: LogLine
    title: str
    text: str
    entry: Entry | None


def stories(cast: Cast, lines: Sequence[LogLine]) -> list[Story]:
    numbers = [line.number for line in lines if line.number]
    # Naming every kind filters nothing out, but lets the database use its index of kinds and numbers.
    entries = cast.campaign.entries.filter(kind__in=Entry.Kind.values, number__in=numbers)
    told = grouped_receipts(cast, entries)
    by_entry = {(entry.kind, entry.number): receipt for receipt in told for entry in receipt.entries}
    return [_story(line, by_entry.get((line.kind, line.number or 0))) for line in lines]


def _story(line: LogLine, receipt: Receipt | None) -> Story:
    if receipt and line.action == LogLine.Action.RECORDED:
        text = " ".join(map(str, [*receipt.outcomes, *receipt.notes]))
        return Story(line, f"Game {line.number}: {receipt.headline}", text, receipt.entry)
    parts = [receipt.text()] if receipt else []
    if line.reason:
        parts.append(f"Why: {line.reason}")
    return Story(line, line.summary, " ".join(parts), receipt.entry if receipt else None)
